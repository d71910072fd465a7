"""Sorted `key<TAB>value` lines, gzipped, and searched without being parsed."""

import os
import zlib
from bisect import bisect_left
from functools import cache

FOLDER = os.path.dirname(__file__)


@cache
def _lines(table: str) -> list[bytes]:
    with open(os.path.join(FOLDER, f"{table}.gz"), "rb") as file:
        return zlib.decompress(file.read(), wbits=31).splitlines()


def look_up(table: str, key: str) -> list[str]:
    lines, prefix = _lines(table), key.encode() + b"\t"
    first, last = bisect_left(lines, prefix), bisect_left(lines, prefix + b"\xff")
    return [line[len(prefix) :].decode() for line in lines[first:last]]
