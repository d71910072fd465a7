"""Parses a file with libcst, and places each node at its byte offsets."""

from __future__ import annotations

import gc
import io
import tokenize
from collections.abc import Iterator
from contextlib import contextmanager

import libcst
from libcst._nodes.internal import CodegenState

from codemods.engine.findings import Finding, error
from codemods.engine.memo import lazy
from codemods.engine.source import BYTES, LINE_END, Source
from codemods.python.calls import Call
from codemods.python.nodes import Node
from codemods.python.scopes import Scopes

_UNREADABLE = "this Python file does not parse, so it was not migrated: correct it and run again"
_NOT_REPRODUCED = "libcst loses some spacing here, so the file was not migrated: reformat this line and run again"


class Tree:
    def __init__(self, source: Source, module: libcst.Module) -> None:
        self.source = source
        self.module = module
        self.nodes: dict[object, Node] = {}

    @property
    def root(self) -> Node:
        return self.nodes[self.module]

    @lazy
    def scopes(self) -> Scopes:
        with _collector_paused():
            return Scopes(self)

    @lazy
    def calls(self) -> list[Call]:
        return [Call(node) for node in self.nodes.values() if node.kind == "Call"]

    def at(self, offset: int) -> Node:
        """The innermost node there. For the `b` of `a.b`, the whole attribute."""
        node = self.root
        while inner := next((each for each in node.children if each.outer_start <= offset < each.outer_end), None):
            node = inner
        return node.parent if node.is_field("attr", "Attribute") else node


def parse(source: Source) -> Tree | Finding:
    data = source.text.encode(BYTES)
    try:
        encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
        with _collector_paused():
            tree = Tree(source, libcst.parse_module(data.decode(encoding)))
            placer = _Placer(tree, encoding)
            tree.module._codegen(placer)
    except libcst.ParserSyntaxError as fault:
        line_starts = [0, *(end.end() for end in LINE_END.finditer(source.text))]
        return error(line_starts[min(fault.raw_line, len(line_starts)) - 1], _UNREADABLE)
    except (SyntaxError, UnicodeError, RecursionError, libcst.CSTValidationError) as fault:
        return error(0, _UNREADABLE, str(fault))
    return tree if placer.drift is None else error(placer.drift, _NOT_REPRODUCED)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A tree is many small objects that all stay alive. Scanning them as they are made is a fifth of a run."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class _Placer(CodegenState):
    """Follows libcst's printer through the file.

    One such pass gives ranges and parents several times faster than libcst's providers do, and in any encoding.
    """

    def __init__(self, tree: Tree, encoding: str) -> None:
        super().__init__(tree.module.default_indent, tree.module.default_newline)
        self._tree = tree
        self._text = tree.source.text
        self._encoding = encoding.removesuffix("-sig")
        self._offset = 3 if encoding == "utf-8-sig" else 0
        self._open: Node | None = None
        self.drift: int | None = None
        """Where the printed text first differs from the file."""

    def add_indent_tokens(self) -> None:
        self.add_token("".join(self.indent_tokens))

    def add_token(self, value: str) -> None:
        token = value if value.isascii() else value.encode(self._encoding).decode(BYTES)
        if self._text.startswith(token, self._offset):
            self._offset += len(token)
        elif dropped := self._dropped_before(token):
            self._offset += dropped + len(token)
        elif self.drift is None and self._text[self._offset :].strip():
            self.drift = self._offset

    def _dropped_before(self, token: str) -> int:
        """libcst forgets a few spaces and form feeds, as in `except E :`."""
        end = self._offset
        while self._text[end : end + 1] in (" ", "\t", "\f"):
            end += 1
            if self._text.startswith(token, end):
                return end - self._offset
        return 0

    def before_codegen(self, node: libcst.CSTNode) -> None:
        if type(node) is not libcst.SimpleWhitespace:
            placed = self._tree.nodes[node] = Node(self._tree, node, self._open, self._offset)
            if self._open:
                self._open.children.append(placed)
            self._open = placed

    def after_codegen(self, node: libcst.CSTNode) -> None:
        if self._open and self._open.cst is node:
            self._open.outer_end = self._offset
            if self._open.end < 0:
                self._open.end = self._offset
            self._open = self._open.parent

    @contextmanager
    def record_syntactic_position(
        self, node: libcst.CSTNode, *, start_node: libcst.CSTNode | None = None, end_node: libcst.CSTNode | None = None
    ) -> Iterator[None]:
        placed = self._tree.nodes[node]
        placed.start = self._offset
        yield
        placed.end = self._offset
