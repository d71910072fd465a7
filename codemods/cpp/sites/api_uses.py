"""Finds the uses of declarations that have changed between the origin and the target."""

from collections.abc import Iterator
from typing import NamedTuple

from codemods import upstream
from codemods.cpp.overloads.expressions import Typing, typing_of
from codemods.cpp.overloads.terms import UNKNOWN, Term
from codemods.cpp.semantics.resolver import Call, call_with_argument, name_parts, resolver_of
from codemods.cpp.sites.api_calls import EMPLACERS, MAKERS, ApiCall, Construction, FunctionCall, api_call_at
from codemods.cpp.sites.matchers import Match, Words, is_declared_here
from codemods.cpp.text.code import Code, Span
from codemods.cpp.text.declarations import Declaration, initializer_after
from codemods.cpp.text.names import Name
from codemods.cpp.text.scopes import Kind
from codemods.cpp.text.syntax import chain_start, parse_expression
from codemods.engine.language import Language
from codemods.engine.project import Project, Source
from codemods.upstream import Api
from codemods.upstream.store import Row
from codemods.upstream.triggers import Trigger, Triggers

_MAX_VARIABLES = 3


def _triggers(project: Project) -> Triggers:
    history, target, origin = upstream.apis(project)
    return Triggers([new for _, new in history.steps(origin, target)], history.store)


class Suspect(NamedTuple):
    """A word that stands where some lost or changed declaration of its name could be used."""

    match: Match
    triggers: list[Trigger]

    def has(self, effect: str) -> bool:
        """Whether one of the triggers has this effect."""
        return any(each.effect == effect for each in self.triggers)


def suspects(source: Source) -> list[Suspect]:
    """Those of a file, in order."""
    return source.derived(_suspects)


def _suspects(source: Source) -> list[Suspect]:
    by_word = source.project.derived(_triggers).among(source.words)
    if not by_word:
        return []
    code, found = source.derived(Code), []
    for word, triggers in by_word.items():
        possible = {each.shape for each in triggers}
        for start in code.words(word):
            name = Name(code, start, start + len(word))
            if shapes := _shapes(name, possible):
                fitting = [each for each in triggers if each.shape in shapes and _fits(each, name, shapes[each.shape])]
                if fitting:
                    found.append(Suspect(Match(code, Span(name.start, name.end), {}), fitting))
    return sorted(found, key=lambda each: each.match.start)


def _shapes(name: Name, possible: set[str]) -> dict[str, int | None]:
    """The shapes of `Trigger` that the text around a name allows, each with the number of arguments if that shows."""
    code = name.code
    if code.preceded_by(name.start, ".", "->"):
        if not code.followed_by(name.end, "(", "<"):
            return {"field": None}
        return {"method": _count(name)} if "method" in possible else {}
    shapes: dict[str, int | None] = {}
    if "name" in possible and not (name.is_qualifier and name.text in ("llvm", "mlir")):
        shapes["name"] = None
    if "build" in possible and code.followed_by(name.end, ">", "::create(", "::build("):
        shapes["build"] = None
    if "hook" in possible and name.has_parentheses and is_declared_here(code, Span(name.start, name.end)):
        shapes["hook"] = None
    if ("call" in possible or "static" in possible) and (count := _count(name)) is not None:
        shapes["call"] = shapes["static"] = count
    return shapes


def _count(name: Name) -> int | None:
    """The number of arguments in `f<T>(a)`, `Class variable(a)` or `make_unique<Class>(a)`. None for no call."""
    code = name.code
    at = code.after(name.end)
    if code.text[at] == "<":
        at = code.after(code.closing(at) + 1)
    elif code.text[at] == ">" and name.template_argument_of in MAKERS:
        at = code.after(at + 1)
    if name.text[0].isupper() and (variable := code.word_at(at)):
        at = code.after(at + len(variable))
        if code.text[at] == ";":
            return 0
    return len(code.items(at)) if code.text[at] in "({" and at > name.start else None


def _fits(trigger: Trigger, name: Name, count: int | None) -> bool:
    if trigger.shape == "static" and name.owner != trigger.sign:
        return False
    return count is None or count in trigger.counts


def changes_under(project: Project, word: str) -> list[Row]:
    """The owners in which the word changed, each with the APIs that changed it."""
    return project.derived_for(_changes_under, word)


def _changes_under(project: Project, word: str) -> list[Row]:
    return upstream.history_of(project).store.rows("changed", word)


def changed_owners(project: Project, word: str) -> set[str]:
    """The classes and namespaces in which the word changed at any time."""
    return project.derived_for(_changed_owners, word)


def _changed_owners(project: Project, word: str) -> set[str]:
    return {row.value for row in changes_under(project, word)}


def older_apis(project: Project) -> list[tuple[Api, Api]]:
    """Each API that the code may have been written for, newest first, with the API after it."""
    history, target, origin = upstream.apis(project)
    return history.steps(origin, target)[::-1]


def named_use(match: Match) -> Call | None:
    """The word with its receiver or qualifier, whether or not it is called."""
    start = chain_start(match.code, match.start)
    node = parse_expression(match.code, start, match.end) if start >= 0 else None
    use = name_parts(node, match.name.arguments) if node else None
    return use if use and use.name == match.word else None


class ChangedValue(NamedTuple):
    """A call or a field whose type an older API declared otherwise."""

    match: Match
    span: Span
    old_api: Api
    since: Api

    @property
    def old(self) -> Typing:
        """The file's types on the last API with the old declaration."""
        return typing_of(self.match.code.source, self.old_api)

    def uses(self) -> list[Span]:
        """The expression itself, or the uses of the `auto` variable that it initializes."""
        return list(_uses(self.match.code, self.span, 0))


def _uses(code: Code, span: Span, depth: int) -> Iterator[Span]:
    variable = initialized_variable(code, span)
    if variable is None or "auto" not in variable.type or depth == _MAX_VARIABLES:
        yield span
        return
    declarations = resolver_of(code.source).declarations
    for start in code.words(variable.name, span.end, variable.visible_until):
        if not code.preceded_by(start, ".", "->", "::") and declarations.local(variable.name, start) == variable:
            yield from _uses(code, Span(start, start + len(variable.name)), depth + 1)


def initialized_variable(code: Code, value: Span) -> Declaration | None:
    """The variable in `Type name = value`."""
    if not code.preceded_by(value.start, "="):
        return None
    last = code.before(code.before(value.start))
    name = code.word_ending_at(last)
    variable = resolver_of(code.source).declarations.at(last + 1 - len(name), name) if name else None
    return variable if variable and variable.initializer == value else None


def destination(typing: Typing, code: Code, value: Span) -> Term:
    """The declared type that a whole expression initializes, is returned as, or is passed to the project's code as."""
    resolver = resolver_of(code.source)
    if variable := initialized_variable(code, value):
        return UNKNOWN if "auto" in variable.type else typing.declared(variable)
    if code.followed_by(value.end, ";") and code.word_before(value.start) == "return":
        function = resolver.outline.at(value.start).nearest(Kind.FUNCTION, Kind.LAMBDA)
        return typing.return_type(function) if function else UNKNOWN
    if code.followed_by(value.end, ";") and code.preceded_by(value.start, "="):
        last = code.before(code.before(value.start))
        name = code.word_ending_at(last)
        start = chain_start(code, last + 1 - len(name)) if name else -1
        assigned = typing.at(Span(start, last + 1)) if start >= 0 and not code.preceded_by(start, "*") else UNKNOWN
        return assigned.value if assigned.is_exact else UNKNOWN
    if code.followed_by(value.end, ",", ")") and (found := call_with_argument(code, value.start)):
        return typing.own_parameter(*found)
    return UNKNOWN


def assigned_value(code: Code, target: Span) -> Span | None:
    """The right side of `target = value;`."""
    sign = code.after(target.end)
    if code.text[sign] != "=" or code.text[sign + 1] == "=":
        return None
    return initializer_after(code, sign)


class ChangedUses:
    """A file's uses of what has changed."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.calls: dict[int, ApiCall] = {}
        """By the offset of their name: the calls of a changed function, and those that are given a changed value."""
        self.values: list[ChangedValue] = []
        for suspect in suspects(source):
            self._add(suspect)
        built = {each.match.word for each in suspects(source) if each.match.word[0].isupper()}
        for match in Words(*EMPLACERS, followed_by=r"\(").matches(source) if built else ():
            call = api_call_at(match) if isinstance(match, Match) else None
            if isinstance(call, Construction) and call.built_class(call.match.typing.api).short_name in built:
                self.calls[call.match.start] = call

    def _add(self, suspect: Suspect) -> None:
        match = suspect.match
        shapes = {each.shape for each in suspect.triggers if each.effect != "gone"} - {"hook"}
        if "field" in shapes and (field := named_use(match)):
            owners = changed_owners(match.project, match.word)
            if any(each.declaration.owner in owners for each in match.typing.callees(field)):
                self._add_value(match, Span(field.start, match.end))
        elif shapes and (call := api_call_at(match)) and _may_have_changed(call):
            self.calls[match.start] = call
            if suspect.has("type"):
                self._add_value(match, call.span)

    def _add_value(self, match: Match, span: Span) -> None:
        new = match.typing.at(span)
        for old_api, since in older_apis(match.project) if new.name else ():
            if not _is_redeclared(match, since):
                continue
            old = typing_of(self._source, old_api).at(span)
            if old.name and old._replace(is_exact=True) != new._replace(is_exact=True):
                value = ChangedValue(match, span, old_api, since)
                self.values.append(value)
                consumers = (consumer_of(match.code, use) for use in value.uses())
                self.calls.update((each.match.start, each) for each in consumers if each)
                return


def _is_redeclared(match: Match, api: Api) -> bool:
    return any(api.is_in(row.lifetime) for row in changes_under(match.project, match.word))


def _may_have_changed(call: ApiCall) -> bool:
    """A quick test, which needs the type of no argument."""
    match, typing = call.match, call.match.typing
    if not isinstance(call, FunctionCall):
        return bool(call.candidates(typing.api))
    owners, holder = changed_owners(match.project, match.word), typing.holder(call.call)
    if holder.name:
        return any(each.name in owners for each in typing.conversions.lineage(holder))
    return any(each.declaration.owner in owners for each in call.candidates(typing.api))


def consumer_of(code: Code, value: Span) -> ApiCall | None:
    """The call that has the expression as its receiver or as a whole argument."""
    if code.followed_by(value.end, ".", "->"):
        sign = code.after(value.end)
        name = code.after(sign + (1 if code.text[sign] == "." else 2))
    elif code.followed_by(value.end, ",", ")") and (found := call_with_argument(code, value.start)):
        name = _callee_name(code, found[0])
    else:
        return None
    word = code.word_at(name)
    return api_call_at(Match(code, Span(name, name + len(word)), {})) if word else None


def _callee_name(code: Code, call: Call) -> int:
    """Where the function is named, or for an op that is built, its class."""
    last = code.before(code.before(call.arguments[0].start))
    if call.template_arguments:
        last = call.template_arguments[0].end - 1
    elif call.name in ("create", "build") and call.qualifier:
        last = code.before(code.before(last + 1 - len(call.name)) - 1)
    return last + 1 - len(code.word_ending_at(last))


class Suspects:
    """Each word that may be a use of a declaration that has had this fate, or that stands in this shape."""

    languages = (Language.CPP, Language.TABLEGEN)

    def __init__(self, effect: str = "", shape: str = "") -> None:
        self._effect = effect
        self._shape = shape

    def matches(self, source: Source) -> Iterator[Match]:
        for suspect in suspects(source):
            if any(each.effect == self._effect or each.shape == self._shape for each in suspect.triggers):
                yield suspect.match


class ApiCalls:
    """Each call that may resolve otherwise on the target than on an older API. See `ApiCall.breakage`."""

    languages = (Language.CPP, Language.TABLEGEN)

    def matches(self, source: Source) -> list[ApiCall]:
        return [call for _, call in sorted(source.derived(ChangedUses).calls.items())]


class ChangedValues:
    """Each call or field whose type has changed."""

    languages = (Language.CPP, Language.TABLEGEN)

    def matches(self, source: Source) -> list[ChangedValue]:
        return source.derived(ChangedUses).values
