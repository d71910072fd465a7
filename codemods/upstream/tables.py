"""Sorted `key<TAB>value` lines, searched without being parsed.

A table is a row of gzip members, so that `zcat` shows it and a look-up unpacks only one page. The first member lists
the others: each one's first key, and its size.
"""

import os
import zlib
from bisect import bisect_left, bisect_right
from functools import cache
from itertools import accumulate, pairwise

FOLDER = os.path.dirname(__file__)
_GZIP = 31


class Table:
    def __init__(self, data: bytes) -> None:
        unpacker = zlib.decompressobj(_GZIP)
        contents = unpacker.decompress(data).decode().replace("\n", "\t").split("\t")
        self._first_keys = contents[0:-1:2]
        self._packed, self._spans = unpacker.unused_data, [*pairwise(accumulate(map(int, contents[1::2]), initial=0))]
        self._pages: dict[int, list[str]] = {-1: []}

    def look_up(self, key: str) -> list[str]:
        page = bisect_right(self._first_keys, key) - 1
        if page not in self._pages:
            packed = self._packed[slice(*self._spans[page])]
            self._pages[page] = zlib.decompress(packed, _GZIP).decode().split("\n")[:-1]
        lines = self._pages[page]
        first, last = bisect_left(lines, key + "\t"), bisect_left(lines, key + "\n")
        return [line[len(key) + 1 :] for line in lines[first:last]] if first < last else []


@cache
def _table(name: str) -> Table:
    with open(os.path.join(FOLDER, f"{name}.gz"), "rb") as file:
        return Table(file.read())


def look_up(table: str, key: str) -> list[str]:
    return _table(table).look_up(key)
