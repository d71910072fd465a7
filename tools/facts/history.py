"""Lays the releases' APIs side by side. A run is a first release, and the first that is known to differ."""

import json
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import pairwise
from typing import TypeVar

from codemods.upstream import FOREVER
from tools.facts.api import Api

T = TypeVar("T", bound=Hashable)
R = TypeVar("R")
_FEW_CLASSES = 3
Rows = Iterator[tuple[str, str]]


def runs(apis: Mapping[int, R], things: Callable[[R], Iterable[T]]) -> Iterator[tuple[T, int, int]]:
    since: dict[T, int] = {}
    for release, present in (*((release, set(things(api))) for release, api in apis.items()), (FOREVER, set[T]())):
        yield from ((thing, since.pop(thing), release) for thing in since.keys() - present)
        since.update(dict.fromkeys(present - since.keys(), release))


def header_rows(apis: Mapping[int, Api]) -> Rows:
    for (header, includes), first, stop in runs(apis, lambda api: api.includes.items()):
        yield header, " ".join((str(first), str(stop), *includes))


def name_rows(apis: Mapping[int, Api]) -> Rows:
    for name, first, stop in runs(apis, lambda api: api.names):
        yield name.name, f"{first} {stop} {name.namespace} {name.kind} {name.header}"


def library_rows(apis: Mapping[int, Api]) -> Rows:
    for library, first, stop in runs(apis, lambda api: api.libraries):
        yield library, f"{first} {stop}"


def change_rows(apis: Mapping[int, Api], members: Mapping[str, list[list[int]]]) -> Rows:
    """For each release: the names that it took from a namespace, and the rare methods that classes have lost.

    And the namespaces that any release has.
    """
    yield from ((f"namespace {name.namespace}", "") for api in apis.values() for name in api.names)
    releases = list(apis)
    for before, release in pairwise(releases):
        old, new = (
            {
                (name.name, name.namespace)
                for name in apis[each].names
                if name.kind != "forward" and name.namespace != "llvm"
            }
            for each in (before, release)
        )
        yield f"names {release}", json.dumps(sorted({name for name, _ in old - new}))
        yield from _moves(release, old - new, new - old)
        dropped = {name for name, lifetimes in members.items() if any(stop <= release for _, stop in lifetimes)}
        rare = (name for name in dropped if sum(release in range(*span) for span in members[name]) <= _FEW_CLASSES)
        yield f"members {release}", json.dumps({name: name in apis[release].words for name in sorted(rare)})


def _moves(release: int, gone: set[tuple[str, str]], added: set[tuple[str, str]]) -> Rows:
    homes: dict[str, list[str]] = {}
    for name, namespace in sorted(added):
        homes.setdefault(name, []).append(namespace)
    moves: dict[str, dict[str, list[str]]] = {}
    for name, old in sorted(gone):
        for new in homes.get(name, ()):
            moves.setdefault(old, {}).setdefault(new, []).append(name)
    yield from ((f"moves {release} {old}", json.dumps(names)) for old, names in moves.items())
