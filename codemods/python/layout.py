"""Finds a block's statements by indentation and brackets, so that each can be parsed by itself."""

import re
from typing import NamedTuple

from codemods.engine.project import Source
from codemods.engine.text import BOM
from codemods.python.outline import NOT_CODE

_ONE_BRACKET = str.maketrans("[{]}\r", "(())\n")
_CONTINUES = re.compile(r"(?:elif|else|except|finally)(?![\w\x80-\xff])")
_FIRST_LINE = re.compile(r"\n([ \t]*)(?=\S)", re.ASCII)
_MATCH = re.compile(r"match(?![\w\x80-\xff])")


class Span(NamedTuple):
    start: int
    end: int


class Clause(NamedTuple):
    """A logical line, with the block that it opens."""

    line: Span
    block: Span | None
    is_case: bool = False


class Layout:
    def __init__(self, source: Source) -> None:
        text = source.text
        if text.startswith(BOM):
            text = text.replace(BOM, "\n" * len(BOM), 1)
        shape = re.sub(NOT_CODE, lambda found: (" " if found[0][0] in "#\\" else "_") * len(found[0]), text)
        # One more line break in front, so that every line follows one. It shifts this text's offsets by one.
        self._shape = f"\n{shape.translate(_ONE_BRACKET)}\n"
        has_odd_indent = "\f" in shape and re.search(r"\f[ \t]*\S", shape)
        has_odd_indent = has_odd_indent or re.search(r"\n[ \t]*+\\\n", "\n" + text.replace("\r", "\n"))
        is_closed = self._shape.count("(") == self._shape.count(")")
        self.is_plain = is_closed and not ('"' in shape or "'" in shape or has_odd_indent)
        """Whether the statements can be told apart in this way."""

    def statements(self, block: Span) -> list[Span]:
        """The block's statements. Each starts at its first word, and runs up to the line of the next."""
        found: list[Span] = []
        is_decorated = False
        for line in self._lines(block):
            if found and (is_decorated or _CONTINUES.match(self._shape, line.start + 1)):
                found[-1] = Span(found[-1].start, line.end)
            else:
                found.append(line)
            is_decorated = self._shape[line.start + 1] == "@"
        return found

    def clauses(self, statement: Span) -> list[Clause]:
        shape = self._shape
        lines = self._lines(Span(shape.rindex("\n", 0, statement.start + 1), statement.end))
        first, *others = map(self._clause, lines)
        if first.block and _MATCH.match(shape, statement.start + 1):
            cases = (self._clause(line)._replace(is_case=True) for line in self._lines(first.block))
            return [Clause(first.line, None), *cases]
        return [first, *others]

    def _lines(self, block: Span) -> list[Span]:
        """The logical lines that are indented as the first is, each with all that is nested under it."""
        shape, starts = self._shape, list[int]()
        first = _FIRST_LINE.search(shape, block.start, block.end + 1)
        if not first:
            return []
        depth, counted = 0, block.start
        for line in re.compile(rf"\n{first[1]}(?=\S)", re.ASCII).finditer(shape, counted, block.end + 1):
            depth += shape.count("(", counted, line.start()) - shape.count(")", counted, line.start())
            counted = line.start()
            if not depth:
                starts.append(line.start())
        indent = len(first[1])
        return [Span(start + indent, end) for start, end in zip(starts, [*starts[1:], block.end], strict=False)]

    def _clause(self, line: Span) -> Clause:
        shape, start = self._shape, line.start + 1
        depth, end = 0, start
        while depth or end == start:
            counted, end = end, shape.index("\n", end + 1)
            depth += shape.count("(", counted, end) - shape.count(")", counted, end)
        last = line.start + len(shape[start:end].rstrip(" \t\f"))
        return Clause(Span(line.start, last), Span(last, line.end) if shape[last] == ":" else None)
