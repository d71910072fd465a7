"""What a rule can match in TableGen."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codemods.engine.edits import Edit
from codemods.engine.source import Language, Source
from codemods.tablegen.library import records, statements, tokens
from codemods.tablegen.records import Record
from codemods.tablegen.syntax import Assignment, Block, Statement


class Records:
    """Each `def` that derives from a class."""

    languages = (Language.TABLEGEN,)

    def __init__(self, class_name: str, trigger: str = "") -> None:
        """Only files that hold the text `trigger` are read."""
        self._class_name = class_name
        self._trigger = trigger

    def matches(self, source: Source) -> list[Record]:
        if self._trigger not in source.text:
            return []
        return [record for record in records(source) if self._class_name in record.ancestors]


class Let(NamedTuple):
    source: Source
    assignment: Assignment
    owner: Statement

    def set_to(self, value: str) -> Edit:
        start, end = self.assignment.start, self.assignment.end
        semicolon = "" if isinstance(self.owner, Block) else ";"
        return Edit(self.source.text.index("=", start) + 1, end, f" {value}{semicolon}")

    def removal(self) -> Edit:
        start, end = self.assignment.start, self.assignment.end
        if isinstance(self.owner, Block):
            texts, starts = self.source.derived(tokens)
            before = starts.index(start) - 1
            after = next(index for index in range(before, len(starts)) if starts[index] >= end)
            if texts[after] == ",":
                return Edit(start, starts[after + 1], "")
            if texts[before] == ",":
                return Edit(starts[before], end, "")
            if texts[after + 1] == "{":  # A block needs a header.
                return Edit(starts[before], starts[after] + len("in"), "if true then")
            start, end = starts[before], starts[after] + len("in")
        return Edit(*self.source.whole_lines(start, end), "")


class Lets:
    """Each `let` of a field, in a body or in front of one."""

    languages = (Language.TABLEGEN,)

    def __init__(self, field: str) -> None:
        self._field = field

    def matches(self, source: Source) -> Iterable[Let]:
        return self._within(source.derived(statements), source) if self._field in source.text else ()

    def _within(self, body: Iterable[Statement], source: Source) -> Iterator[Let]:
        for owner in body:
            if isinstance(owner, Assignment):
                continue
            inner = (*owner.bindings, *owner.body, *owner.otherwise) if isinstance(owner, Block) else owner.body
            for item in inner:
                if isinstance(item, Assignment) and item.kind == "let" and item.name == self._field:
                    yield Let(source, item, owner)
            yield from self._within(inner, source)


def append_to_body(record: Record, line: str) -> Edit:
    source, last = record.source, record.definition.end - 1
    newline, outer = source.newline, source.indentation(record.definition.start)
    if source.text[last] == ";":
        return Edit(last, last + 1, f" {{{newline}{outer}  {line}{newline}{outer}}}")
    line_start = source.line_start(last)
    if source.text[line_start:last].strip():
        return Edit(last, last, f"{line} " if source.text[last - 1] == " " else f" {line} ")
    siblings = [item for item in record.definition.body if isinstance(item, Assignment)]
    indentation = source.indentation(siblings[-1].start) if siblings else outer + "  "
    return Edit(line_start, line_start, indentation + line + newline)
