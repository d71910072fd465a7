"""The tables that hold several APIs side by side.

Each API has a position, and later APIs have greater ones. A release's position is its number. A line of a table is
`key<TAB>lifetime<TAB>value`, where the lifetime is the half-open range of positions that have the row: `15-19`, or
`15-` for a row that the newest API still has.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import compress
from typing import NamedTuple

from codemods.upstream.declarations import Declaration
from codemods.upstream.tables import Table

FOREVER = 1000
"""The end of the lifetime of all that the newest API has."""

Rows = Iterable[tuple[str, str]]
"""Keys and values."""


class Row(NamedTuple):
    key: str
    lifetime: range
    value: str


class _Lifetimes(dict[str, range]):
    def __missing__(self, span: str) -> range:
        first, _, stop = span.partition("-")
        lifetime = self[span] = range(int(first), int(stop or FOREVER))
        return lifetime


def whole_lifetime(rows: Iterable[Row]) -> range:
    """From the start of the first row to the end of the last. Empty if there is none."""
    lifetimes = [row.lifetime for row in rows]
    if not lifetimes:
        return range(0)
    return range(min(each.start for each in lifetimes), max(each.stop for each in lifetimes))


class Store:
    def __init__(self, folder: str | None = None, tables: Mapping[str, Table] = {}) -> None:
        """`tables` take the place of those in the folder."""
        self._folder = folder
        self._given = tables
        self._tables = dict(tables)
        self._lifetimes = _Lifetimes()
        self._declarations: dict[str, Sequence[tuple[range, Declaration]]] = {}
        self._whole_tables: dict[tuple[int, str], list[tuple[str, str]]] = {}

    @staticmethod
    def of_texts(texts: Mapping[str, bytes]) -> "Store":
        return Store(None, {name: Table.of_text(text) for name, text in texts.items()})

    def texts(self) -> dict[str, bytes]:
        """The lines of each table."""
        return {name: self.table(name).text() for name in self.names}

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return Store, (self._folder, self._given)

    @cached_property
    def names(self) -> list[str]:
        files = os.listdir(self._folder) if self._folder else []
        return sorted({*self._given, *(file.partition(".")[0] for file in files if file.endswith((".tsv", ".gz")))})

    def table(self, name: str) -> Table:
        if name not in self._tables:
            is_stored = self._folder is not None and name in self.names
            self._tables[name] = Table.open(f"{self._folder}/{name}") if is_stored else Table.of_lines([])
        return self._tables[name]

    def rows(self, table: str, key: str) -> list[Row]:
        """The oldest come first."""
        return self.rows_from(table, key + "\t")

    def declarations(self, key: str) -> Sequence[tuple[range, Declaration]]:
        """The parsed rows of that table. All APIs share them."""
        if (found := self._declarations.get(key)) is None:
            rows = self.rows("declarations", key)
            found = self._declarations[key] = tuple((row.lifetime, Declaration.of_row(key, row.value)) for row in rows)
        return found

    def rows_from(self, table: str, prefix: str = "") -> list[Row]:
        """The rows whose keys start with the prefix."""
        return [Row(key, self._lifetimes[span], value) for key, span, value in self._fields(table, prefix)]

    def at(self, position: int, table: str, prefix: str = "") -> list[tuple[str, str]]:
        """The keys and values that one API has, of the rows whose keys start with the prefix."""
        if not prefix and (position, table) in self._whole_tables:
            return self._whole_tables[position, table]
        lifetimes = self._lifetimes
        rows = [(key, value) for key, span, value in self._fields(table, prefix) if position in lifetimes[span]]
        if not prefix:
            self._whole_tables[position, table] = rows
        return rows

    def keys_that_differ(self, table: str, one: int, other: int) -> set[str]:
        """The keys of the rows that only one of two APIs has."""
        differs = cache(lambda span: (one in self._lifetimes[span]) != (other in self._lifetimes[span]))
        return {key for key, span, _ in self._fields(table, "") if differs(span)}

    def keys_at(self, position: int, table: str) -> set[str]:
        """It is quicker than `at`, and every run asks for some."""
        return self.keys_where(table, lambda lifetime: position in lifetime)

    def keys_where(self, table: str, is_wanted: Callable[[range], bool]) -> set[str]:
        """The keys of the rows that have a wanted lifetime, in a table whose values hold no tab."""
        fields = self.table(table).text().decode().replace("\n", "\t").split("\t")
        keys, spans = fields[0:-1:3], fields[1::3]
        wanted = {span for span in set(spans) if is_wanted(self._lifetimes[span])}
        return set(compress(keys, map(wanted.__contains__, spans)))

    def _fields(self, table: str, prefix: str) -> Iterator[list[str]]:
        return (line.split("\t", 2) for line in self.table(table).starting_with(prefix))

    def with_rows(self, position: int, tables: Mapping[str, Rows]) -> "Store":
        """A store in which these tables hold exactly these rows from a position on."""
        changed = {}
        for name, rows in tables.items():
            earlier = self._fields(name, "") if position else ()
            changed[name] = Table.of_lines(_continued(earlier, position, dict.fromkeys(rows)))
        return Store(self._folder, {**self._given, **changed})

    def moved_to(self, position: int, tables: Iterable[str]) -> "Store":
        """These tables of a store that holds one API, at position 0. No row is parsed."""
        return Store.of_texts(
            {each: self.table(each).text().replace(b"\t0-\t", b"\t%d-\t" % position) for each in tables}
        )

    def save(self, folder: str) -> None:
        """Writes each table as text. A reader that has the old file open keeps seeing it."""
        os.makedirs(folder, exist_ok=True)
        for name in self.names:
            path = os.path.join(folder, name + ".tsv")
            with open(path + ".new", "wb") as file:
                file.write(self.table(name).text())
            os.replace(path + ".new", path)


def _continued(rows: Iterable[list[str]], position: int, new: dict[tuple[str, str], None]) -> list[str]:
    """The lines of a table whose rows from a position on are the new ones. A dict keeps those nearly sorted."""
    lifetimes, lines = _Lifetimes(), []
    for key, span, value in rows:
        lifetime = lifetimes[span]
        if lifetime.start >= position:
            continue
        if lifetime.stop < position:
            lines.append(f"{key}\t{span}\t{value}")
        elif (key, value) in new:
            del new[key, value]
            lines.append(f"{key}\t{lifetime.start}-\t{value}")
        else:
            lines.append(f"{key}\t{lifetime.start}-{position}\t{value}")
    opened = f"\t{position}-\t"
    return lines + [key + opened + value for key, value in new]
