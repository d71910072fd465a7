"""Finds the uses of declarations that have changed between the origin and the target."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from codemods import upstream
from codemods.cpp.overloads.expressions import Typing, typing_of
from codemods.cpp.overloads.terms import ADAPTOR, UNKNOWN, Term
from codemods.cpp.semantics.resolver import resolver_of
from codemods.cpp.sites.api_calls import EMPLACERS, MAKERS, ApiCall, ClassCall, Construction, FunctionCall, api_call_at
from codemods.cpp.sites.matchers import Match, Words, is_declared_here
from codemods.cpp.text.calls import Call, call_with_argument, name_parts
from codemods.cpp.text.code import Code, Span
from codemods.cpp.text.declarations import Declaration, initializer_after
from codemods.cpp.text.names import Name
from codemods.cpp.text.scopes import Kind
from codemods.cpp.text.syntax import chain_start, parse_expression
from codemods.engine.language import Language
from codemods.engine.project import Project, Source
from codemods.upstream import Api
from codemods.upstream.triggers import Trigger, Triggers

_MAX_VARIABLES = 3


def _triggers(project: Project) -> Triggers:
    history, target, origin = upstream.apis(project)
    return Triggers([new for _, new in history.steps(origin, target)], history.store)


class Suspect(Match):
    """A word that stands where some lost or changed declaration of its name could be used."""

    def __init__(self, code: Code, word: Span, triggers: list[Trigger]) -> None:
        super().__init__(code, word, {})
        self.triggers = triggers

    def only(self, is_wanted: Callable[[Trigger], bool]) -> "Suspect | None":
        """The suspect with only these triggers. None if it has none of them."""
        wanted = list(filter(is_wanted, self.triggers))
        return Suspect(self.code, Span(self.start, self.end), wanted) if wanted else None

    def among(self, owners: Iterable[str]) -> "Suspect | None":
        """The suspect with only the triggers of these classes or namespaces."""
        names = set(owners)
        return self.only(lambda each: each.owner in names)

    def on(self, holder: Term) -> "Suspect | None":
        """The suspect with only the triggers of a class and its bases. An adaptor counts as its op."""
        classes = holder.arguments if holder.name == ADAPTOR else self.typing.conversions.lineage(holder)
        return self.among(each.name for each in classes)

    @property
    def steps(self) -> list[tuple[Api, Api]]:
        """The neighbouring APIs on the way, newest first, from the last step that changed a trigger's declaration."""
        history, target, origin = upstream.apis(self.project)
        steps = reversed(history.steps(origin, target))
        stop = max(each.arrivals.stop for each in self.triggers)
        return [(old, new) for old, new in steps if new.position < stop]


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
        by_form: dict[object, list[Trigger]] = {}
        for start in code.words(word):
            name = Name(code, start, start + len(word))
            if shapes := _shapes(name, possible):
                owner = name.owner if "static" in shapes else ""
                form = owner, *shapes.items()
                if form not in by_form:
                    by_form[form] = [each for each in triggers if _fits(each, shapes, owner)]
                if by_form[form]:
                    found.append(Suspect(code, Span(name.start, name.end), by_form[form]))
    return sorted(found, key=lambda each: each.start)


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


def _fits(trigger: Trigger, shapes: dict[str, int | None], owner: str) -> bool:
    if trigger.shape not in shapes or (trigger.shape == "static" and owner != trigger.sign):
        return False
    count = shapes[trigger.shape]
    return count is None or count in trigger.counts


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
        built = {each.word for each in suspects(source) if each.word[0].isupper()}
        for match in Words(*EMPLACERS, followed_by=r"\(").matches(source) if built else ():
            call = api_call_at(match) if isinstance(match, Match) else None
            if isinstance(call, Construction) and call.built_class(call.match.typing.api).short_name in built:
                self.calls[call.match.start] = call

    def _add(self, match: Suspect) -> None:
        changed = match.only(lambda each: each.effect != "gone" and each.shape != "hook")
        if changed is None:
            return
        if changed.triggers[0].shape == "field":
            field = named_use(match)
            if field and (changed := changed.on(match.typing.holder(field))):
                self._add_value(changed, Span(field.start, match.end))
        elif _may_be_built(changed) and (call := api_call_at(match)) and (changed := _narrowed(changed, call)):
            self.calls[match.start] = call
            if changed := changed.only(lambda each: each.effect == "type"):
                self._add_value(changed, call.span)

    def _add_value(self, match: Suspect, span: Span) -> None:
        new = match.typing.at(span)
        for old_api, since in match.steps if new.name else ():
            old = typing_of(self._source, old_api).at(span)
            if old.name and old._replace(is_exact=True) != new._replace(is_exact=True):
                value = ChangedValue(match, span, old_api, since)
                self.values.append(value)
                consumers = (consumer_of(match.code, use) for use in value.uses())
                self.calls.update((each.match.start, each) for each in consumers if each)
                return


def _may_be_built(match: Suspect) -> bool:
    """Rules out the project's own ops that share a name with LLVM's, before the call is parsed."""
    if any(each.shape != "build" for each in match.triggers):
        return True
    return match.on(match.typing.written(match.qualifier + match.word, match.start)) is not None


def _narrowed(match: Suspect, call: ApiCall) -> Suspect | None:
    """Keeps the triggers of what the call's name finds. That needs the type of no argument."""
    typing = call.match.typing
    if isinstance(call, ClassCall):
        counted = match.only(lambda each: len(call.arguments) in each.counts)
        return counted.on(call.built_class(typing.api)) if counted else None
    if isinstance(call, FunctionCall) and (holder := typing.holder(call.call)).name:
        return match.on(holder)
    return match.among(each.declaration.owner for each in call.candidates(typing.api))


def consumer_of(code: Code, value: Span) -> ApiCall | None:
    """The call that has the expression as its receiver or as a whole argument."""
    if code.followed_by(value.end, ".", "->"):
        sign = code.after(value.end)
        name = code.after(sign + (1 if code.text[sign] == "." else 2))
        return _call_named_up_to(code, name + len(code.word_at(name)) - 1)
    found = call_with_argument(code, value.start) if code.followed_by(value.end, ",", ")") else None
    if found is None:
        return None
    call = found[0]
    last = code.before(code.before(call.arguments[0].start))
    if call.template_arguments:
        built = _call_named_up_to(code, call.template_arguments[0].end - 1)
        return built or _call_named_up_to(code, code.before(code.opening(last)))
    if call.name in ("create", "build") and call.qualifier:
        built = _call_named_up_to(code, code.before(code.before(last + 1 - len(call.name)) - 1))
        return built or _call_named_up_to(code, last)
    return _call_named_up_to(code, last)


def _call_named_up_to(code: Code, last: int) -> ApiCall | None:
    word = code.word_ending_at(last)
    return api_call_at(Match(code, Span(last + 1 - len(word), last + 1), {})) if word else None


class Suspects:
    """Each word that may be a use of a declaration that has had this fate, or that stands in this shape."""

    languages = (Language.CPP, Language.TABLEGEN)

    def __init__(self, effect: str = "", shape: str = "") -> None:
        self._effect = effect
        self._shape = shape

    def matches(self, source: Source) -> Iterator[Suspect]:
        wanted = (each.only(self._is_wanted) for each in suspects(source))
        return filter(None, wanted)

    def _is_wanted(self, trigger: Trigger) -> bool:
        return trigger.effect == self._effect or trigger.shape == self._shape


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
