"""The text that a string expression builds, and the way back from that text to the file."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from codemods.engine.edits import Edit, Fix
from codemods.engine.findings import Finding
from codemods.engine.limitations import Limitation
from codemods.python.calls import call_of
from codemods.python.nodes import Node
from codemods.python.values import copies_of, values_of

HOLE = "_hole_"
"""Stands for a part that is known only at run time. It reads as an identifier."""

STRINGS = ("SimpleString", "FormattedStringText")
"""The kinds of node that hold the text of a string."""

_OPENING = r"""(\w*)("{3}|'{3}|.)"""
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", '"': '"', "'": "'", "\n": "", "\r\n": ""}
_FIELDS = {"format": r"\{[^{}]*\}", "%": r"%(?:\(\w+\))?[-+ #0-9.]*[a-zA-Z]"}
_UNWRITABLE = (
    "this string's quotes or run-time parts are in the way of a change: see if it is needed, and make it by hand"
)


class Piece(NamedTuple):
    """Some text, and the bytes of the file that give it."""

    text: str
    start: int
    end: int
    literal: Node | None = None
    doubled: str = ""
    """The characters that are written twice in that literal."""
    is_verbatim: bool = False
    """Whether each character is one byte of the file."""


class Text:
    """The text that a string expression builds, with a map from its offsets back to the file's."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self._pieces = [piece for piece in pieces if piece.text]
        self._starts = [0, *accumulate(len(piece.text) for piece in self._pieces)]
        self.text = "".join(piece.text for piece in self._pieces)

    def _character(self, index: int) -> Piece:
        number = bisect_right(self._starts, index) - 1
        piece = self._pieces[number]
        start = piece.start + index - self._starts[number]
        return piece._replace(start=start, end=start + 1) if piece.is_verbatim else piece

    def _characters(self, start: int, end: int) -> list[Piece]:
        return [self._character(index) for index in range(max(start, 0), min(end, len(self.text)))]

    @property
    def literals(self) -> set[Node]:
        """The string literals that contribute to the text."""
        return {piece.literal for piece in self._pieces if piece.literal}

    def is_near_hole(self, edit: Edit) -> bool:
        """Whether the lines that the edit touches have a part that is not known."""
        start, end = self.text.rfind("\n", 0, edit.start) + 1, self.text.find("\n", edit.end)
        return HOLE in self.text[start : None if end < 0 else end]

    def place(self, result: Fix | Finding) -> Fix | Finding:
        """Moves a fix or finding for the text to the file."""
        if isinstance(result, Finding):
            return result._replace(offset=self._character(min(result.offset, len(self.text) - 1)).start)
        edits = [self._edit(edit) for edit in result.edits]
        unsafe = result.unsafe and self.place(result.unsafe)
        if all(edits):
            return Fix(*filter(None, edits), unsafe=unsafe if isinstance(unsafe, Finding) else None)
        first = result.edits[0]
        old, new = self.text[first.start : first.end], first.text
        detail = f"`{old}` becomes `{new}`".replace(HOLE, "...")
        return self.place(Limitation("warning" if HOLE in old + new else "error", first.start, _UNWRITABLE, detail))

    def _edit(self, edit: Edit) -> Edit | None:
        covered = self._characters(edit.start, edit.end)
        beside = [piece for piece in self._characters(edit.start - 1, edit.start + 1) if piece.literal]
        first = (covered or beside or [Piece("", 0, 0)])[0]
        if not first.literal or any(piece.literal is not first.literal for piece in covered) or HOLE in edit.text:
            return None
        prefix, quote = opening_of(first.literal)
        text = "".join(character * 2 if character in first.doubled else character for character in edit.text)
        escapes = {"\\": "\\\\"} if len(quote) == 3 else {"\\": "\\\\", "\n": "\\n", "\r": "\\r", quote: "\\" + quote}
        written = text.translate(str.maketrans(escapes))
        if (written != text and "r" in prefix) or (len(quote) == 3 and quote in text):
            return None
        if covered:
            start, end = first.start, covered[-1].end
        else:
            start = end = first.end if edit.start and first == self._character(edit.start - 1) else first.start
        ends_literal = written.endswith(quote[0]) and len(quote) == 3 and end == first.literal.end - 3
        # One string may be reached from several calls, and an insertion must still be made once.
        return None if ends_literal else Edit(start, end, written, shared=start == end)


def literal_of(node: Node) -> Node:
    """The whole literal, for a node of one of the kinds in `STRINGS`."""
    return node if node.kind == "SimpleString" else node.parent


def text_of(node: Node) -> Text:
    """The text that an expression builds. Follows variables, `+`, `%`, `format`, `join`, `strip` and `dedent`."""
    return Text(_pieces(node, "", frozenset()))


def opening_of(literal: Node) -> tuple[str, str]:
    """A string literal's prefix, in lower case, and its quote."""
    found = re.compile(_OPENING).match(literal.source.text, literal.start)
    assert found
    return found[1].lower(), found[2]


def _pieces(node: Node, template: str, seen: frozenset[Node]) -> Iterator[Piece]:
    seen, is_cycle = seen | {node}, node in seen
    if node.kind == "SimpleString":
        prefix, quote = opening_of(node)
        yield from _literal_pieces(node, node.start + len(prefix + quote), node.end - len(quote), template)
    elif node.kind == "FormattedString":
        for part in node.all("parts"):
            if part.kind == "FormattedStringText":
                yield from _literal_pieces(node, part.start, part.end, "f")
            elif part.text[1:-1] == part["expression"].text and not is_cycle:
                yield from _pieces(part["expression"], "", seen)
            else:
                yield Piece(HOLE, part.start, part.end)
    elif node.kind == "Arg":
        yield Piece(f" {HOLE} ", node.start, node.end)
    elif not is_cycle and (parts := _parts(node, template)):
        for part, kind in parts:
            yield from _pieces(part, kind, seen)
    else:
        yield Piece(HOLE, node.start, node.end)


def _parts(node: Node, template: str) -> list[tuple[Node, str]]:
    """The expressions that are joined, each with the kind of template that it is used as."""
    operator = node["operator"].kind if node.kind == "BinaryOperation" else ""
    if node.kind == "ConcatenatedString" or operator == "Add":
        return [(node["left"], template), (node["right"], template)]
    if operator == "Modulo":
        return [(node["left"], "%")]
    if node.kind != "Call":
        values = values_of(node)
        return [(values[0], template)] if len(values) == 1 and values[0] is not node else []
    callee, arguments = node["func"], [each["value"] for each in node.all("args")]
    if callee.name == "textwrap.dedent":
        return [(argument, template) for argument in arguments]
    method = callee.word if callee.kind == "Attribute" else ""
    if method == "format" or (method == "strip" and not arguments):
        return [(callee["value"], "format" if method == "format" else template)]
    if method != "join" or len(arguments) != 1:
        return []
    lists = values_of(arguments[0])
    elements = lists[0].all("elements") if len(lists) == 1 else []
    joined = [part for element in elements for part in (callee["value"], element["value"])][1:]
    if len(lists) == 1 and lists[0] is not arguments[0] and lists[0].kind == "List":
        # A list in a variable may have grown since. What is appended may come in any order, or not at all.
        gap = arguments[0].parent
        calls = (call_of(use.parent) for use in copies_of(lists[0]) if use.parent.word == "append")
        joined += [gap, *(part for call in calls if call for item in call.positional for part in (item, gap))]
    return [(part, template) for part in joined]


def _literal_pieces(literal: Node, start: int, end: int, template: str) -> Iterator[Piece]:
    doubled = {"": "", "%": "%"}.get(template, "{}")
    twice = "|".join(re.escape(character * 2) for character in doubled) or "(?!)"
    escape = "(?!)" if "r" in opening_of(literal)[0] else r"\\(?:\r\n|.)"
    pattern = re.compile(rf"({twice})|({_FIELDS.get(template, '(?!)')})|({escape})|[^{{}}{doubled}\\]+|.", re.DOTALL)
    for found in pattern.finditer(literal.source.text, start, end):
        if found[2]:
            yield Piece(HOLE, *found.span())
        elif found[1] or found[3]:
            text = _ESCAPES.get(found[3][1:], found[3]) if found[3] else found[0][0]
            yield Piece(text, *found.span(), literal, doubled)
        else:
            yield Piece(found[0], *found.span(), literal, doubled, is_verbatim=True)
