"""Which namespaces and names `using` makes visible at a place."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from codemods.cpp.text.scopes import Kind, Outline, Scope
from codemods.engine.memo import lazy
from codemods.engine.project import Source
from codemods.engine.search import Prefixed
from codemods.preprocessor.includes import include_graph

Path = tuple[str, ...]
_USING = Prefixed("using", r"\s+(namespace\s+)?([\w:\s]+);")
_NAMESPACE = Prefixed("namespace", r"\s+([\w:]+)\s*\{")
_NAMESPACE_ALIAS = Prefixed("namespace", r"\s+(\w+)\s*=\s*([\w:\s]+);")
_OFFSET = attrgetter("offset")


class Using(NamedTuple):
    """A `using` declaration, or a `using namespace` directive."""

    is_namespace: bool
    target: Path
    offset: int
    scope: Scope

    @property
    def name(self) -> str:
        """The name that a declaration makes visible. Empty for a directive."""
        return "" if self.is_namespace else self.target[-1]


class Usings:
    """One file's `using` lines, in order."""

    def __init__(self, source: Source) -> None:
        self.offsets: list[int] = []
        self.local: dict[Scope, list[Using]] = {}
        """The `using` lines in functions and blocks."""
        distinct: dict[object, Using] = {}
        for using in _usings(source):
            self.offsets.append(using.offset)
            distinct.setdefault((using.is_namespace, using.target, using.scope.path, using.scope.is_namespace), using)
            if not using.scope.is_namespace:
                self.local.setdefault(using.scope, []).append(using)
        self.directives = [using for using in distinct.values() if using.is_namespace]
        self.by_name: dict[str, list[Using]] = {}
        self._shared: dict[str, dict[Path, list[Using]]] = {}
        for using in distinct.values():
            if using.name:
                self.by_name.setdefault(using.name, []).append(using)
            if using.scope.is_namespace:
                self._shared.setdefault(using.name, {}).setdefault(using.scope.path, []).append(using)

    def inside(self, namespaces: frozenset[Path], name: str = "") -> list[Using]:
        """The directives that stand directly in these namespaces, or else the declarations of `name`."""
        by_place = self._shared.get(name, {})
        return [using for place in by_place.keys() & namespaces for using in by_place[place]]

    def reaching(self, candidates: Iterable[Using], scope: Scope, offset: int) -> list[Using]:
        """The namespace-level `candidates` and the local `using` lines that are in effect at `offset`."""
        usings = [using for using in candidates if using.offset < offset and using.scope.is_namespace]
        if self.local:
            usings += [using for outer in scope.chain for using in self.local.get(outer, ()) if using.offset < offset]
        return sorted(usings, key=_OFFSET)


class Visible(NamedTuple):
    """What unqualified lookup finds at one offset."""

    namespaces: frozenset[Path]
    """The namespaces whose members need no qualifier."""
    own: Usings
    included: list[Usings]
    scope: Scope
    offset: int

    def imports(self, name: str) -> list[Path]:
        """The targets of the `using` declarations that make this name visible, as they are written."""
        own: list[Using] = []
        if name in self.own.by_name:
            reaching = self.own.reaching(self.own.inside(self.namespaces, name), self.scope, self.offset)
            own = [using for using in reaching if using.name == name]
        included = [using for each in self.included for using in each.by_name.get(name, ()) if using.scope.is_namespace]
        return [using.target for using in own + included if using.scope.path in self.namespaces]


def _path(text: str) -> Path:
    return tuple(re.findall(r"\w+", text))


def _usings(source: Source) -> list[Using]:
    if not _USING.is_in(source.text):
        return []
    outline = source.derived(Outline)
    found = (
        Using(bool(using[1]), _path(using[2]), using.start(), outline.at(using.start()))
        for using in _USING.finditer(outline.code.text)
    )
    return [using for using in found if using.target and using.scope.kind not in (Kind.CLASS, Kind.EMBEDDED)]


def opened_namespaces(source: Source) -> set[str]:
    """The names of the namespaces that the file opens."""
    return {name for found in _NAMESPACE.finditer(source.text) for name in _path(found[1])}


def _namespace_aliases(source: Source) -> dict[str, Path]:
    return {found[1]: _path(found[2]) for found in _NAMESPACE_ALIAS.finditer(source.text)}


class Namespaces:
    """The `using` lines and namespace aliases of a file and its headers."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._by_place: dict[tuple[int, int], Visible] = {}
        self._own = source.derived(Usings)

    @lazy
    def _headers(self) -> list[Source]:
        return list(include_graph(self._source.project).closure(self._source).values())

    @lazy
    def _included(self) -> list[Usings]:
        return [usings for header in self._headers if (usings := header.derived(Usings)).offsets]

    @lazy
    def _included_directives(self) -> tuple[tuple[Path, Path], ...]:
        usings = (using for each in self._included for using in each.directives if using.scope.is_namespace)
        return tuple(dict.fromkeys((using.scope.path, using.target) for using in usings))

    @lazy
    def aliases(self) -> dict[str, Path]:
        """The target of each namespace alias."""
        sources = (*self._headers, self._source)
        return {name: path for source in sources for name, path in source.derived(_namespace_aliases).items()}

    @lazy
    def imported_names(self) -> set[str]:
        """The names that some `using` declaration of the file or its headers has."""
        return {name for usings in (self._own, *self._included) for name in usings.by_name}

    @lazy
    def imported_from_unread(self) -> dict[str, Path]:
        """By name, the targets of `using` lines whose namespace no file here opens, such as `folly::Optional`."""
        usings = (each for file in (self._own, *self._included) for named in file.by_name.values() for each in named)
        targets = [each.target for each in usings if each.target[0] not in ("llvm", "mlir", "std")]
        sources = (self._source, *self._headers) if targets else ()
        opened = set().union(*(source.derived(opened_namespaces) for source in sources))
        return {target[-1]: target for target in targets if len(target) > 1 and opened.isdisjoint(target[:-1])}

    def other_spellings(self, written: Path) -> Iterator[Path]:
        """What a qualified name may stand for, through a namespace alias or a `using` in its namespace."""
        if written[0] in self.aliases:
            yield self.aliases[written[0]] + written[1:]
        for usings in (self._own, *self._included):
            for using in (*usings.directives, *usings.by_name.get(written[-1], ())):
                if using.scope.path[1 - len(written) :] == written[:-1]:
                    yield using.target + written[-1:] if using.is_namespace else using.target

    def imports_into(self, namespace: Path, name: str) -> list[Path]:
        """The targets of the `using` declarations that put this name into a namespace."""
        usings = (using for each in (self._own, *self._included) for using in each.by_name.get(name, ()))
        return [using.target for using in usings if using.scope.path[-len(namespace) :] == namespace]

    def used(self, offset: int) -> list[Path]:
        """The namespaces that the file itself names in `using namespace` before `offset`."""
        return [using.target for using in self._own.directives if using.offset < offset]

    def visible(self, scope: Scope, offset: int) -> Visible:
        """What unqualified lookup finds at `offset`."""
        place = scope.start, bisect_left(self._own.offsets, offset)
        if place not in self._by_place:
            self._by_place[place] = self._work_out(scope, offset)
        return self._by_place[place]

    def _work_out(self, scope: Scope, offset: int) -> Visible:
        """A directive counts only once its own namespace is open, so the search is repeated as more of them open."""
        namespaces = _open_namespaces(scope.path, *self._included_directives)
        reaching: list[Using] = []
        while len(more := self._own.reaching(self._own.inside(namespaces), scope, offset)) > len(reaching):
            reaching = more
            own = [(using.scope.path, using.target) for using in reaching if using.is_namespace]
            namespaces = _open_namespaces(scope.path, *dict.fromkeys((*self._included_directives, *own)))
        return Visible(namespaces, self._own, self._included, scope, offset)


@lru_cache(512)
def _open_namespaces(path: Path, *directives: tuple[Path, Path]) -> frozenset[Path]:
    """The namespaces that are searched inside `path`. A directive is its enclosing namespace and its target."""
    namespaces = {path[:length] for length in range(len(path) + 1)}
    while active := [each for each in directives if each[0] in namespaces]:
        directives = tuple(each for each in directives if each[0] not in namespaces)
        for place, target in active:
            # The target is relative to some visible namespace. All are tried, since a wrong path matches no name.
            outers = [outer for outer in namespaces if len(outer) < 3 or outer == place[: len(outer)]]
            namespaces.update(outer + target for outer in outers if target[0] not in outer)
    return frozenset(namespaces)
