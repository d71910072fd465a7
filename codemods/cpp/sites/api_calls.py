"""Calls of LLVM's functions, constructors and op builders, resolved against each API of the run."""

from __future__ import annotations

from typing import NamedTuple

from codemods import upstream
from codemods.cpp.overloads.api_types import Member
from codemods.cpp.overloads.conversions import Fit, Overload
from codemods.cpp.overloads.expressions import Typing, typing_of
from codemods.cpp.overloads.terms import UNKNOWN, Term
from codemods.cpp.semantics.resolver import Call, call_parts, call_with_argument
from codemods.cpp.sites.forwarders import forwarders
from codemods.cpp.sites.matchers import Match, is_declared_here
from codemods.cpp.sites.usage import has_pack
from codemods.cpp.text.code import Span
from codemods.cpp.text.syntax import chain_start, parse_expression
from codemods.engine.memo import lazy
from codemods.upstream import Api, Declaration

_BUILDER_METHODS = ("create", "createOrFold", "replaceOpWithNewOp")
EMPLACERS = ("emplace_back", "emplace")
_CONTAINERS = ("llvm::SmallVectorImpl", "std::vector", "std::deque", "std::list", "std::optional")
_MAX_FORWARDING = 3
_MAKERS = ("make_unique", "make_shared")


class Resolution(NamedTuple):
    """What one API makes of a call."""

    api: Api
    candidates: list[Member]
    """Every declaration that the name finds."""
    overloads: list[Overload]
    """Those that may take the arguments, best first."""

    @property
    def fit(self) -> Fit:
        """`NEVER`, `MAYBE`, or one for which `is_sure` holds."""
        return self.overloads[0].fit if self.overloads else Fit.NEVER

    @property
    def declaration(self) -> Declaration | None:
        """The one that fits best."""
        return self.overloads[0].declaration if self.overloads else None


class Breakage(NamedTuple):
    """A call that an older API took, and that the target does not."""

    old: Resolution
    """In the last API that took it."""
    since: Api
    """The API after that."""
    new: Resolution
    """In the target. It has no candidates if the name is gone."""


class ApiCall:
    """A call that may be of one of LLVM's functions. `api_call_at` finds it."""

    def __init__(self, match: Match, span: Span, arguments: list[Span]) -> None:
        self.match = match
        """The name of the function, or of the class that is built."""
        self.span = span
        """The whole call."""
        self.arguments = arguments
        """Those that the declaration's parameters take. For an op, they start after the builder and the location."""

    def typing(self, api: Api) -> Typing:
        """The types of the file's expressions on this API."""
        return typing_of(self.match.code.source, api)

    def types(self, api: Api) -> list[Term]:
        """The type of each argument on this API."""
        return [self.typing(api).at(each) for each in self.arguments]

    def candidates(self, api: Api) -> list[Member]:
        """Every declaration that the name finds in this API."""
        raise NotImplementedError

    def resolve(self, api: Api) -> Resolution:
        """Overload resolution in one API."""
        candidates = self.candidates(api)
        if has_pack(self.match.code, self.arguments):
            return Resolution(api, candidates, [Overload(each, (Fit.MAYBE,)) for each in candidates])
        possible = [each for each in candidates if each.declaration.takes(len(self.arguments))]
        overloads = self.typing(api).conversions.overloads(possible, self.types(api)) if possible else []
        return Resolution(api, candidates, overloads)

    @lazy
    def on_target(self) -> Resolution:
        """Overload resolution in the run's target."""
        return self.resolve(upstream.target_api(self.match.project))

    @lazy
    def breakage(self) -> Breakage | None:
        """None if the target may take the call, or if no API since the origin did."""
        if self.on_target.fit:
            return None
        history, target, origin = upstream.apis(self.match.project)
        found = (Breakage(self.resolve(old), new, self.on_target) for old, new in history.steps(origin, target)[::-1])
        return next((each for each in found if each.old.fit), None)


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
        return self.typing(api).written(match.qualifier + match.word, match.start)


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
        declared = conversions.constructors(built)
        copy = Declaration(
            built.name, built.name.rpartition("::")[2], "constructor", "", (upstream.Parameter("const Self &"),)
        )
        return [*declared, Member(copy, {"Self": built})] if declared else []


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
    code = match.code
    if code.followed_by(match.end, "::create(", "::build("):
        return _static_creation(match)
    if code.followed_by(match.end, ">") and code.preceded_by(match.name_start, "<"):
        return _creation_by_template(match)
    opening = code.after(match.end)
    if match.word[0].isupper() and not code.preceded_by(match.start, ".", "->"):
        variable = code.word_at(opening)
        is_variable = variable and match.scope.holds_statements
        opening = code.after(opening + len(variable)) if is_variable else opening
        if code.text[opening] == "(" and match.typing.written(match.qualifier + match.word, match.start).name:
            is_definition = match.resolver.outline.body_after(code.closing(opening))
            span = Span(match.name_start, code.closing(opening) + 1)
            return None if is_definition else Construction(match, span, code.items(opening))
    return _function_call(match)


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
    if call.name in _MAKERS:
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
