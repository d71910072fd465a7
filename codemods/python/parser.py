"""Parses a file lazily: a statement goes to libcst only when a rule looks at it, and without its nested blocks."""

from __future__ import annotations

import gc
import io
import os
import symtable
import tokenize
import warnings
from bisect import bisect_right
from typing import Any
from weakref import WeakValueDictionary

import libcst

from codemods.engine.failure import Refusal
from codemods.engine.findings import Finding
from codemods.engine.limitations import Limitation
from codemods.engine.memo import lazy
from codemods.engine.project import Source
from codemods.engine.text import BOM, BYTES, LINE_END
from codemods.python.layout import Span
from codemods.python.nodes import Node, Tree
from codemods.python.placing import Placer
from codemods.python.scopes import LazyScopes

_UNREADABLE = "this Python file does not parse, so it was not migrated: correct it and run again"
_NOT_REPRODUCED = "libcst loses some spacing here, so the file was not migrated: reformat this line and run again"
_BYTES_CHECKED_AT_ONCE = 100_000
_STATEMENTS_WORTH_COLLECTING = 5000


class Block(Node):
    """The module, or an indented block."""

    def __init__(self, tree: Tree, cst: libcst.CSTNode, parent: Node | None, span: Span) -> None:
        super().__init__(tree, {}, cst, parent, span.start)
        self.end = self.outer_end = span.end
        self._statements = WeakValueDictionary[Span, Node]()
        """Statements are held weakly, so that a large file is never in memory whole."""

    @lazy
    def spans(self) -> list[Span]:
        return self.tree.layout.statements(Span(self.start, self.end))

    @property
    def children(self) -> list[Node]:
        return [self._statement(span) for span in self.spans]

    def all(self, field: str) -> list[Node]:
        return self.children if field == "body" else []

    def child_at(self, offset: int) -> Node | None:
        index = bisect_right(self.spans, (offset, self.end)) - 1
        return self._statement(self.spans[index]) if index >= 0 else None

    def _statement(self, span: Span) -> Node:
        if not (statement := self._statements.get(span)):
            if next(self.tree.parses) % _STATEMENTS_WORTH_COLLECTING == 0:
                gc.collect(0)  # The run itself collects only between files.
            statement = self._statements[span] = self._parse(span)
        return statement

    def _parse(self, span: Span) -> Node:
        tree, text, starts, blocks = self.tree, "", [], []
        for line, block, is_case in tree.layout.clauses(span):
            indent = " " if is_case else ""
            starts.append((len(text), line.start - len(indent)))
            text += indent + tree.source.text[line.start : line.end] + "\n"
            if block:
                text += "  pass\n"
                blocks.append(block)
        starts.append((len(text), span.end))
        stand_ins = iter(blocks)

        def make(cst: Any, parent: Node | None) -> Node:
            return Block(tree, cst, parent, next(stand_ins))

        try:
            module = libcst.parse_module(tree.decoded(text))
            placer = Placer(tree, module, text, starts, make)
            statement = placer.place(module.body[0], self)
            if placer.drift is None:
                return statement
            cause = _NOT_REPRODUCED
        except (libcst.ParserSyntaxError, libcst.CSTValidationError):
            cause = _UNREADABLE
        raise Refusal(f"{cause} (line {tree.source.line_number(span.start)} of {os.path.basename(tree.source.path)})")


def parse(source: Source) -> Tree | Finding:
    """The file's tree, or a finding if the file is not valid Python."""
    try:
        encoding = tokenize.detect_encoding(io.BytesIO(source.text.encode(BYTES)).readline)[0]
        tree = Tree(source, encoding.removesuffix("-sig"), LazyScopes)
        root = tree.root = Block(tree, libcst.Module([]), None, Span(0, len(source.text)))
        if tree.layout.is_plain and _is_valid(root):
            return tree
        # Fall back to parsing the whole file with libcst, which also knows syntax newer than this Python.
        start = len(BOM) if encoding == "utf-8-sig" else 0
        module = libcst.parse_module(tree.decoded(source.text[start:]))
        placer = Placer(tree, module, source.text[start:], [(0, start)])
        tree.root = placer.place(module, None)
    except libcst.ParserSyntaxError as fault:
        line_starts = [0, *(end.end() for end in LINE_END.finditer(source.text))]
        return Limitation("error", line_starts[min(fault.raw_line, len(line_starts)) - 1], _UNREADABLE)
    except (SyntaxError, UnicodeError, RecursionError, libcst.CSTValidationError) as fault:
        return Limitation("error", 0, _UNREADABLE, str(fault))
    return tree if placer.drift is None else Limitation("error", placer.drift, _NOT_REPRODUCED)


def _is_valid(module: Block) -> bool:
    """Checks the syntax with `symtable`, Python's cheapest parser. The file is passed in parts to bound the memory."""
    tree, text = module.tree, module.source.text
    cuts = [len(BOM) if text.startswith(BOM) else 0]
    for span in module.spans:
        if span.start - cuts[-1] > _BYTES_CHECKED_AT_ONCE:
            cuts.append(span.start)
    try:
        with warnings.catch_warnings(action="ignore"):
            for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True):
                symtable.symtable(tree.decoded(text[start:end]), "", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
