import re

from codemods import Edit, Example, Fix, Language, Project, Rule, Source, error, run_rules, warning


class Word:
    languages = (Language.CPP,)

    def __init__(self, word):
        self.word = word

    def matches(self, source):
        return [found.start() for found in re.finditer(self.word, source.text)]


def rule_for(name, word, result, **options):
    rule = Rule(name, "", example=Example(""), available=14, **options)
    rule.on(Word(word))(lambda offset: iter([result(offset)]))
    return rule


def outcome(rules, text, review=lambda _, result: result, **options):
    source = Source(Project([], **options), "a.cpp", text)
    return [(rule.name, getattr(result, "offset", "fix")) for rule, result in run_rules(rules, source, review)]


FALLBACK = rule_for("fallback", "[ab]", lambda at: error(at, "gone"), fallback=True)
REPORTS = rule_for("reports", "a", lambda at: warning(at, "changed"))
REPORTS_LAST = rule_for("last", "a", lambda at: warning(at, "changed"), last=True)
FIXES = rule_for("fixes", "a", lambda at: Fix(Edit(at, at + 1, "c")))
UNSAFE = rule_for("unsafe", "a", lambda at: Fix(Edit(at, at + 1, "c"), unsafe=warning(at, "may differ")))


def test_a_fallback_rule_alone_reports_every_site():
    assert outcome([FALLBACK], "a b") == [("fallback", 0), ("fallback", 2)]


def test_a_fallback_finding_gives_way_only_at_the_same_offset():
    assert outcome([FALLBACK, REPORTS], "a b") == [("reports", 0), ("fallback", 2)]
    assert outcome([FALLBACK, REPORTS_LAST], "a b") == [("last", 0), ("fallback", 2)]


def test_a_fallback_finding_gives_way_to_an_unsafe_fix():
    assert outcome([FALLBACK, UNSAFE], "a b") == [("unsafe", "fix"), ("fallback", 2)]


def test_a_finding_that_the_user_ignores_does_not_come_back_as_a_fallback():
    def ignore_reports(rule, result):
        return None if rule is REPORTS else result

    assert outcome([FALLBACK, REPORTS], "a b", ignore_reports) == [("fallback", 2)]


def test_last_rules_wait_only_for_fixes_that_will_be_applied():
    assert outcome([REPORTS_LAST, FIXES], "a") == [("fixes", "fix")]
    assert outcome([REPORTS_LAST, UNSAFE], "a", unsafe_fixes=True) == [("unsafe", "fix")]
    assert outcome([REPORTS_LAST, UNSAFE], "a") == [("unsafe", "fix"), ("last", 0)]


def test_an_edit_guard_turns_a_fix_into_a_warning():
    source = Source(Project([]), "a.cpp", "a a")
    source.edit_guards.append(lambda start, _: "not here" if start == 2 else None)
    fix, finding = FIXES.check(source)
    assert fix.edits == (Edit(0, 1, "c"),)
    assert finding == warning(2, "not here")


def test_a_warning_that_displaces_a_fallback_error_becomes_an_error():
    [(rule, finding)] = run_rules([FALLBACK, REPORTS], Source(Project([]), "a.cpp", "a"), lambda _, result: result)
    assert (rule, finding) == (REPORTS, error(0, "changed"))
