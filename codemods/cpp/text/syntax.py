"""Parses one expression or signature with tree-sitter, in place in its file."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache

import tree_sitter

from codemods.cpp.text.code import Code, Span
from codemods.cpp.text.declarations import Declarations
from codemods.cpp.text.scopes import CONTROL, Kind, Outline
from codemods.engine.failure import Failure
from codemods.engine.memo import lazy
from codemods.engine.search import WORD_CHARACTERS
from codemods.preprocessor.grammar import grammar, parser

_BEFORE_AN_EXPRESSION = CONTROL.union(
    "return else do case throw new delete not and or xor co_return co_yield co_await".split()
)
_SURELY_A_TYPE = re.compile(
    r"(?:std::)?(?:void|bool|char|short|int|long|float|double|(?:un)?signed|\w+_t)|(?:const|typename|decltype)\b.*"
    r"|\w+ \w[\w ]*|.*[*&](?: ?const)?"
)
_OPENER = re.compile(r"[({]")
_NAME = re.compile(r"[\w$:]+(?: ?<.*>[\w:]*)?")


class _Tree:
    """A node as tree-sitter gave it. All expressions of one shape share it, so each part is fetched only once."""

    def __init__(self, raw: tree_sitter.Node) -> None:
        self.raw = raw
        self.kind: str = raw.type
        self.first: int = raw.start_byte
        self.last: int = raw.end_byte - 1
        self._fields: dict[str, _Tree | None] = {}
        self._matches: dict[str, list[dict[str, _Tree]]] = {}

    @lazy
    def children(self) -> list[_Tree]:
        return [_Tree(child) for child in self.raw.named_children]

    def field(self, name: str) -> _Tree | None:
        if name not in self._fields:
            child = self.raw.child_by_field_name(name)
            self._fields[name] = _Tree(child) if child else None
        return self._fields[name]

    def matches(self, query: str) -> list[dict[str, _Tree]]:
        if query not in self._matches:
            found = _cursor(query).matches(self.raw)
            self._matches[query] = [{name: _Tree(nodes[0]) for name, nodes in each.items()} for _, each in found]
        return self._matches[query]


class Node:
    """A tree-sitter node, with the offsets of the file that it was cut from."""

    __slots__ = ("_places", "_tree", "code", "end", "kind", "start")

    def __init__(self, code: Code, tree: _Tree, places: tuple[list[int], list[int]]) -> None:
        """`places` has the offsets of the cuts in the parsed text, and how far each stretch lies from its place."""
        self.code = code
        self.kind = tree.kind
        """The grammar's name for it, such as `call_expression`."""
        cuts, shifts = places
        self.start = tree.first + shifts[bisect_right(cuts, tree.first)]
        self.end = tree.last + shifts[bisect_right(cuts, tree.last)] + 1
        self._tree = tree
        self._places = places

    @property
    def raw(self) -> tree_sitter.Node:
        """The tree-sitter node, whose offsets are not the file's."""
        return self._tree.raw

    @property
    def text(self) -> str:
        """The code with comments and the contents of strings blanked out."""
        return self.code.text[self.start : self.end]

    @property
    def spelling(self) -> str:
        """The code as the user wrote it."""
        return self.code.spelling(self.start, self.end)

    @property
    def span(self) -> Span:
        """Its offsets in the file."""
        return Span(self.start, self.end)

    @property
    def identity(self) -> tuple[int, int, int]:
        """The same for each parse of this code, unless only one of them had its arguments emptied."""
        return self.start, self.end, self._tree.last - self._tree.first

    @property
    def children(self) -> list[Node]:
        """The named children. An argument list has none: see `arguments`."""
        return [Node(self.code, child, self._places) for child in self._tree.children]

    @property
    def items(self) -> list[Span]:
        """The arguments of a call, or the items of a list in braces. Empty for any other node."""
        brackets = self["arguments"] if self.kind == "call_expression" else self
        is_list = brackets.kind in ("argument_list", "initializer_list")
        return self.code.items(brackets.start, brackets.end - 1) if is_list else []

    @property
    def arguments(self) -> list[Node | None]:
        """Each of `items`, parsed. None stands for one that does not parse."""
        return [parse_expression(self.code, *item) for item in self.items]

    def field(self, name: str) -> Node | None:
        """The child in a field of the grammar, such as `function` or `left`."""
        child = self._tree.field(name)
        return Node(self.code, child, self._places) if child else None

    def __getitem__(self, name: str) -> Node:
        """A field that the grammar guarantees."""
        child = self._tree.field(name)
        assert child, f"{self.kind} has no {name}"
        return Node(self.code, child, self._places)

    def captures(self, query: str) -> dict[str, Node] | None:
        """The captures of the query's first match at this very node."""
        return next(self.all_captures(query), None)

    def all_captures(self, query: str) -> Iterator[dict[str, Node]]:
        """Like `captures`, for each match."""
        for captured in self._tree.matches(query):
            yield {name: Node(self.code, tree, self._places) for name, tree in captured.items()}


@cache
def _cursor(query: str) -> tree_sitter.QueryCursor:
    try:
        cursor = tree_sitter.QueryCursor(tree_sitter.Query(grammar(), query))
    except tree_sitter.QueryError as fault:
        raise Failure(f"its query is not valid: {' '.join(str(fault).split())}") from None
    cursor.set_max_start_depth(0)
    return cursor


@lru_cache(2048)
def _parse(text: str, first: int, last: int) -> _Tree | None:
    root = parser().parse(text.encode()).root_node
    node = None if root.has_error else root.named_descendant_for_byte_range(first, last)
    return _Tree(node) if node and node.byte_range == (first, last) else None


def parse_expression(code: Code, start: int, end: int) -> Node | None:
    """Parses the expression at these offsets, or returns None. `Node.arguments` parses a call's arguments on demand.

    Argument lists and braces are emptied before parsing. So each byte is parsed about once however deeply calls nest,
    an argument that does not parse spoils nothing else, and calls that differ only in their arguments share one tree.
    """
    parsed = code.expressions
    if (key := (start, end)) not in parsed:
        parsed[key] = _parse_emptied(code, start, end)
    node: Node | None = parsed[key]
    return node


def _parse_emptied(code: Code, start: int, end: int) -> Node | None:
    text, kept, at, shifts = code.text, "x=", start, [start - 2]
    cuts: list[int] = []
    while found := _OPENER.search(text, at + 1, end):
        last = code.before(at := found.start())
        if text[at] == "(" and text[at - 1] != ">" and text[last] not in WORD_CHARACTERS:
            continue  # It groups or casts.
        if not 0 < (closing := code.closing(at)) < end:
            break
        operand = "0" if text.endswith(("sizeof", "decltype", "alignof"), 0, last + 1) else ""
        kept += text[start : at + 1] + operand
        cuts.append(len(kept))
        shifts.append(closing - len(kept))
        start = at = closing
    kept += text[start:end]
    tree = _parse(kept + ";", 2, len(kept))
    return Node(code, tree, (cuts, shifts)) if tree else None


def parse_in_full(code: Code, start: int, end: int) -> Node | None:
    """An expression with its arguments, braces and literals, for a query that looks into those."""
    masked, written = code.text[start:end], code.spelling(start, end)
    pieces = (
        re.sub(r"[^ -~]", "_", written[slice(*piece.span())]) if piece[0][0] == '"' else piece[0]
        for piece in re.finditer(r'"[^"]*"|[^"]+', masked)
    )
    text = "x=" + "".join(pieces)
    tree = _parse(text + ";", 2, len(text))
    return Node(code, tree, ([], [start - 2])) if tree else None


def parse_signature(code: Code, start: int, end: int) -> Node | None:
    """From a function's name to the end of its parameters."""
    tree = _parse(f"T {code.text[start:end]}{{}}", 2, 2 + end - start)
    return Node(code, tree, ([], [start - 2])) if tree else None


def chain_start(code: Code, name_start: int) -> int:
    """The start of the chain of calls, members and subscripts that leads up to a name; -1 if it is unclear.

    Cutting the chain out before parsing also keeps tree-sitter from reading `i < t.cast<T>()` as a template.
    """
    known, passed = code.chain_starts, []
    start = code.name_start(name_start + len(code.word_at(name_start)) - 1)
    while start >= 0 and start not in known:
        passed.append(start)
        last = code.before(start)
        if code.text[last] == "e" and code.word_ending_at(last) == "template":
            last = code.before(last - 7)
        if code.text[last] == ">" and code.text[last - 1] == "-":
            last -= 1
        elif code.text[last] != ".":
            break
        start = _operand_start(code, code.before(last))
    start = known.get(start, max(start, -1))
    for link in passed:
        known[link] = start
    return start


def _operand_start(code: Code, last: int) -> int:
    """The start of a name or a parenthesis, with any calls and subscripts after it."""
    text = code.text
    if text[last] in "+-" and text[last - 1] == text[last]:
        last = code.before(last - 1)
    while text[last] in ")]}":
        opening = code.opening(last)
        scope = code.source.derived(Outline).by_start.get(opening) if text[last] == "}" else None
        if scope and scope.kind is Kind.LAMBDA:
            return scope.name_start
        previous = code.before(opening)
        is_callee = opening >= 0 and _is_callee(code, previous, opening)
        if not is_callee:
            return opening if text[last] == ")" and is_callee is not None else -1
        last = previous
    return code.name_start(last)


def _is_callee(code: Code, last: int, bracket: int) -> bool | None:
    """Whether the bracket continues the expression that ends at `last`. None if that is unclear."""
    character = code.text[last]
    if character in WORD_CHARACTERS:
        return code.word_ending_at(last) not in _BEFORE_AN_EXPRESSION
    if character == ")":
        opening = code.opening(last)
        word = code.word_before(opening)
        if word in CONTROL or code.text[bracket] != "(" or not _groups_or_casts(code, opening):
            return word not in CONTROL
        is_cast = _is_c_style_cast(code, opening, last)
        return None if is_cast is None else not is_cast
    if character == ">":
        opening = code.opening(last)
        is_comparison = code.text[opening - 1].isspace() and code.text[last - 1].isspace() and bracket > last + 1
        return opening > 0 and not is_comparison and bool(code.word_before(opening))
    if character == "}":
        scope = code.source.derived(Outline).by_start.get(code.opening(last))
        return scope is not None and scope.kind in (Kind.LAMBDA, Kind.LIST) and bracket == last + 1
    return character == "]"


def _groups_or_casts(code: Code, opening: int) -> bool:
    """Whether the parenthesis at `opening` does not start an argument list."""
    last = code.before(opening)
    return last < 0 or _is_callee(code, last, opening) is not True


def _is_c_style_cast(code: Code, opening: int, closing: int) -> bool | None:
    """`(a)(b)` is a cast if `a` is a type, and a call if it is a value. None if that is not known."""
    inside = code.compact(opening + 1, closing)
    if _SURELY_A_TYPE.fullmatch(inside):
        return True
    if not _NAME.fullmatch(inside):
        return False
    declarations = code.source.derived(Declarations)
    if local := declarations.local(inside, opening):
        return local.role == "alias"
    owner = declarations.outline.at(opening).placeholders.get(inside)
    return True if owner and owner.kind is not Kind.EMBEDDED else None
