"""Finds a class or a record by name: in the project, then under `-I`, then among MLIR's own."""

from __future__ import annotations

import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter

from codemods.engine.language import Language
from codemods.engine.memo import lazy
from codemods.engine.project import Project, Source
from codemods.engine.search import ManyTexts, Prefixed
from codemods.preprocessor.includes import include_graph, includes_in
from codemods.tablegen.conditions import without_conditional_values
from codemods.tablegen.lexer import Tokens, tokenize
from codemods.tablegen.parser import parse
from codemods.tablegen.records import Environment, Record, Template, Thunk, declare
from codemods.tablegen.syntax import Statement
from codemods.tablegen.values import UNKNOWN, Value
from codemods.upstream import history_of

PRELUDE = os.path.join(os.path.dirname(__file__), "prelude.td")

_HEADER = r"\s+(\w+)(?=([^{;]{0,300}))"
_NAMED = [Prefixed("class", _HEADER), Prefixed("def", "(?:var|m)?" + _HEADER)]
_CLASS_NAME_FIELD = Prefixed("ClassName", r'\s*=\s*"(\w+)"')
_QUOTED_WORD = re.compile(r'"(\w+)"', re.ASCII)
_COMPUTES_NAMES = re.compile(r"def(?:m\s|[ \t]+\w*[ \t]*#)")


def tokens(source: Source) -> Tokens:
    """The file's tokens."""
    return tokenize(source.text)


def statements(source: Source) -> list[Statement]:
    """The file's syntax tree."""
    return without_conditional_values(parse(source.text), source.text)


def generated_name(record_name: str) -> str:
    """`Demo_AddOp` is `AddOp` in C++."""
    prefix, _, rest = record_name.partition("_")
    return rest if prefix and rest else prefix or record_name


class Symbols:
    """What one file declares."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.templates: dict[str, Template] = {}
        self.values: dict[str, Record | Thunk] = {}
        self.records: list[Record] = []
        """In order. Under `#ifdef`s, several may have one name."""
        self.redefined: set[str] = set()
        """The names that `#ifdef`s give more than one meaning."""
        self.seen_templates: dict[str, Template] = {}
        """A cache of the lookups that were made from this file."""
        self.seen_values: dict[str, Record | Thunk] = {}
        self._read = False

    def read(self) -> Symbols:
        """Declares the symbols, on the first call."""
        # Reading can lead back here, to a class declared earlier in the same file.
        if not self._read:
            self._read = True
            environment = Environment(self.source.project.derived(Library), self.source, {})
            has_choices = self.source.holds("#else") or self.source.holds("#ifdef")
            for name, symbol in declare(self.source.derived(statements), environment):
                if name in (self.templates if isinstance(symbol, Template) else self.values) and has_choices:
                    self.redefined.add(name)
                if isinstance(symbol, Template):
                    self.templates[name] = symbol
                elif name:
                    self.values[name] = symbol
                    if isinstance(symbol, Record):
                        self.records.append(symbol)
        return self


def records_in(source: Source) -> list[Record]:
    """The records that a file defines."""
    return source.derived(Symbols).read().records


def record_around(source: Source, offset: int) -> Record | None:
    """The record whose definition holds `offset`. Inside a class, a sample record of that class."""
    ordered = source.derived(_in_order)
    index = bisect_right(ordered, offset, key=lambda record: record.definition.start) - 1
    return ordered[index] if index >= 0 and offset < ordered[index].definition.end else None


def _in_order(source: Source) -> list[Record]:
    templates = source.derived(Symbols).read().templates.values()
    examples = (template.example for template in templates if template.definition.kind == "class")
    return sorted((*records_in(source), *examples), key=lambda record: record.definition.start)


class Library:
    """Looks up TableGen classes and records by name."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._prelude = Source(project, PRELUDE)
        self._upstream: dict[str, Source] = {}

    @lazy
    def sources(self) -> list[Source]:
        """The project's TableGen files, and those under `-I` that they include."""
        own = self._project.sources(Language.TABLEGEN)
        if not self._project.include_folders:
            return own
        includes = include_graph(self._project)
        return list(dict.fromkeys([*own, *(s for source in own for s in includes.closure(source).values())]))

    def mentioning(self, word: str) -> list[Source]:
        """The files in which the word occurs, whole or not."""
        return [self.sources[index] for index in self._texts.holding(word)]

    @lazy
    def _texts(self) -> ManyTexts:
        return ManyTexts([source.text for source in self.sources])

    @lazy
    def declaring(self) -> dict[str, list[Source]]:
        """By name, the files that may declare it. Only those are parsed."""
        index: dict[str, list[Source]] = {}
        for source in self.sources:
            for name in {name for name, _ in source.derived(_headers)}:
                index.setdefault(name, []).append(source)
        return index

    @lazy
    def _generating(self) -> dict[str, list[Source]]:
        """The files that may generate a C++ class of this name, less any suffix."""
        index: dict[str, list[Source]] = {}
        for source in self.sources:
            words = {found[1] for found in _CLASS_NAME_FIELD.finditer(source.text)}
            for name, header in source.derived(_headers):
                words.update((generated_name(name), name.replace("_", ""), *_QUOTED_WORD.findall(header)))
            for word in words:
                index.setdefault(word, []).append(source)
        return index

    @lazy
    def _computing_names(self) -> list[Source]:
        return [source for source in self.sources if _COMPUTES_NAMES.search(source.text)]

    def may_generate(self, cpp_name: str) -> list[Source]:
        """The files that may generate a C++ class of this name."""
        stem = _stem(cpp_name)
        sources = [
            *self._generating.get(cpp_name, ()),
            *self._generating.get(stem, ()),
            *self._computing_names,
        ]
        return list(dict.fromkeys(sources))

    def is_declared(self, name: str, seen_from: Source) -> bool:
        """Whether one of the project's own files declares it, and may be read together with this one."""
        own = (source for source in self.declaring.get(name, ()) if source.path in self._project.files)
        symbols = (source.derived(Symbols).read() for source in own)
        homes = {each.source.path for each in symbols if name in each.templates or name in each.values}
        if not homes or not includes_in(seen_from):  # A file with no includes may be part of any other.
            return bool(homes)
        includes = include_graph(self._project)
        roots = (seen_from, *includes.outermost_includers(seen_from))
        return any(each.path in homes for root in roots for each in includes.with_included(root))

    def template(self, name: str, seen_from: Source) -> Template | None:
        """The class or multiclass that a name means in a file."""
        seen = seen_from.derived(Symbols).seen_templates
        if name in seen:
            return seen[name]
        for symbols in self._search(name, seen_from):
            if name in symbols.templates:
                return None if name in symbols.redefined else seen.setdefault(name, symbols.templates[name])
        return None

    def value(self, name: str, seen_from: Source) -> Value:
        """The record or variable that a name means in a file."""
        seen = seen_from.derived(Symbols).seen_values
        if name not in seen:
            searched = self._search(name, seen_from, self._computing_names)
            symbols = next((each for each in searched if name in each.values), None)
            if symbols is None:
                return UNKNOWN
            seen[name] = (lambda: UNKNOWN) if name in symbols.redefined else symbols.values[name]
        found = seen[name]
        return found if isinstance(found, Record) else found()

    def _search(self, name: str, seen_from: Source, last_resort: Sequence[Source] = ()) -> Iterator[Symbols]:
        yield seen_from.derived(Symbols).read()
        is_mlirs = seen_from is self._prelude or not seen_from.path
        if not is_mlirs:
            for source in self._visible(self.declaring.get(name, []), seen_from):
                yield source.derived(Symbols).read()
        yield self._prelude.derived(Symbols).read()
        if name not in self._upstream:
            self._upstream[name] = Source(self._project, "", history_of(self._project).record_stubs(name))
        yield self._upstream[name].derived(Symbols).read()
        if not is_mlirs:
            for source in last_resort:
                yield source.derived(Symbols).read()

    def _visible(self, candidates: list[Source], seen_from: Source) -> list[Source]:
        """Of several files that declare one name, those that are compiled together with `seen_from`."""
        if len(candidates) < 2:
            return candidates
        includes = include_graph(self._project)
        for root in (seen_from, *self.sources):
            closure = includes.closure(root)
            is_together = root is seen_from or seen_from.path in closure
            if is_together and (found := [s for s in candidates if s.path in closure or s.path == root.path]):
                return found
        return []


def _headers(source: Source) -> list[tuple[str, str]]:
    return [(found[1], found[2]) for pattern in _NAMED for found in pattern.finditer(source.text)]


def sources(project: Project) -> list[Source]:
    """The project's TableGen files, and those under `-I` that they include."""
    return project.derived(Library).sources


def may_define(project: Project, name: str) -> bool:
    """Whether some file has a `def` of this name, found with no parsing."""
    return name in project.derived(Library).declaring


def records_that_may_generate(source: Source, cpp_name: str) -> list[Record]:
    """The records that mention the class name, less any suffix, or whose own name is computed."""
    by_word = source.derived(_records_by_word)
    return list(dict.fromkeys(record for word in (cpp_name, _stem(cpp_name), "") for record in by_word.get(word, ())))


def _records_by_word(source: Source) -> dict[str, list[Record]]:
    by_word: dict[str, list[Record]] = {}
    for record in records_in(source):
        name, definition = record.name, record.definition
        quoted = _QUOTED_WORD.findall(source.text, definition.start, definition.end)
        words = {name, generated_name(name), name.replace("_", ""), *quoted} if definition.name.text == name else {""}
        for word in words:
            by_word.setdefault(word, []).append(record)
    return by_word


def _stem(cpp_name: str) -> str:
    return cpp_name[:-4] if cpp_name[1:].endswith(("Type", "Attr", "Base")) else cpp_name


def sources_building_on(project: Project, name: str, kind: str) -> Iterator[Source]:
    """The files that mention the name, or a multiclass or a subclass of `kind` from a file that does, and so on."""
    seen: set[Source] = set()
    words = [name]
    for word in words:
        for source in project.derived(Library).mentioning(word):
            if source not in seen:
                seen.add(source)
                yield source
                for other, template in source.derived(Symbols).read().templates.items():
                    if template.definition.kind == "multiclass" or kind in template.example.ancestors:
                        words.append(other)


def attributes_and_types(project: Project, dialect_record: str) -> Iterator[Record]:
    """The `AttrDef` and `TypeDef` records of a dialect."""
    for source in sources_building_on(project, dialect_record, "AttrOrTypeDef"):
        yield from source.derived(_attributes_and_types).get(dialect_record, ())


def _attributes_and_types(source: Source) -> dict[str, list[Record]]:
    by_dialect: dict[str, list[Record]] = {}
    for record in records_in(source):
        for dialect in record.records("dialect") if "AttrOrTypeDef" in record.ancestors else ():
            by_dialect.setdefault(dialect.name, []).append(record)
    return by_dialect


def subclass_records(project: Project, class_name: str) -> list[Record]:
    """The records that derive from a class."""
    found: dict[Record, None] = {}
    for name in (names := [class_name]):
        for source in project.derived(Library).mentioning(name):
            for heir in source.derived(_possible_heirs).get(name, ()):
                if heir in source.derived(Symbols).read().templates and heir not in names:
                    names.append(heir)
                found |= dict.fromkeys(_records_starting_with(source, heir))
    return [record for record in found if class_name in record.ancestors]


def _possible_heirs(source: Source) -> dict[str, list[str]]:
    """For each word, the classes and records that have it in front of their body."""
    heirs: dict[str, list[str]] = {}
    for name, header in source.derived(_headers):
        for word in set(re.findall(r"\w+", header)):
            heirs.setdefault(word, []).append(name)
    return heirs


def _records_starting_with(source: Source, prefix: str) -> list[Record]:
    """The records whose names have this prefix. A `defm` or a paste writes only the start of a record's name."""
    ordered = source.derived(_by_name)
    first, stop = (bisect_left(ordered, bound, key=attrgetter("name")) for bound in (prefix, prefix + "\uffff"))
    return ordered[first:stop]


def _by_name(source: Source) -> list[Record]:
    return sorted(records_in(source), key=attrgetter("name"))
