"""Calls of LLVM's functions, constructors and op builders, resolved against each API of the run."""

from __future__ import annotations

from typing import NamedTuple

from codemods import upstream
from codemods.cpp.overloads.api_types import Member
from codemods.cpp.overloads.conversions import Fit, Overload
from codemods.cpp.overloads.expressions import Typing, typing_of
from codemods.cpp.overloads.terms import UNKNOWN, Term
from codemods.cpp.sites.forwarders import forwarders
from codemods.cpp.sites.matchers import Match, is_declared_here
from codemods.cpp.sites.usage import has_pack
from codemods.cpp.text.calls import Call, call_parts, call_with_argument
from codemods.cpp.text.code import Code, Span
from codemods.cpp.text.scopes import Kind
from codemods.cpp.text.syntax import chain_start, parse_expression
from codemods.engine.memo import lazy
from codemods.engine.project import Source
from codemods.upstream import Api, Declaration

_BUILDER_METHODS = ("create", "createOrFold", "replaceOpWithNewOp")
EMPLACERS = ("emplace_back", "emplace")
_CONTAINERS = ("llvm::SmallVectorImpl", "std::vector", "std::deque", "std::list", "std::optional")
_MAX_FORWARDING = 3
MAKERS = ("make_unique", "make_shared")


class Resolution(NamedTuple):
    """What one API makes of a call."""

    api: Api
    candidates: list[Member]
    """Every declaration that the name finds."""
    overloads: list[Overload]
    """Those that may take the arguments, best first."""

    @property
    def best(self) -> list[Overload]:
        """Those that the compiler may choose. It is one, if the types of all arguments are known."""
        return [each for each in self.overloads if not any(_is_better(other, each) for other in self.overloads)]

    @property
    def fit(self) -> Fit:
        """`NEVER`, `MAYBE`, or one for which `is_sure` holds."""
        return self.overloads[0].fit if self.overloads else Fit.NEVER

    @property
    def declaration(self) -> Declaration | None:
        """The one that fits best."""
        return self.overloads[0].declaration if self.overloads else None

    @property
    def deprecated(self) -> Declaration | None:
        """The one that fits best, if all that the compiler may choose are deprecated."""
        chosen = self.declaration
        if chosen and chosen.is_deprecated and all(each.declaration.is_deprecated for each in self.best):
            return chosen
        return None


def _is_better(one: Overload, other: Overload) -> bool:
    if not one.fit.is_sure or one.fits == other.fits:
        return False
    return all(
        ours == Fit.EXACT or ours >= theirs != Fit.MAYBE for ours, theirs in zip(one.fits, other.fits, strict=True)
    )


class Breakage(NamedTuple):
    """A call that an older API took, and that the target does not."""

    old: Resolution
    """In the last API that took it."""
    since: Api
    """The API after that."""
    new: Resolution
    """In the target. It has no candidates if the name is gone."""


class ApiSite:
    """A place in the project's code that has to fit one of LLVM's declarations."""

    def __init__(self, match: Match) -> None:
        self.match = match
        """The name of the function, or of the class that is built."""

    def typing(self, api: Api) -> Typing:
        """The types of the file's expressions on this API."""
        return typing_of(self.match.code.source, api)

    def candidates(self, api: Api) -> list[Member]:
        """Every declaration that the name finds in this API."""
        raise NotImplementedError

    def resolve(self, api: Api) -> Resolution:
        """Which of the candidates in this API the site fits."""
        raise NotImplementedError

    @lazy
    def on_target(self) -> Resolution:
        """What the run's target makes of the site."""
        return self.resolve(upstream.target_api(self.match.project))

    @lazy
    def breakage(self) -> Breakage | None:
        """None if the site may fit the target, or if it fitted no API since the origin."""
        if self.on_target.fit:
            return None
        history, target, origin = upstream.apis(self.match.project)
        found = (Breakage(self.resolve(old), new, self.on_target) for old, new in history.steps(origin, target)[::-1])
        return next((each for each in found if each.old.fit and self._was_written_for(each.old)), None)

    def _was_written_for(self, old: Resolution) -> bool:
        return True


class ApiCall(ApiSite):
    """A call that may be of one of LLVM's functions. `api_call_at` finds it."""

    def __init__(self, match: Match, span: Span, arguments: list[Span]) -> None:
        super().__init__(match)
        self.span = span
        """The whole call."""
        self.arguments = arguments
        """Those that the declaration's parameters take. For an op, they start after the builder and the location."""

    def types(self, api: Api) -> list[Term]:
        """The type of each argument on this API."""
        return [self.typing(api).at(each) for each in self.arguments]

    def resolve(self, api: Api) -> Resolution:
        candidates, conversions = self.candidates(api), self.typing(api).conversions
        if has_pack(self.match.code, self.arguments):
            return Resolution(api, candidates, [Overload(each, (Fit.MAYBE,)) for each in candidates])
        possible = [each for each in candidates if each.declaration.takes(len(self.arguments))]
        overloads = conversions.overloads(possible, self.types(api)) if possible else []
        return Resolution(api, candidates, overloads)

    def _was_written_for(self, old: Resolution) -> bool:
        """An argument of a class that the old API lacks may fit anything there. So the target judges those."""
        typing = self.match.typing
        given = self.types(typing.api)
        for overload in old.overloads:
            wanted = typing.conversions.parameter_types(overload.member, len(given))
            unsure = (index for index, fit in enumerate(overload.fits) if not fit.is_sure)
            if all(typing.conversions.fit(given[index], wanted[index]) for index in unsure):
                return True
        return False


class FunctionCall(ApiCall):
    """A call of a function or a method."""

    def __init__(self, match: Match, span: Span, call: Call) -> None:
        super().__init__(match, span, call.arguments)
        self.call = call

    def candidates(self, api: Api) -> list[Member]:
        return [each for each in self.typing(api).callees(self.call) if each.declaration.kind == "function"]


class ClassCall(ApiCall):
    """A call that makes an object of the class that the match names."""

    def built_class(self, api: Api) -> Term:
        """The class, on this API."""
        match = self.match
        code, end = match.code, match.end
        if code.followed_by(end, "<"):
            end = max(code.closing(code.after(end)) + 1, end)
        return self.typing(api).written(code.compact(match.name_start, end), match.start)


class OpCreation(ClassCall):
    """`b.create<Op>`, `Op::create`, `createOrFold`, `replaceOpWithNewOp`, `Op::build`, or a forwarding template."""

    def candidates(self, api: Api) -> list[Member]:
        return [Member(_as_builder(each)) for each in api.members(self.built_class(api).name, "build")]


def _as_builder(build: Declaration) -> Declaration:
    """An op that is written by hand has `build` as a plain function, which takes the builder and the state first."""
    return (
        build if build.kind == "builder" else build._replace(kind="builder", type="", parameters=build.parameters[2:])
    )


class Construction(ClassCall):
    """`Class(a)`, `Class name(a)`, `new Class(a)` or `make_unique<Class>(a)`."""

    def candidates(self, api: Api) -> list[Member]:
        built, conversions = self.built_class(api), self.typing(api).conversions
        definition = conversions.definition(built.name)
        if definition is None or definition.kind != "class" or built.pointers:
            return []
        implicit: list[tuple[upstream.Parameter, ...]] = [(upstream.Parameter("const Self &"),)]
        if all(each.kind != "constructor" for each in api.declarations(built.name, definition.name)):
            implicit.append(())
            if self.is_braced:  # It is an aggregate.
                return []
        declarations = (Declaration(built.name, definition.name, "constructor", "", each) for each in implicit)
        return conversions.constructors(built) + [Member(each, {"Self": built}, False) for each in declarations]

    @property
    def is_braced(self) -> bool:
        """Whether the arguments stand in braces."""
        return self.match.code.text[self.span.end - 1] == "}"

    def resolve(self, api: Api) -> Resolution:
        resolution = super().resolve(api)
        lists = [each for each in resolution.candidates if "initializer_list" in str(each.declaration)]
        if self.is_braced and lists:
            return resolution._replace(overloads=[Overload(lists[0], (Fit.MAYBE,))])
        if len(self.arguments) == 1 and not resolution.fit and resolution.candidates:
            # A cast may also use an explicit conversion operator of its operand.
            conversions, (given,) = self.typing(api).conversions, self.types(api)
            if any(
                "explicit" in each.declaration.specifiers and each.declaration.type != "bool"
                for each in conversions.conversion_operators(given)
            ):
                return resolution._replace(overloads=[Overload(resolution.candidates[-1], (Fit.MAYBE,))])
        return resolution


class Emplacement(Construction):
    """`container.emplace_back(a)`. The match is the method's name."""

    def __init__(self, match: Match, span: Span, call: Call) -> None:
        super().__init__(match, span, call.arguments)
        self._call = call

    def built_class(self, api: Api) -> Term:
        typing = self.typing(api)
        container = typing.conversions.as_base(typing.holder(self._call), *_CONTAINERS)
        element = container.argument(0) if container else UNKNOWN
        return UNKNOWN if element.pointers else element


def api_call_at(match: Match) -> ApiCall | None:
    """The call of the function that the match names, or the call that builds the class or op that it names."""
    return match.code.source.derived_for(_api_call, Span(match.start, match.end))


def _api_call(source: Source, name: Span) -> ApiCall | None:
    match = Match(source.derived(Code), name, {})
    code = match.code
    if code.followed_by(match.end, "::create(", "::build(") and _may_be_op(match):
        return _static_creation(match)
    if code.followed_by(match.end, ">") and code.preceded_by(match.name_start, "<"):
        return _creation_by_template(match)
    if match.word[0].isupper() and not code.preceded_by(match.start, ".", "->") and (built := _construction(match)):
        return built
    return _function_call(match)


def _may_be_op(match: Match) -> bool:
    return bool(
        match.typing.conversions.as_base(
            match.typing.written(match.qualifier + match.word, match.start), "mlir::OpState"
        )
    ) or match.word.endswith("Op")


def _construction(match: Match) -> Construction | None:
    code = match.code
    opening = code.after(match.end)
    if code.text[opening] == "<":
        opening = code.after(code.closing(opening) + 1) if code.closing(opening) > 0 else -1
    variable = code.word_at(opening) if match.scope.holds_statements else ""
    opening = code.after(opening + len(variable))
    bracket = code.text[opening]
    if variable and bracket == ";" and code.preceded_by(match.name_start, ";", "{", "}"):
        span, arguments = Span(match.name_start, opening), []
    elif bracket == "(" or (bracket == "{" and match.resolver.outline.at(opening + 1).kind is Kind.LIST):
        span, arguments = Span(match.name_start, code.closing(opening) + 1), code.items(opening)
    else:
        return None
    if code.preceded_by(match.name_start, "<", "~") or code.word_before(match.name_start) == "operator":
        return None
    named = match.typing.written(match.qualifier + match.word, match.start)
    is_class = match.typing.conversions.definition(named.name)
    return Construction(match, span, arguments) if is_class and not code.has_condition_in(*span) else None


def _function_call(match: Match) -> ApiCall | None:
    code = match.code
    opening = code.after(match.end)
    if code.text[opening] == "<":
        opening = code.after(code.closing(opening) + 1) if code.closing(opening) > 0 else -1
    if code.text[opening] != "(" or is_declared_here(code, Span(match.start, match.end)):
        return None
    span = Span(chain_start(code, match.start), code.closing(opening) + 1)
    node = parse_expression(code, *span) if 0 <= span.start < span.end else None
    call = call_parts(node) if node and not code.has_condition_in(*span) else None
    if call is None or call.name != match.word:
        return None
    return Emplacement(match, span, call) if call.name in EMPLACERS else FunctionCall(match, span, call)


def _static_creation(match: Match) -> ApiCall | None:
    code = match.code
    opening = code.text.index("(", match.end)
    arguments, span = code.items(opening), Span(match.name_start, code.closing(opening) + 1)
    if not arguments or code.has_condition_in(*span):
        return None
    if code.followed_by(match.end, "::build("):
        return OpCreation(match, span, arguments[2:])
    rest = _after_location(match, match.typing.at(arguments[0]), arguments[1:])
    return None if rest is None else OpCreation(match, span, rest)


def _creation_by_template(match: Match, depth: int = 0) -> ApiCall | None:
    code = match.code
    opening = code.after(code.after(match.end) + 1)
    arguments = code.items(opening) if code.text[opening] == "(" else []
    found = call_with_argument(code, arguments[0].start) if arguments else None
    if found is None:
        return None
    call, span = found[0], Span(found[0].start, code.closing(opening) + 1)
    if code.has_condition_in(*span):
        return None
    if call.name in MAKERS:
        return Construction(match, span, arguments)
    if call.name not in _BUILDER_METHODS or _is_projects_own(match, call):
        forwarded = _forwarded(match, call, depth)
        return None if forwarded is None else OpCreation(match, span, forwarded)
    if call.name == "replaceOpWithNewOp":
        return OpCreation(match, span, arguments[1:])
    builder = match.typing.holder(call)
    if call.name == "createOrFold" and _is_result_list(match, arguments[0]):
        arguments = arguments[1:]
    rest = _after_location(match, builder, arguments)
    return None if rest is None else OpCreation(match, span, rest)


def _forwarded(match: Match, call: Call, depth: int) -> list[Span] | None:
    """The arguments that one of the project's templates passes on to the builder of the op that it is given."""
    templates = [each for each in forwarders(match, call) if depth < _MAX_FORWARDING]
    if len(templates) != 1:
        return None
    (template,) = templates
    uses = (Match(template.code, span, {}) for span in template.uses_of_op)
    creations = [
        _static_creation(use) if use.code.followed_by(use.end, "::") else _creation_by_template(use, depth + 1)
        for use in uses
    ]
    inner = next((each for each in creations if isinstance(each, OpCreation)), None)
    return template.passed_as(inner.arguments, call.arguments) if inner else None


def _is_projects_own(match: Match, call: Call) -> bool:
    holder = match.resolver.holder_of(call)
    if holder is None:
        return call.receiver is None
    return any(each and not each.is_upstream for each in holder.declarers(call.name))


def _is_result_list(match: Match, argument: Span) -> bool:
    return bool(match.typing.conversions.as_base(match.typing.at(argument), "llvm::SmallVectorImpl"))


def _after_location(match: Match, builder: Term, arguments: list[Span]) -> list[Span] | None:
    """None if it cannot be told whether the first argument is the location, as the builder may have its own."""
    conversions = match.typing.conversions
    is_plain = conversions.as_base(builder, "mlir::OpBuilder") and builder.is_exact
    has_location = conversions.as_base(builder, "mlir::ImplicitLocOpBuilder")
    if is_plain and not has_location:
        return arguments[1:]
    first = match.typing.at(arguments[0]) if arguments else UNKNOWN
    fit = conversions.fit(first, Term("mlir::Location")) if arguments else Fit.NEVER
    if fit == Fit.MAYBE and not has_location and not conversions.as_base(builder, "mlir::OpBuilder"):
        return None
    return arguments[1:] if fit.is_sure or (fit and not has_location) else arguments
