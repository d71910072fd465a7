"""Gives each of libcst's nodes its parent and its byte offsets in the file."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import Any

import libcst
from libcst._nodes.internal import CodegenState

from codemods.engine.text import BYTES
from codemods.python.nodes import Node, Tree

_SPACING = (
    libcst.SimpleWhitespace,
    libcst.ParenthesizedWhitespace,
    libcst.TrailingWhitespace,
    libcst.EmptyLine,
    libcst.Newline,
)


class Placer(CodegenState):
    """Follows libcst's printer through the text that was parsed.

    One such pass gives ranges and parents several times faster than libcst's providers do, and in any encoding.
    """

    def __init__(
        self,
        tree: Tree,
        module: libcst.Module,
        text: str,
        starts: Sequence[tuple[int, int]],
        make_block: Callable[[libcst.CSTNode, Node | None], Node] | None = None,
    ) -> None:
        """
        `starts`: where each part of the text starts, in the text and in the file.
        `make_block`: gives the node for an indented block, if those of the text are only stand-ins.
        """
        super().__init__(module.default_indent, module.default_newline)
        self._tree = tree
        self._text = text
        self._starts = starts
        self._make_block = make_block
        self._nodes: dict[object, Node] = {}
        self._offset = 0
        self._open: Node | None = None
        self._stand_in: libcst.CSTNode | None = None
        self.drift: int | None = None
        """Where in the file the printed text first differs."""

    def place(self, node: libcst.CSTNode, parent: Node | None) -> Node:
        node._codegen(self)
        placed = self._nodes[node]
        placed.parent = parent or placed
        return placed

    @property
    def _place(self) -> int:
        in_text, in_file = self._starts[bisect_right(self._starts, (self._offset + 1,)) - 1]
        return in_file + self._offset - in_text

    def add_indent_tokens(self) -> None:
        self.add_token("".join(self.indent_tokens))

    def add_token(self, value: str) -> None:
        token = value if value.isascii() else value.encode(self._tree.encoding).decode(BYTES)
        if self._text.startswith(token, self._offset):
            self._offset += len(token)
        elif dropped := self._dropped_before(token):
            self._offset += dropped + len(token)
        elif self.drift is None and self._text[self._offset :].strip():
            self.drift = self._place

    def _dropped_before(self, token: str) -> int:
        """libcst forgets a few spaces and form feeds, as in `except E :`."""
        end = self._offset
        while self._text[end : end + 1] in (" ", "\t", "\f"):
            end += 1
            if self._text.startswith(token, end):
                return end - self._offset
        return 0

    def before_codegen(self, node: libcst.CSTNode) -> None:
        if type(node) in _SPACING or self._stand_in:
            return
        parent = self._open
        if self._make_block and type(node) is libcst.IndentedBlock:
            placed, self._stand_in = self._make_block(node, parent), node
        else:
            placed = self._open = Node(self._tree, self._nodes, node, parent, self._place)
        self._nodes[node] = placed
        if parent:
            parent.children.append(placed)

    def after_codegen(self, node: libcst.CSTNode) -> None:
        placed = self._open
        if node is self._stand_in:
            self._stand_in = None
        elif placed and placed.cst is node:
            placed.outer_end = self._place
            if placed.end < 0:
                placed.end = placed.outer_end
            self._open = placed.parent

    def record_syntactic_position(self, node: libcst.CSTNode, **_: Any) -> Any:
        """libcst prints the open node, less its parentheses and spacing, inside this context."""
        return self

    def __enter__(self) -> None:
        if self._open and not self._stand_in:
            self._open.start = self._place

    def __exit__(self, *_: object) -> None:
        if self._open and not self._stand_in:
            self._open.end = self._place
