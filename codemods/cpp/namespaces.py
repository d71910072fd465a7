"""Which namespaces and names `using` makes visible at a place."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from codemods.cpp.scopes import Kind, Outline, Scope
from codemods.engine.includes import Includes
from codemods.engine.memo import lazy
from codemods.engine.source import Source

Path = tuple[str, ...]
_USING = re.compile(r"using\s+(namespace\s+)?([\w:\s]+);")
_NAMESPACE = re.compile(r"namespace\s+([\w:]+)\s*\{")
_NAMESPACE_ALIAS = re.compile(r"namespace\s+(\w+)\s*=\s*([\w:\s]+);")


class Using(NamedTuple):
    is_namespace: bool
    target: Path
    offset: int
    scope: Scope


class Visible(NamedTuple):
    namespaces: frozenset[Path]
    """Those whose members need no qualifier."""
    names: dict[str, set[Path]]
    """What single `using` declarations bring in, by name, as they spell it."""


def _path(text: str) -> Path:
    return tuple(re.findall(r"\w+", text))


def _usings(source: Source) -> list[Using]:
    if not _USING.search(source.text):
        return []
    outline = source.derived(Outline)
    found = (
        Using(bool(using[1]), _path(using[2]), using.start(), outline.at(using.start()))
        for using in _USING.finditer(outline.code.text)
    )
    return [using for using in found if using.target and using.scope.kind not in (Kind.CLASS, Kind.EMBEDDED)]


def opened_namespaces(source: Source) -> set[str]:
    return {name for path in _NAMESPACE.findall(source.text) for name in _path(path)}


def _namespace_aliases(source: Source) -> dict[str, Path]:
    return {name: _path(target) for name, target in _NAMESPACE_ALIAS.findall(source.text)}


class Namespaces:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._by_place: dict[tuple[int, int], Visible] = {}
        self._visible: dict[tuple[Path, tuple[int, ...]], Visible] = {}

    @lazy
    def _headers(self) -> list[Source]:
        return list(self._source.project.derived(Includes).closure(self._source).values())

    @lazy
    def aliases(self) -> dict[str, Path]:
        sources = (*self._headers, self._source)
        return {name: path for source in sources for name, path in source.derived(_namespace_aliases).items()}

    def other_spellings(self, written: Path) -> Iterator[Path]:
        """What a qualified name may stand for, through a namespace alias or a `using` in its namespace."""
        if written[0] in self.aliases:
            yield self.aliases[written[0]] + written[1:]
        for source in (self._source, *self._headers):
            for using in source.derived(_usings):
                is_inside = using.scope.path[1 - len(written) :] == written[:-1]
                if is_inside and (using.is_namespace or using.target[-1] == written[-1]):
                    yield using.target + written[-1:] if using.is_namespace else using.target

    def used(self, offset: int) -> list[Path]:
        """The namespaces that the file itself has named in `using namespace` by this place."""
        return [using.target for using in self._source.derived(_usings) if using.is_namespace and using.offset < offset]

    def visible(self, scope: Scope, offset: int) -> Visible:
        place = scope.start, bisect_left(self._source.derived(_usings), offset, key=attrgetter("offset"))
        if place not in self._by_place:
            self._by_place[place] = self._work_out(scope, offset)
        return self._by_place[place]

    def _work_out(self, scope: Scope, offset: int) -> Visible:
        own = [
            using
            for using in self._source.derived(_usings)
            if using.offset < offset and (offset <= using.scope.end or using.scope.is_namespace)
        ]
        key = scope.path, tuple(using.offset for using in own)
        if key not in self._visible:
            included = (
                using for header in self._headers for using in header.derived(_usings) if using.scope.is_namespace
            )
            self._visible[key] = _follow(scope.path, [*included, *own])
        return self._visible[key]


def _follow(path: Path, usings: list[Using]) -> Visible:
    directives = dict.fromkeys((using.scope.path, using.target) for using in usings if using.is_namespace)
    namespaces = _open_namespaces(path, *directives)
    names: dict[str, set[Path]] = {}
    for using in usings:
        if not using.is_namespace and using.scope.path in namespaces:
            names.setdefault(using.target[-1], set()).add(using.target)
    return Visible(namespaces, names)


@lru_cache(256)
def _open_namespaces(path: Path, *directives: tuple[Path, Path]) -> frozenset[Path]:
    """Each directive is the namespace that it stands in, and its target."""
    namespaces = {path[:length] for length in range(len(path) + 1)}
    while active := [each for each in directives if each[0] in namespaces]:
        directives = tuple(each for each in directives if each[0] not in namespaces)
        for place, target in active:
            # The target is relative to some visible namespace. Which one is not known, and a wrong pair names nothing.
            outers = [outer for outer in namespaces if len(outer) < 3 or outer == place[: len(outer)]]
            namespaces.update(outer + target for outer in outers if target[0] not in outer)
    return frozenset(namespaces)
