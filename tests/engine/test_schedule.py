"""A run with many rules calls only the matchers whose triggers a file holds."""

import pytest

from codemods import Example, Language, Project, Rule, Source, cpp, run_rules, warning
from codemods.engine.text import SEARCHES_WORTH_A_SCAN


class Asked:
    """Reports each file that it is asked about."""

    languages = (Language.CPP,)

    def __init__(self, *words):
        self.words = words

    def triggers(self):
        return self.words

    def matches(self, source):
        yield warning(0, "asked")


class SearchesFurther(cpp.Words):
    def matches(self, source):
        yield warning(0, "asked")


def rule_for(name, matcher, **options):
    rule = Rule(name, "", example=Example(""), available=14, **options)
    rule.add(matcher)
    return rule


CROWD = [rule_for(f"rule-{n}", Asked(f"word{n}")) for n in range(SEARCHES_WORTH_A_SCAN)]


def asked(text, *rules):
    source = Source(Project([]), "a.cpp", text)
    return [rule.name for rule, _ in run_rules([*rules, *CROWD], source, lambda _, result: result)]


def test_only_the_rules_with_a_trigger_run_and_in_their_order():
    last = rule_for("last", Asked("word1"), last=True)
    assert asked("word30(word1, word30, word2s)", last) == ["rule-1", "rule-30", "last"]


@pytest.mark.parametrize(
    ("triggers", "text", "is_asked"),
    [
        (["a", "b"], "b", True),
        (["a", "b"], "ab", False),
        (["mlir::Old"], "mlir :: Old", True),
        (["old"], r'"first\nold"', True),
        (["told"], r'"first\told"', True),
        (["old", "->"], "nothing", True),
        ([], "nothing", True),
    ],
)
def test_what_counts_as_a_trigger(triggers, text, is_asked):
    assert asked(text, rule_for("mine", Asked(*triggers))) == ["mine"] * is_asked


def test_a_subclass_with_its_own_search_is_not_held_to_inherited_triggers():
    assert asked("nothing", rule_for("mine", SearchesFurther(["old"]))) == ["mine"]
