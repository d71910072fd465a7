"""Which of MLIR's headers a file gets on the target, by any route."""

import re
from collections.abc import Iterable, Iterator

from codemods import Edit, Language, Project, Source, cpp, upstream
from codemods.engine.memo import lazy
from codemods.tables.selection import rows_in
from codemods.upstream import Api, Home


class Reachable:
    """The headers of MLIR's that a file includes on the target, directly or not."""

    def __init__(self, source: Source, holding: frozenset[cpp.Condition] | None = None) -> None:
        """With `holding`, an include under an `#if` counts only if its conditions are among those."""
        self._source = source
        self._holding = holding
        self._includes = cpp.include_graph(source.project)
        self._history, self._target, self._origin = upstream.apis(source.project)
        self._reached: dict[tuple[str, Api], bool] = {}

    @lazy
    def _together(self) -> list[Source]:
        if self._holding is None:
            return self._includes.with_included(self._source)
        reached = {self._source.path}
        for current in (files := [self._source]):
            for include in self._includes_of(current):
                if (own := self._includes.find(include.header, current)) and own.path not in reached:
                    reached.add(own.path)
                    files.append(own)
        return files

    def _includes_of(self, source: Source) -> list[cpp.Include]:
        return [each for each in cpp.includes_in(source) if self._holding is None or each.needs <= self._holding]

    @lazy
    def has_conditions(self) -> bool:
        """Whether the reachable headers depend on an `#if`."""
        return any(source.derived(_has_conditional_include) for source in self._together)

    @lazy
    def headers(self) -> set[str]:
        """The reachable headers, with those that every includer of this file provides."""
        groups = [_reached_from(names, self._target) for names in self._given]
        return _reached_from(self._named, self._target) | (set.intersection(*groups) if groups else set())

    def _reaches(self, header: str, api: Api) -> bool:
        def leads_there(names: Iterable[str]) -> bool:
            return any(header in api.reachable_headers(name) for name in names)

        if (header, api) not in self._reached:
            is_named = leads_there(self._named)
            self._reached[header, api] = is_named or (bool(self._given) and all(map(leads_there, self._given)))
        return self._reached[header, api]

    @lazy
    def _named(self) -> set[str]:
        if self._holding is None:
            return _named_in(self._together)
        includes = (include for source in self._together for include in self._includes_of(source))
        return {header for include in includes for header in _as_upstream(include)}

    @lazy
    def _given(self) -> set[frozenset[str]]:
        """For each includer of a header, what it includes ahead of that header. The header may rely on those."""
        users = [] if cpp.is_translation_unit(self._source) else self._includes.outermost_includers(self._source)
        orders = (user.derived(_IncludeOrder) for user in users)
        return {order.ahead_of(self._source) for order in orders}

    def had(self, declarations: list[Home]) -> bool:
        """Whether one of these declarations was reachable in some release up to the target."""
        return any(self._as_it_was._reaches(each.header, api) for each in declarations for api in self._apis_with(each))

    def _apis_with(self, home: Home) -> list[Api]:
        """Those from the origin to the target. If the origin had lost it, the last one that had it."""
        having = [api for api in self._history.apis if api.is_in(home.lifetime)]
        recent = [api for api in having if not self._origin or api.position >= self._origin.position]
        return [api for api in recent or having[-1:] if api.position <= self._target.position]

    @lazy
    def _as_it_was(self) -> "Reachable":
        return Reachable(self._source.project.files.get(self._source.path, self._source), self._holding)

    def arrives_before(self, header: str, offset: int) -> bool:
        """Whether the header is reachable at `offset`: through an include ahead of it, or through every includer."""
        return header in self.headers and self._arrivals.get(header, -1) < offset

    @lazy
    def _arrivals(self) -> dict[str, int]:
        """For each header that the file reaches by itself, the offset of the first include that leads there."""
        arrivals: dict[str, int] = {}
        for include in cpp.includes_in(self._source):
            own = self._includes.find_own(include.header, self._source)
            names = _named_in(self._includes.with_included(own) if own else []).union(_as_upstream(include))
            arrivals |= dict.fromkeys(_reached_from(names, self._target).difference(arrivals), include.start)
        return arrivals

    def names_out_of_reach(self) -> set[str]:
        """The words here that are names in MLIR, and that no reachable header defines."""
        if not self.is_known:
            return set()
        words = self._source.words
        reachable = (
            self._source.derived_for(_reachable_under, frozenset()).headers if self.has_conditions else self.headers
        )
        is_tablegen = self._source.language is Language.TABLEGEN
        return {
            word
            for word in self._target.names_among(words)
            for namespace, headers in self._source.project.derived_for(_homes, word).items()
            if reachable.isdisjoint(headers) and (namespace == "td") == is_tablegen
            if (last := namespace.rpartition("::")[2]) in words or last in ("mlir", "llvm", "td")
        }

    @lazy
    def is_known(self) -> bool:
        """Whether `headers` is complete. It is not if a header of another library may include anything."""
        return bool(self.headers) and not any("/" in each.header for each in cpp.foreign_includes(self._source))

    def declares(self, name: str) -> bool:
        """Whether the file or one of its own headers declares a class of this name."""
        return any(name in source.derived(_class_names) for source in self._together)


def was_in_reach(match: cpp.Match, declarations: list[Home]) -> bool:
    """False for an unqualified name that no header of MLIR's and no forward declaration gave to the file."""
    if match.qualifier or not declarations or match.code.source.language is not Language.CPP:
        return True
    reachable = match.code.source.derived(Reachable)
    return not reachable.is_known or reachable.had(declarations) or reachable.declares(match.word)


class _IncludeOrder:
    """Upstream's headers in the order in which the preprocessor meets them in a file."""

    def __init__(self, source: Source) -> None:
        self._headers: list[str] = []
        self._count_at_entry: dict[str, int] = {}
        self._enter(source)

    def _enter(self, source: Source) -> None:
        self._count_at_entry[source.path] = len(self._headers)
        for included in source.derived(_in_order):
            if isinstance(included, str):
                self._headers.append(included)
            elif included.path not in self._count_at_entry:
                self._enter(included)

    def ahead_of(self, header: Source) -> frozenset[str]:
        return frozenset(self._headers[: self._count_at_entry.get(header.path)])


def _in_order(source: Source) -> list[Source | str]:
    includes = cpp.include_graph(source.project)
    found: list[Source | str] = []
    for include in cpp.includes_in(source):
        own = includes.find(include.header, source)
        found += _as_upstream(include)
        if own:
            found.append(own)
    return found


def _homes(project: Project, word: str) -> dict[str, set[str]]:
    """The headers that define the name on the target, by its namespace."""
    by_namespace: dict[str, set[str]] = {}
    for each in upstream.target_api(project).homes_of(word):
        if each.kind in ("class", "other"):
            by_namespace.setdefault(each.namespace, set()).add(each.header)
    return by_namespace


def _class_names(source: Source) -> set[str]:
    return set(re.findall(r"(?:class|struct) (\w+)", source.text))


def _has_conditional_include(source: Source) -> bool:
    return any(include.needs for include in cpp.includes_in(source))


def _reachable_under(source: Source, holding: frozenset[cpp.Condition]) -> Reachable:
    return Reachable(source, holding)


def reachable_at(match: cpp.Match) -> Reachable:
    """The headers that are reachable whenever the matched code is compiled."""
    source = match.code.source
    if not source.derived(Reachable).has_conditions:
        return source.derived(Reachable)
    return source.derived_for(_reachable_under, cpp.conditions_of(source).needed_for(match.start))


def _named_in(sources: list[Source]) -> set[str]:
    return set().union(*(source.derived(_upstream_includes) for source in sources))


def _reached_from(names: Iterable[str], api: Api) -> set[str]:
    headers: set[str] = set()
    for name in names:
        if name not in headers:
            headers |= api.reachable_headers(name)
    return headers


def _upstream_includes(source: Source) -> set[str]:
    return {header for include in cpp.includes_in(source) for header in _as_upstream(include)}


def _as_upstream(include: cpp.Include) -> Iterable[str]:
    return _successors(include.source.project, include.plain_header) if include.is_llvms else ()


def _successors(project: Project, header: str) -> Iterator[str]:
    """A header and its later names. Other files are read as they were before the run, with their old includes."""
    rows = rows_in(project, "headers").get(header)
    if rows:
        for new in rows[0].new:
            yield from _successors(project, new)
    yield header


def add_header(source: Source, header: str, site: int) -> list[Edit]:
    """Includes one of MLIR's headers for the code at `site`."""
    includes = cpp.includes_in(source)
    if source.language is Language.CPP:
        prefix = next((each.bazel_prefix for each in includes if each.plain_header.startswith("mlir")), "")
        return cpp.add_include(cpp.code_of(source), f'"{prefix}{header}"', site)
    if not includes or any(each.header == header for each in includes):
        return []
    at = ([each for each in includes if each.start < site] or includes)[-1].next_line_start
    return [Edit(at, at, f'include "{header}"{source.newline}', shared=True)]
