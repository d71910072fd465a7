"""What a rule can match in TableGen."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Set
from itertools import pairwise
from typing import NamedTuple

from codemods.engine.edits import Edit
from codemods.engine.language import Language
from codemods.engine.project import Project, Source
from codemods.tablegen.library import Library, record_around, records_in, statements, tokens
from codemods.tablegen.records import Record
from codemods.tablegen.syntax import Assignment, Block, Statement

_TAKE_VALUES = ("let", "in", "ins", "outs")


class Records:
    """Each `def` that derives from a class."""

    languages = (Language.TABLEGEN,)

    def __init__(self, class_name: str, trigger: str = "") -> None:
        """Only files that hold the text `trigger` are read."""
        self._class_name = class_name
        self._trigger = trigger

    def matches(self, source: Source) -> list[Record]:
        if not source.holds(self._trigger):
            return []
        return [record for record in records_in(source) if self._class_name in record.ancestors]


class Name(NamedTuple):
    """An identifier at one place in a TableGen file."""

    source: Source
    text: str
    start: int
    is_field: bool
    """Whether it follows `let` or a dot."""

    @property
    def is_projects_own(self) -> bool:
        """Whether the project declares a class or a record of this name, or this file a parameter or field."""
        is_local = self.text in self.source.derived(_declared_words)
        return is_local or self.source.project.derived(Library).is_declared(self.text, self.source)

    @property
    def is_being_defined(self) -> bool:
        """Whether it follows `class`, `def` or the like."""
        texts, starts = self.source.derived(tokens)
        return texts[bisect_left(starts, self.start) - 1] in ("class", "multiclass", "def", "defvar")

    def is_field_of(self, class_name: str) -> bool:
        """Whether this is a field of that class: set by a `let` in a subclass, or read from a value of it."""
        texts, starts = self.source.derived(tokens)
        index = bisect_left(starts, self.start)
        if texts[index - 1] == "let":
            owner = record_around(self.source, self.start)
        else:
            holder, library = texts[index - 2], self.source.project.derived(Library)
            types = [texts[at - 1] for at in range(index - 2) if texts[at] == holder and texts[at - 1].isidentifier()]
            template = library.template(types[-1], self.source) if types else None
            named = template.example if template else library.value(holder, self.source)
            owner = named if isinstance(named, Record) else None
        declared_in = owner.declared_in(self.text) if owner else None
        is_generated = owner is not None and "AttrOrTypeDef" in owner.ancestors and class_name == "TypeConstraint"
        is_own = declared_in is not None and declared_in.path in self.source.project.files
        return owner is not None and class_name in owner.ancestors and not is_generated and not is_own

    def rename(self, text: str) -> Edit:
        """Replaces the identifier."""
        return Edit(self.start, self.start + len(self.text), text)


def _declared_words(source: Source) -> set[str]:
    """The identifiers that follow a type or a keyword, and so are declared in this file."""
    pairs = pairwise(source.derived(tokens).texts)
    return {token for before, token in pairs if before == ">" or (before.isidentifier() and before not in _TAKE_VALUES)}


class Names:
    """Each identifier that is among the words that a function gives, for the project or for the file."""

    languages = (Language.TABLEGEN,)

    def __init__(
        self, among: Callable[[Project], Set[str]] | None = None, among_file: Callable[[Source], Set[str]] | None = None
    ) -> None:
        self._vocabulary = among
        self._of_file = among_file

    def matches(self, source: Source) -> Iterator[Name]:
        present = source.words & source.project.derived(self._vocabulary) if self._vocabulary else set()
        if present := present | (self._of_file(source) if self._of_file else set()):
            texts, starts = source.derived(tokens)
            for index, token in enumerate(texts):
                if token in present:
                    yield Name(source, token, starts[index], texts[index - 1] in ("let", "."))


class Let(NamedTuple):
    """One `let` of a field. `owner` is the definition or the `let ... in` block that has it."""

    source: Source
    assignment: Assignment
    owner: Statement

    @property
    def record(self) -> Record | None:
        """The record whose body has this `let`."""
        return record_around(self.source, self.assignment.start)

    @property
    def value(self) -> str:
        """The value as it is written, quotes included. `record.text(field)` gives it evaluated."""
        return self.source.text[self.assignment.start : self.assignment.end].partition("=")[2].rstrip("; ").strip()

    def set_to(self, value: str) -> Edit:
        """Replaces the value with this TableGen source."""
        start, end = self.assignment.start, self.assignment.end
        semicolon = "" if isinstance(self.owner, Block) else ";"
        return Edit(self.source.text.index("=", start) + 1, end, f" {value}{semicolon}")

    def replaced_by(self, field: str, value: str) -> Edit:
        """Replaces a `let` in a body with that of another field."""
        return Edit(self.assignment.start, self.assignment.end, f"let {field} = {value};")

    def removal(self) -> Edit:
        """Deletes the `let`, in a body or in front of one."""
        start, end = self.assignment.start, self.assignment.end
        if isinstance(self.owner, Block):
            texts, starts = self.source.derived(tokens)
            before, after = bisect_left(starts, start) - 1, bisect_left(starts, end)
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

    def triggers(self) -> Collection[str]:
        return [self._field]

    def matches(self, source: Source) -> Iterable[Let]:
        return self._within(source.derived(statements), source) if source.holds(self._field) else ()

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
    """Adds a line at the end of a record's body, and gives it a body if it has none."""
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


def append_code(record: Record, field: str, lines: list[str]) -> Edit | None:
    """Adds lines to a code field. None if the record inherits the field, as a new value would hide that one."""
    source = record.source
    own = [item for item in record.definition.body if isinstance(item, Assignment) and item.name == field]
    indentation = source.indentation(own[-1].start) if own else source.indentation(record.definition.start) + "  "
    block = "".join(f"{source.newline}{indentation}  {line}" for line in lines) + source.newline + indentation
    if not own:
        if record.text(field):
            return None
        # The edit covers the closing brace. A second addition then overlaps it, and waits for the next round.
        start, end, text, _ = append_to_body(record, f"let {field} = [{{{block}}}];")
        return Edit(start, record.definition.end, text + source.text[end : record.definition.end])
    value = source.text[: own[-1].end - 1].rstrip()
    if not value.endswith("}]"):
        return Edit(len(value), len(value), f" # [{{{block}}}]")
    return Edit(len(value[:-2].rstrip(" \t\r\n")), len(value) - 2, block)
