"""Matches the calls that build an op, a type or an attribute, starting from the name of its class."""

from collections.abc import Collection, Iterator

from codemods.cpp.semantics.usage import Usage
from codemods.cpp.sites.matchers import Match, Vocabulary, Words
from codemods.cpp.text.calls import call_with_argument
from codemods.cpp.text.code import Span
from codemods.engine.findings import Finding
from codemods.engine.memo import lazy
from codemods.engine.project import Source

_BUILDER_METHODS = ("create", "createOrFold", "replaceOpWithNewOp")


class Creation(Match):
    """A call that builds an op. `word` is the op's class."""

    @lazy
    def _parts(self) -> tuple[str, list[Span]]:
        return built_at(self)

    @property
    def op(self) -> str:
        """The qualified name of the class, such as `mlir::arith::ConstantOp`. Empty if it is not known."""
        return self._parts[0]

    @property
    def arguments(self) -> list[Span]:
        """The arguments after the builder and the location."""
        return self._parts[1]


class Creations:
    """Each call that builds one of these ops: `b.create<Op>`, `Op::create`, `createOrFold` or `replaceOpWithNewOp`."""

    def __init__(self, *ops: str, among: Vocabulary | None = None, after: str = "") -> None:
        self._names = Words(*ops, among=among, after=after, followed_by=r">\(|::create\(")
        self.languages = self._names.languages

    def triggers(self) -> Collection[str]:
        return self._names.triggers()

    def matches(self, source: Source) -> Iterator[Creation]:
        for name in self._names.matches(source):
            if isinstance(name, Match) and _arguments_start(name) >= 0:
                yield Creation(name.code, Span(name.start, name.end), {})


class StaticCall(Match):
    """A call such as `Class::get(a, b)`. `word` is the class."""

    @property
    def _opening(self) -> int:
        return self.code.text.index("(", self.end)

    @property
    def arguments(self) -> list[Span]:
        """All arguments of the call."""
        return self.code.items(self._opening)

    @property
    def usage(self) -> Usage:
        """What is done with the result."""
        return Usage(self.code, Span(self.name_start, self.code.closing(self._opening) + 1))


class StaticCalls:
    """Each call of a static method of one of these classes. The search is for the class, as `get` is everywhere."""

    def __init__(self, *classes: str, method: str, after: str = "") -> None:
        self._names = Words(*classes, after=after, followed_by=rf"::{method}\(")
        self.languages = self._names.languages

    def triggers(self) -> Collection[str]:
        return self._names.triggers()

    def matches(self, source: Source) -> Iterator[StaticCall | Finding]:
        for name in self._names.matches(source):
            yield StaticCall(name.code, Span(name.start, name.end), {}) if isinstance(name, Match) else name


def built_at(match: Match) -> tuple[str, list[Span]]:
    """The op that is built here, if it is, and the arguments after the location."""
    code, opening = match.code, _arguments_start(match)
    if opening < 0:
        return "", []
    arguments = code.items(opening)
    is_static = code.followed_by(match.end, "::")
    found = call_with_argument(code, arguments[0].start) if arguments else None
    builder = found and (match.resolver.type_at(arguments[0]) if is_static else match.resolver.holder_of(found[0]))
    if is_static:
        arguments = arguments[1:]
    if not (builder and builder.is_llvm("ImplicitLocOpBuilder")) or _starts_with_location(match, arguments):
        arguments = arguments[1:]
    # Several releases together may give a bare name two meanings, where the target gives it one.
    op = match.named_type
    if op and op.name and len(op.instances) == 1:
        return op.name, arguments
    return match.typing.written(match.qualifier + match.word, match.start).name, arguments


def _arguments_start(op: Match) -> int:
    """The `(` of the call that builds the op named here, or -1."""
    code = op.code
    is_on_builder = code.followed_by(op.end, ">(") and code.word_before(code.before(op.name_start)) in _BUILDER_METHODS
    return code.text.index("(", op.end) if is_on_builder or code.followed_by(op.end, "::create(") else -1


def _starts_with_location(match: Match, arguments: list[Span]) -> bool:
    first = match.resolver.type_at(arguments[0]) if arguments else None
    return first is not None and first.is_llvm("Location")
