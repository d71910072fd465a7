"""Which of MLIR's headers a file gets on the target, by any route."""

import re
from collections.abc import Iterator
from functools import cache

from codemods import Edit, Includes, Language, Project, Source, cpp, upstream

from .release_tables import rows_in

_BAZEL_PREFIX = re.compile(r"(?:[\w./-]*/)?(?:mlir|llvm)/include/(?=mlir|llvm)")


def split_header(header: str) -> tuple[str, str]:
    """Bazel projects write `mlir/include/mlir/...`."""
    prefix = _BAZEL_PREFIX.match(header)
    return (prefix[0], header[prefix.end() :]) if prefix else ("", header)


class Reachable:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._includes = source.project.derived(Includes)
        self._together = [source, *self._includes.closure(source).values()]
        self.headers = _headers_of(self._together)
        # A header may count on what each of its includers has.
        users = [] if source.is_translation_unit else self._includes.outermost_includers(source)
        if users:
            self.headers |= set.intersection(
                *(_headers_of([user, *self._includes.closure(user).values()]) for user in users)
            )

    def names_out_of_reach(self) -> set[str]:
        """The words here that are names in MLIR, and that no reachable header defines."""
        if not self.is_known:
            return set()
        target, is_tablegen = upstream.examined(self._source.project.target), self._source.language is Language.TABLEGEN
        homes = ((word, _homes(word, target, is_tablegen)) for word in self._source.words)
        return {word for word, headers in homes if headers and not headers <= self.headers}

    @property
    def is_known(self) -> bool:
        """Not if some header is from another project, which may include anything."""
        return bool(self.headers) and not any(source.derived(_includes_unknown) for source in self._together)

    def declares(self, name: str) -> bool:
        return any(
            name in source.words and re.search(rf"(class|struct) {name}\b", source.text) for source in self._together
        )


@cache
def _homes(word: str, target: int, is_tablegen: bool) -> frozenset[str]:
    declared = (each for each in upstream.declarations_of(word) if (each.namespace == "td") == is_tablegen)
    return frozenset(each.header for each in declared if target in each.releases and each.kind in ("class", "other"))


def _includes_unknown(source: Source) -> bool:
    includes = source.project.derived(Includes)
    return any(
        "/" in name
        and not name.startswith(("mlir", "llvm", "sys/", "gtest/", "gmock/", "pybind11/", "nanobind/"))
        and ".inc" not in name
        and not includes.find_own(name, source)
        for name in includes.names(source)
    )


def _headers_of(sources: list[Source]) -> set[str]:
    return set().union(*(source.derived(_brought_by) for source in sources))


def _brought_by(source: Source) -> set[str]:
    project = source.project
    names = (split_header(name)[1] for name in project.derived(Includes).names(source))
    current = (new for name in names if name.startswith(("mlir", "llvm")) for new in _successors(project, name))
    return set().union(*(upstream.reachable_headers(name, upstream.examined(project.target)) for name in current))


def _successors(project: Project, header: str) -> Iterator[str]:
    """Other files are read as they were before the run, so their includes may be yet to move."""
    rows = rows_in(project, "headers").get(header)
    for new in rows[0].new if rows else ():
        yield from _successors(project, new)
    yield header


def add_header(source: Source, header: str) -> list[Edit]:
    names = source.project.derived(Includes).names(source)
    prefix = next((split_header(name)[0] for name in names if name.startswith("mlir")), "")
    if source.language is Language.CPP:
        return cpp.add_include(source.derived(cpp.Code), f'"{prefix}{header}"')
    lines = list(re.finditer(r'^[ \t]*include[ \t]+"', source.text, re.MULTILINE))
    at = source.line_end(lines[-1].start()) if lines else 0
    return [Edit(at, at, f'include "{header}"{source.newline}', shared=True)] if lines and header not in names else []
