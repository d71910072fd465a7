"""Which headers, names and libraries each release has.

Nobody packages 18. What 17 has counts as being in 18, and what 19 added does not.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from sys import intern
from typing import NamedTuple

from codemods.upstream.tables import look_up

FOREVER = 1000


class Declared(NamedTuple):
    releases: range
    namespace: str
    """`td` for a TableGen class or record."""
    kind: str
    """`class`, `forward`, `using` or `other`."""
    header: str


def examined(release: int) -> int:
    return 17 if release == 18 else release


@cache
def declarations_of(name: str) -> list[Declared]:
    rows = (row.split() for row in look_up("names", name))
    return [Declared(range(int(first), int(stop)), *rest) for first, stop, *rest in rows]


def declarations_in(release: int, name: str) -> list[Declared]:
    return [each for each in declarations_of(name) if examined(release) in each.releases]


def header_releases(header: str) -> range:
    return _span(look_up("headers", header))


def library_releases(library: str) -> range:
    return _span(look_up("libraries", library))


def _span(rows: list[str]) -> range:
    bounds = [int(number) for row in rows for number in row.split()[:2]]
    return range(min(bounds), max(bounds)) if bounds else range(0)


@cache
def reachable_headers(header: str, release: int) -> frozenset[str]:
    """The header and those that it includes, directly or not."""
    reached = {header}
    for current in (queue := [header]):
        new = _direct_includes(current, release) - reached
        reached |= new
        queue += new
    return frozenset(reached)


@cache
def _direct_includes(header: str, release: int) -> frozenset[str]:
    rows = (row.split() for row in look_up("headers", header))
    return frozenset(
        intern(name) for first, stop, *names in rows if int(first) <= release < int(stop) for name in names
    )


def names_removed_by(release: int) -> set[str]:
    """The names that this release, or an earlier one, took out of some namespace."""
    return {name for each in range(release + 1) for name in _names_under(f"names {each}")}


def _names_under(key: str) -> set[str]:
    return {name for row in look_up("changes", key) for name in json.loads(row)}


def moved_names(release: int, old: str, new: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each name that a release moved from one namespace to one of these others, with its new namespace."""
    for row in look_up("changes", f"moves {release} {old}"):
        yield from ((name, namespace) for namespace in new for name in json.loads(row).get(namespace, ()))


@cache
def methods_dropped_by(release: int) -> dict[str, bool]:
    """The rare method names that some class has lost by this release, and whether any header still has the word."""
    rows = look_up("changes", f"members {examined(release)}")
    return json.loads(rows[0]) if rows else {}


def slot_names() -> set[str]:
    """The names of operands, attributes and the like in the ops of releases before 16."""
    return _names_under("slots")


def member_alias_names() -> set[str]:
    """The names of the type aliases inside MLIR's classes."""
    return _names_under("aliases")


def is_mlir_namespace(path: Sequence[str]) -> bool:
    """Whether some release has this namespace within `mlir`."""
    return bool(look_up("changes", f"namespace mlir::{'::'.join(path)}"))
