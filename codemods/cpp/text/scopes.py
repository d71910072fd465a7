"""The outline of a file: its namespaces, classes, functions, lambdas and blocks.

It is read from braces and the few tokens in front of them. A full parse costs ten times as much, and
loses whole functions to macros.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache

from codemods.cpp.text.code import Code, Span
from codemods.engine.memo import Derives, lazy
from codemods.engine.project import Source
from codemods.engine.search import WORD_CHARACTERS, translate
from codemods.preprocessor.directives import CLOSE, OPEN

_ONE_BRACE = bytes.maketrans(b"}\x01\x02", b"{{{")  # Splitting on one byte is much quicker than finding four.
_DELIMITER = re.compile(r"[;{}()\x01\x02]")
_STRIDE = 1024  # Backward searches pause at multiples of this, so that they can share cached results.
_NAMESPACE = re.compile(r'\bnamespace\s*([\w:\s]*)$|\bextern\s*"\s*"\s*$')
_CLASS = re.compile(
    r"""\b(enum\s+)?(?:class|struct|union)\s+ (?:(?:\[\[.*?\]\]|\w+\s*\([^()]*\)|[A-Z_0-9]+\s)\s*)*?
    ([\w$:]*[\w$]) \s* (<.*?>)? \s* (?:final\s*)? (?::(?!:)(.*))?$""",
    re.VERBOSE | re.DOTALL,
)
_SPECIFIERS = r"(?:\s|&|\b(?:const|volatile|mutable|constexpr|override|final|try|[A-Z_]{4,})\b|noexcept(?:\(.*?\))?)*+"
_AFTER_PARAMETERS = re.compile(
    _SPECIFIERS + r"(?:->(?P<returns>(?:[\w$\s:<>,*&]|decltype\(.*\))*)|:(?!:).*)?", re.DOTALL
)
_TEMPLATE_PARAMETER = re.compile(r"([\w$]+)\s*(?:=|$)")
_SPECIAL_NAME = re.compile(r"~|operator(?<!\woperator)\b")
_OWN_NAME = re.compile(r"(^|::)(operator\b.*|[~\w$]*(<[^<>]*>)?)$")
_HEADER = re.compile(r"(?:if|for|while|switch|catch)(?:\s+constexpr)?\s*\(")
CONTROL = frozenset(("if", "for", "while", "switch", "catch", "constexpr"))


class Kind(Enum):
    """What a pair of braces encloses."""

    FILE = auto()
    NAMESPACE = auto()
    CLASS = auto()
    FUNCTION = auto()
    LAMBDA = auto()
    BLOCK = auto()
    LIST = auto()
    EMBEDDED = auto()
    """A macro body, or a piece of a TableGen file."""


_NAMESPACES = (Kind.FILE, Kind.NAMESPACE)
_STATEMENTS = (Kind.FUNCTION, Kind.LAMBDA, Kind.BLOCK)
LOCAL_KINDS = (*_STATEMENTS, Kind.LIST, Kind.EMBEDDED)


class Scope(Derives):
    """A pair of braces, a macro body, or the whole file."""

    # Computing `kind` also sets these.
    name = ""
    """The name of a namespace, class or function, qualified as it is written."""
    parameters: Span | None = None
    """A function's parameter list, from `(` to `)`."""
    trailing_return_type = ""
    bases: Sequence[str] = ()

    def __init__(self, code: Code, start: int, end: int, parent: Scope | None) -> None:
        self.code = code
        self.start = self.name_start = start
        """The offset of the opening brace."""
        self.end = end
        """The offset of the closing brace."""
        self.parent = parent

    @lazy
    def head_start(self) -> int:
        """The start of the declaration or statement that the braces belong to."""
        return statement_start(self.code, self.start)

    @lazy
    def chain(self) -> list[Scope]:
        """This scope and those around it, innermost first."""
        chain, scope = [self], self.parent
        while scope:
            chain.append(scope)
            scope = scope.parent
        return chain

    def nearest(self, *kinds: Kind) -> Scope | None:
        """The innermost scope of one of these kinds, starting with this one."""
        for scope in self.chain:
            if scope.kind in kinds:
                return scope
        return None

    @lazy
    def outermost_local(self) -> Scope | None:
        """The outermost function or other local scope around this one. It holds every visible local name."""
        return next((scope for scope in reversed(self.chain) if scope.kind in LOCAL_KINDS), None)

    @lazy
    def placeholders(self) -> dict[str, Scope]:
        """The visible template and macro parameters, each with the scope that declares it."""
        placeholders: dict[str, Scope] = {}
        for scope in reversed(self.chain):
            macro = self.code.macros.get(scope.start)
            if names := macro.parameters if macro else scope.template_parameters:
                placeholders |= dict.fromkeys(names, scope)
        return placeholders

    @property
    def is_namespace(self) -> bool:
        """Whether it is a namespace or the file."""
        return self.kind in _NAMESPACES

    @property
    def holds_statements(self) -> bool:
        """Whether it is a function, a lambda or a block."""
        return self.kind in _STATEMENTS

    @lazy
    def kind(self) -> Kind:
        """What the braces enclose, judged by the tokens in front of them."""
        code = self.code
        if self.parent is None:
            return Kind.FILE
        if code.text[self.start] == OPEN:
            return Kind.EMBEDDED
        head = code.text[self.head_start : self.start]
        if found := ("namespace" in head or "extern" in head) and _NAMESPACE.search(head):
            # The members of an inline namespace belong to the one around it.
            self.name = "" if head.split()[0] == "inline" else "".join((found[1] or "").split())
            return Kind.NAMESPACE
        if ("class" in head or "struct" in head or "union" in head) and (kind := self._as_class()):
            return kind
        if ("(" in head or "]" in head) and (kind := self._as_function()):
            return kind
        last = code.before(self.start)
        if code.text[last] in ";}):" or code.word_ending_at(last) in ("else", "do", "try"):
            return Kind.BLOCK
        return Kind.BLOCK if code.text.find(";", self.start, self.end) >= 0 else Kind.LIST

    def _as_class(self) -> Kind | None:
        start = max((span.end for span in self._template_headers), default=self.head_start)
        found = _CLASS.search(self.code.text, start, self.start)
        if not found:
            return None
        self.name, self.name_start = found[2], found.start(2)
        if found[4]:
            bases = (self.code.compact(*span) for span in self.code.items(found.start(4) - 1, self.start))
            self.bases = [re.sub(r"^((public|protected|private|virtual)\b ?)*", "", base) for base in bases]
        return Kind.LIST if found[1] else Kind.CLASS

    def _as_function(self) -> Kind | None:
        code, text = self.code, self.code.text
        last = code.before(self.start)
        if text[last] == "]" and self._is_capture_list(last):
            return Kind.LAMBDA
        opening = text.find("(", self.head_start, self.start)
        while opening >= 0 and (closing := code.closing(opening)) > 0:
            if tail := _AFTER_PARAMETERS.fullmatch(text, closing + 1, self.start):
                name_end = code.before(opening)
                is_member_initializer = ":" in tail[0] and not tail["returns"] and text[last] not in ")}."
                if code.word_ending_at(name_end) in CONTROL or is_member_initializer:
                    return None
                self.parameters = Span(opening, closing)
                self.trailing_return_type = (tail["returns"] or "").strip()
                if text[name_end] == "]" and self._is_capture_list(name_end):
                    return Kind.LAMBDA
                self._name_function(name_end)
                return None if self.parent and self.parent.holds_statements else Kind.FUNCTION
            opening = text.find("(", closing, self.start)
        return None

    def _is_capture_list(self, closing: int) -> bool:
        opening = self.code.opening(closing)
        word = self.code.word_before(opening)
        self.name_start = opening
        return word == "return" or not (word or self.code.preceded_by(opening, ")", "]"))

    def _name_function(self, name_end: int) -> None:
        code = self.code
        if special := _SPECIAL_NAME.search(code.text, self.head_start, name_end + 1):
            own_start = special.start()
            qualified = code.preceded_by(own_start, "::")
            self.name_start = code.name_start(code.before(code.before(own_start) - 1)) if qualified else own_start
        else:
            self.name_start = code.name_start(name_end)
        self.name = "".join(code.text[self.name_start : name_end + 1].split()) if self.name_start >= 0 else ""

    @lazy
    def _template_headers(self) -> list[Span]:
        return template_headers(self.code, self.head_start, self.start)

    @lazy
    def template_parameters(self) -> list[str]:
        """The names of the template parameters of a class or function."""
        is_template = self.kind in (Kind.CLASS, Kind.FUNCTION)
        return template_parameters(self.code, self._template_headers) if is_template else []

    @property
    def qualifier(self) -> str:
        """`a::B` for the function `a::B::f`."""
        return "" if self.name.isidentifier() else _qualifier_of(self.name)

    @lazy
    def path(self) -> tuple[str, ...]:
        """The names of the namespaces and classes that are open here."""
        if self.parent is None:
            return ()
        own = self.qualifier if self.kind is Kind.FUNCTION else self.name
        if self.kind not in (Kind.NAMESPACE, Kind.CLASS, Kind.FUNCTION) or not own:
            return self.parent.path
        outer, names = self.parent.path, tuple(re.findall(r"[\w$]+", re.sub(r"<.*>", "", own)))
        # Inside `namespace a`, `a::B::f` means what `B::f` does.
        is_restated = self.kind is Kind.FUNCTION and names and names[0] in outer
        return (outer[: outer.index(names[0])] if is_restated else outer) + names


@lru_cache(256)
def _qualifier_of(name: str) -> str:
    return _OWN_NAME.sub("", name)


class Outline:
    """The tree of a file's scopes."""

    def __init__(self, source: Source) -> None:
        self.code = code = source.derived(Code)
        text, last = code.text, len(code.text) - 1
        self.file = current = Scope(code, -1, last, None)
        offsets = self._offsets = [-1]
        scopes = self._scopes = [current]
        self.by_start: dict[int, Scope] = {}
        branches = [d for d in reversed(code.directives) if d.is_conditional]
        at_each_if: list[Scope] = []
        at = -1
        for between in translate(text.encode(), _ONE_BRACE).split(b"{")[:-1]:
            at += len(between) + 1
            character = text[at]
            # Each branch of an `#if` may open or close the same brace.
            while branches and branches[-1].start < at:
                branch = branches.pop()
                if branch.keyword[0] == "i":
                    at_each_if.append(current)
                elif at_each_if and branch.keyword == "endif":
                    at_each_if.pop()
                elif at_each_if:
                    current = at_each_if[-1]
                    offsets.append(branch.start)
                    scopes.append(current)
            if character in "{\x01":
                current = self.by_start[at] = Scope(code, at, last, current)
            elif character == CLOSE or text[current.start] != OPEN:
                while current.parent:
                    closed, current = current, current.parent
                    closed.end = at
                    if character == "}" or text[closed.start] == OPEN:
                        break
            offsets.append(at)
            scopes.append(current)

    def at(self, offset: int) -> Scope:
        """The innermost scope around `offset`."""
        return self._scopes[bisect_right(self._offsets, offset - 1) - 1] if offset else self.file

    def is_member_access(self, offset: int) -> bool:
        """Whether the name here follows `.` or `->`, and is not a trailing return type."""
        code = self.code
        if not code.preceded_by(offset, "->"):
            return code.preceded_by(offset, ".") and not code.preceded_by(offset, "...")
        body = self.by_start.get(code.text.find("{", offset))
        is_signature = body is not None and body.kind in (Kind.FUNCTION, Kind.LAMBDA) and body.parameters is not None
        is_return_type = (
            is_signature and body and body.trailing_return_type and body.parameters and body.parameters.end < offset
        )
        return not is_return_type and not code.text.startswith(") -> ", offset - 5)

    def body_after(self, parameters_end: int) -> Scope | None:
        """The function or lambda whose parameter list ends here."""
        for scope in self.children_from(parameters_end):
            if scope.head_start > parameters_end:
                break
            if scope.kind is not Kind.LIST:
                return scope if scope.parameters and scope.parameters.end == parameters_end else None
        return None

    def children_from(self, offset: int) -> Iterator[Scope]:
        """The successive scopes that open after `offset`, without those nested in them."""
        while scope := self.by_start.get(self.code.text.find("{", offset)):
            yield scope
            offset = scope.end


def statement_start(code: Code, offset: int) -> int:
    """The start of the statement at `offset`, or of its part inside the parentheses open there."""
    known, passed = code.statement_starts, []
    while offset not in known:
        earlier, is_start = _back_in_statement(code, offset)
        if is_start:
            known[offset] = code.after(earlier)
        else:
            passed.append(offset)
            offset = earlier
    for place in passed:
        known[place] = known[offset]
    return known[offset]


def _back_in_statement(code: Code, offset: int) -> tuple[int, bool]:
    """An earlier place in the same statement, and whether the statement starts there."""
    text, last = code.text, len(code.text) - 1
    stop = max(offset - 1, 0) // _STRIDE * _STRIDE
    found = _DELIMITER.search(code.backwards, last + 1 - offset, last + 1 - stop)
    if not found:
        return stop, not stop
    at = last - found.start()
    is_skipped = found[0] == ")" or (found[0] == "}" and _is_inside_expression(code, at))
    opening = code.opening(at) if is_skipped else -1
    if opening < 0 or (text[at] == ")" and text.count(OPEN, opening, at) != text.count(CLOSE, opening, at)):
        return at + 1, True
    return opening, False


def _is_inside_expression(code: Code, brace: int) -> bool:
    if code.followed_by(brace + 1, ",", ".", "()", "?", "->"):
        return True
    if not code.followed_by(brace + 1, "{"):
        return False
    before = code.before(code.opening(brace))  # `member{1} {` ends a constructor's initializers.
    return code.text[before] in WORD_CHARACTERS and code.word_ending_at(before) not in ("else", "do")


def statement_end(code: Code, start: int) -> int:
    """The offset just past the statement that starts at `start`."""
    text = code.text
    while True:
        start = code.after(start)
        keyword = code.word_at(start)
        header = _HEADER.match(text, start)
        if not header:
            break
        start = max(code.closing(header.end() - 1), start) + 1
        if keyword == "if":
            start = statement_end(code, start)
            if code.word_at(code.after(start)) != "else":
                return start
            start = code.after(start) + len("else")
    if text[start] == "{":
        return code.closing(start) + 1 or len(text)
    while found := _DELIMITER.search(text, start):
        start = code.closing(found.start()) + 1 if found[0] in "({" else 0
        if not start:
            return found.end() if found[0] == ";" else found.start()
    return len(text)


def template_headers(code: Code, start: int, end: int) -> list[Span]:
    """The angle brackets of each `template <...>` in this range."""
    angles = (code.after(at + len("template")) for at in code.words("template", start, end))
    return [Span(at, closing) for at in angles if code.text[at] == "<" and (closing := code.closing(at)) > 0]


def template_parameters(code: Code, headers: list[Span]) -> list[str]:
    """The names that these template headers declare."""
    items = (code.text[slice(*item)] for header in headers for item in code.items(*header))
    return [found[1] for item in items if (found := _TEMPLATE_PARAMETER.search(item))]


def unbraced_statement_start(code: Code, offset: int) -> int:
    """Like `statement_start`, but past any `if (...)`, `else` or loop header whose body has no braces."""
    start = statement_start(code, offset)
    while True:
        if (word := code.word_at(start)) in ("else", "do"):
            start = code.after(start + len(word))
        elif (header := _HEADER.match(code.text, start)) and 0 < (closing := code.closing(header.end() - 1)) < offset:
            start = code.after(closing + 1)
        else:
            return start
