"""A file's syntax tree. Each statement goes to libcst only when a rule looks at it, and without its blocks."""

from __future__ import annotations

import gc
import io
import os
import re
import symtable
import tokenize
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from itertools import count
from typing import Any
from weakref import WeakValueDictionary

import libcst

from codemods.engine.failure import Refusal
from codemods.engine.findings import Finding, error
from codemods.engine.memo import lazy
from codemods.engine.search import WORD_CHARACTERS, WordFinder
from codemods.engine.source import BYTES, LINE_END, Source
from codemods.python.calls import Call, call_of
from codemods.python.layout import Layout, Span
from codemods.python.nodes import Node
from codemods.python.outline import IMPORT, masked
from codemods.python.placing import Placer
from codemods.python.scopes import Scopes

_UNREADABLE = "this Python file does not parse, so it was not migrated: correct it and run again"
_NOT_REPRODUCED = "libcst loses some spacing here, so the file was not migrated: reformat this line and run again"
_LETTERS = (WORD_CHARACTERS - {"$"}).union(map(chr, range(0x80, 0x100)))
_BYTES_CHECKED_AT_ONCE = 100_000
_STATEMENTS_WORTH_COLLECTING = 5000


class Tree:
    root: Node

    def __init__(self, source: Source, encoding: str) -> None:
        self.source = source
        self.encoding = encoding
        self.layout = Layout(source)
        self.parses = count(1)

    @lazy
    def scopes(self) -> Scopes:
        return Scopes(self)

    @lazy
    def import_spans(self) -> list[Span]:
        """From each `import` keyword to the end of its names."""
        return [Span(*found.span()) for found in re.finditer(IMPORT, self.source.derived(masked))]

    def at(self, offset: int) -> Node:
        """The innermost node there. For the `b` of `a.b`, the whole attribute."""
        node = self.root
        while inner := node.child_at(offset):
            node = inner
        return node.parent if node.is_field("attr", "Attribute") else node

    def offsets(self, word: str, within: Node | None = None) -> list[int]:
        """Where the word stands in code."""
        return self._words.offsets(word, within.outer_start, within.outer_end) if within else self._words.offsets(word)

    def named(self, word: str, within: Node | None = None) -> Iterator[Node]:
        """Each name that is this word, and each attribute that ends in it."""
        return (node for node in map(self.at, self.offsets(word, within)) if node.word == word)

    def calls(self, word: str, within: Node | None = None) -> Iterator[Call]:
        """Each call of a function or method that is named by this word."""
        return filter(None, map(call_of, self.named(word, within)))

    @lazy
    def _words(self) -> WordFinder:
        return WordFinder(self.source.derived(masked), _LETTERS)

    def decoded(self, text: str) -> str:
        return text if text.isascii() else text.encode(BYTES).decode(self.encoding)


class Block(Node):
    """The module, or an indented block."""

    def __init__(self, tree: Tree, cst: libcst.CSTNode, parent: Node | None, span: Span) -> None:
        super().__init__(tree, {}, cst, parent, span.start)
        self.end = self.outer_end = span.end
        self._statements = WeakValueDictionary[Span, Node]()
        """Those that nothing refers to may be collected, so a large file is never in memory whole."""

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
            starts.append((len(text), line.start - is_case))
            text += " " * is_case + tree.source.text[line.start : line.end] + ("\n  pass\n" if block else "\n")
            blocks += [block] if block else []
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
    try:
        encoding = tokenize.detect_encoding(io.BytesIO(source.text.encode(BYTES)).readline)[0]
        tree = Tree(source, encoding.removesuffix("-sig"))
        root = tree.root = Block(tree, libcst.Module([]), None, Span(0, len(source.text)))
        if tree.layout.is_plain and _is_valid(root):
            return tree
        # libcst has the last word, since it also knows syntax that is newer than the Python that runs it.
        start = 3 if encoding == "utf-8-sig" else 0
        module = libcst.parse_module(tree.decoded(source.text[start:]))
        placer = Placer(tree, module, source.text[start:], [(0, start)])
        tree.root = placer.place(module, None)
    except libcst.ParserSyntaxError as fault:
        line_starts = [0, *(end.end() for end in LINE_END.finditer(source.text))]
        return error(line_starts[min(fault.raw_line, len(line_starts)) - 1], _UNREADABLE)
    except (SyntaxError, UnicodeError, RecursionError, libcst.CSTValidationError) as fault:
        return error(0, _UNREADABLE, str(fault))
    return tree if placer.drift is None else error(placer.drift, _NOT_REPRODUCED)


def _is_valid(module: Block) -> bool:
    """Asks Python's own parser, by the way that builds the least. It gets the file in parts, to bound its memory."""
    tree, text = module.tree, module.source.text
    cuts = [3 if text.startswith("\xef\xbb\xbf") else 0]
    for span in module.spans:
        cuts += [span.start] if span.start - cuts[-1] > _BYTES_CHECKED_AT_ONCE else []
    try:
        with warnings.catch_warnings(action="ignore"):
            for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True):
                symtable.symtable(tree.decoded(text[start:end]), "", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
