"""Finds the classes, functions and macros of a name, and reads only the files that hold it."""

import os
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from codemods.cpp.semantics.classes import (
    Adaptor,
    Class,
    GeneratedClass,
    Member,
    PreludeClass,
    UpstreamClass,
    classes_written_in,
)
from codemods.cpp.text.declarations import Declaration, Declarations
from codemods.cpp.text.type_names import alias_names, type_names
from codemods.engine.language import Language
from codemods.engine.memo import lazy
from codemods.engine.project import Project, Source
from codemods.preprocessor.includes import include_graph
from codemods.preprocessor.units import is_translation_unit
from codemods.tablegen.embedded import pieces
from codemods.tablegen.library import Library, record_around, records_that_may_generate, subclass_records
from codemods.tablegen.ods import cpp_class
from codemods.tablegen.records import Record
from codemods.upstream import history_of

PRELUDE = os.path.join(os.path.dirname(__file__), "prelude.h")

_FOLLOWS_A_DECLARED_NAME = re.compile(r"\s*[(=;,{\[/]").match
_MEMBER_FIELDS = frozenset("builders extraClassDeclaration extraClassDefinition printer verifier".split())


def _generated(source: Source, name: str) -> list[GeneratedClass]:
    """The classes of this name that a TableGen file generates. Only the likely records are evaluated."""
    return [each for each in generated_classes(records_that_may_generate(source, name)) if each.name == name]


def _class_of(record: Record) -> GeneratedClass | None:
    return GeneratedClass(record, path) if (path := cpp_class(record)) else None


def generated_classes(records: Iterable[Record]) -> list[GeneratedClass]:
    """The C++ classes that TableGen generates for these records."""
    return [each for record in records if (each := record.derived(_class_of))]


def generated_class(record: Record) -> Class:
    """The C++ class that TableGen generates for a record."""
    return record.derived(_class_of) or GeneratedClass(record, (record.name,))


def classes_hosting(source: Source, offset: int) -> list[GeneratedClass]:
    """The generated classes that the code at this place in a TableGen file is pasted into."""
    all_pieces = source.derived(pieces)
    if all_pieces[bisect_left(all_pieces, offset, key=lambda piece: piece.parts[0][0])].field not in _MEMBER_FIELDS:
        return []
    record = record_around(source, offset)
    if record is None or record.name:
        return generated_classes([record] if record else [])
    return generated_classes(subclass_records(source.project, record.definition.name.text))


def _written(source: Source, name: str) -> list[Class]:
    offsets = source.derived(type_names).get(name)
    return list(classes_written_in(source, name, offsets)) if offsets else []


class Namesakes:
    """Classes that share their unqualified name."""

    def __init__(self, classes: Iterable[Class]) -> None:
        self.classes = list(classes)

    @lazy
    def _by_path(self) -> dict[tuple[str, ...], list[Class]]:
        by_path: dict[tuple[str, ...], list[Class]] = {}
        for each in self.classes:
            by_path.setdefault(each.path, []).append(each)
        return by_path

    @lazy
    def _by_ending(self) -> dict[tuple[str, ...], list[Class]]:
        by_ending: dict[tuple[str, ...], list[Class]] = {}
        for each in self.classes:
            for start in range(len(each.path)):
                by_ending.setdefault(each.path[start:], []).append(each)
        return by_ending

    @lazy
    def _order(self) -> dict[Class, int]:
        return {each: index for index, each in enumerate(self.classes)}

    def ending_in(self, written: tuple[str, ...]) -> list[Class]:
        """Those whose path has this ending."""
        return self.classes if len(written) == 1 else self._by_ending.get(written, [])

    def inside(self, namespaces: Iterable[tuple[str, ...]], written: tuple[str, ...]) -> list[Class]:
        """Those that the name means in any of these namespaces."""
        found = [each for namespace in namespaces for each in self._by_path.get(namespace + written, ())]
        return sorted(found, key=self._order.__getitem__) if len(found) > 1 else found

    def nearest(self, written: tuple[str, ...], inside: tuple[str, ...]) -> list[Class]:
        """Those that the name means in the innermost of the open namespaces and classes that has any."""
        for length in range(len(inside), -1, -1):
            if found := self._by_path.get(inside[:length] + written):
                return found
        return []


def _with_own_first(source: Source, name: str) -> Namesakes:
    shared = source.project.derived(Index).classes(name, None)
    others = [each for each in shared if not each.scope or each.scope.code.source.path != source.path]
    return Namesakes(source.derived_for(_written, name) + others)


class Index:
    """The project's and LLVM's classes, functions and variables, by name."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.prelude = Source(project, PRELUDE)
        self._shared: dict[str, Namesakes] = {}
        self._included: dict[tuple[str, str], list[Declaration]] = {}

    @lazy
    def _headers_defining(self) -> dict[str, list[Source]]:
        index: dict[str, list[Source]] = {}
        for source in self._project.sources(Language.CPP):
            # Generated code that was checked in says nothing that its TableGen does not.
            if not is_translation_unit(source) and "TableGen'erated" not in source.text[:200]:
                for name in source.derived(type_names):
                    index.setdefault(name, []).append(source)
        return index

    @lazy
    def alias_names(self) -> set[str]:
        """The names of all aliases in shared classes, and some more. Other names need no search of members."""
        headers = (source for source in self._project.sources(Language.CPP) if not is_translation_unit(source))
        sources = (self.prelude, *headers, *self._project.derived(Library).sources)
        written = (name for source in sources for name in source.derived(alias_names))
        return {"Adaptor", "FoldAdaptor", *history_of(self._project).member_alias_names(), *written}

    def classes(self, name: str, seen_from: Source | None) -> list[Class]:
        """The classes of this unqualified name that `seen_from` may use."""
        return self.namesakes(name, seen_from).classes

    def namesakes(self, name: str, seen_from: Source | None) -> Namesakes:
        """Like `classes`, for a lookup by path."""
        shared = self._shared.get(name)
        if shared is None:
            shared = self._shared[name] = Namesakes(self._shared_classes(name))
        if seen_from is None or seen_from.language is not Language.CPP or seen_from is self.prelude:
            return shared
        if name not in seen_from.derived(type_names) or not seen_from.derived_for(_written, name):
            return shared
        return seen_from.derived_for(_with_own_first, name)

    def _shared_classes(self, name: str) -> Iterator[Class]:
        for source in self._headers_defining.get(name, ()):
            yield from source.derived_for(_written, name)
        for source in self._project.derived(Library).may_generate(name):
            yield from _generated(source, name)
        if op_name := name.endswith("Adaptor") and name.removesuffix("Adaptor"):
            yield from (Adaptor(op) for op in self.classes(op_name, None) if op.slots is not None)
        listed = [UpstreamClass(self._project, entry) for entry in history_of(self._project).classes(name)]
        amended = [PreludeClass(each.scope, listed) for each in self.prelude.derived_for(_written, name) if each.scope]
        yield from amended or listed

    def globals(self, name: str, seen_from: Source) -> list[Declaration]:
        """The functions and variables at namespace level: the file's own, or else those of its headers."""
        return seen_from.derived_for(_globals, name) or self._included_globals(name, seen_from)

    def _included_globals(self, name: str, seen_from: Source) -> list[Declaration]:
        key = name, seen_from.path
        if key not in self._included:
            headers = (each for each in include_graph(self._project).closure(seen_from).values() if each.holds(name))
            found = [declaration for header in headers for declaration in header.derived_for(_globals, name)]
            self._included[key] = found or self.prelude.derived_for(_globals, name)
        return self._included[key]


def is_class(seen_from: Source, name: str) -> bool:
    """Whether the project or MLIR has a class of this name, in any namespace."""
    return bool(seen_from.project.derived(Index).classes(name, seen_from))


def upstream_functions(project: Project, name: str) -> list[Member]:
    """The overloads of LLVM's and MLIR's free functions of this name."""
    return [Member.listed(*overload) for overload in history_of(project).functions(name)]


def _globals(source: Source, name: str) -> list[Declaration]:
    if source.language is not Language.CPP or not _may_declare(source, name):
        return []
    declarations = source.derived(Declarations)
    return [each for each in declarations.members(name, declarations.outline.file) if each.role != "alias"]


def _may_declare(source: Source, name: str) -> bool:
    text, offsets = source.text, source.offsets_of(name)
    return any(text[at - 1] in " *&\n\t" and _FOLLOWS_A_DECLARED_NAME(text, at + len(name)) for at in offsets)
