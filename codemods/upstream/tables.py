"""Files of sorted lines, searched without being parsed.

A checkout has them as plain text, `NAME.tsv`. A built package has `NAME.gz`: a series of gzip members, so that a
look-up unpacks only one page. The first member lists each page's size and first line.

The build imports this module, so it needs only the standard library.
"""

import mmap
import os
import zlib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

PAGE_BYTES = 6_000
_MOST_PAGES_KEPT = 500
_GZIP = 31
_AFTER_ANY_TEXT = "\U0010ffff"


class Table:
    def __init__(self, data: bytes | mmap.mmap, first_lines: list[str], bounds: list[int], is_packed: bool) -> None:
        self._data = data
        self._first_lines = first_lines
        self._bounds = bounds
        """Page `n` lies between bounds `n` and `n + 1`."""
        self._is_packed = is_packed
        self._pages: dict[int, str] = {}

    @staticmethod
    def of_lines(lines: Sequence[str], page_bytes: int = PAGE_BYTES) -> "Table":
        return Table.of_text("".join(line + "\n" for line in sorted(lines)).encode(), page_bytes)

    @staticmethod
    def of_text(data: bytes | mmap.mmap, page_bytes: int = PAGE_BYTES) -> "Table":
        first_lines, bounds = [], [0]
        while (start := bounds[-1]) < len(data):
            first_lines.append(data[start : data.find(b"\n", start)].decode())
            bounds.append(data.find(b"\n", start + page_bytes) + 1 or len(data))
        return Table(data, first_lines, bounds, is_packed=False)

    @staticmethod
    def of_packed(data: bytes) -> "Table":
        unpacker = zlib.decompressobj(_GZIP)
        pages = [line.partition("\t") for line in unpacker.decompress(data).decode().split("\n")[:-1]]
        bounds = list(accumulate((int(size) for size, _, _ in pages), initial=0))
        return Table(unpacker.unused_data, [first for _, _, first in pages], bounds, is_packed=True)

    @staticmethod
    def open(stem: str) -> "Table":
        """Reads `stem.tsv`, or else `stem.gz`."""
        if not os.path.exists(stem + ".tsv"):
            with open(stem + ".gz", "rb") as file:
                return Table.of_packed(file.read())
        with open(stem + ".tsv", "rb") as file:
            if not os.fstat(file.fileno()).st_size:
                return Table.of_text(b"")  # An empty file cannot be mapped.
            return Table.of_text(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))

    def starting_with(self, prefix: str) -> list[str]:
        stop = prefix + _AFTER_ANY_TEXT
        number = max(bisect_right(self._first_lines, prefix) - 1, 0)
        found: list[str] = []
        while number < len(self._first_lines) and self._first_lines[number] < stop:
            if number not in self._pages:
                if len(self._pages) == _MOST_PAGES_KEPT:
                    self._pages.clear()
                self._pages[number] = "\n" + self._page(number).decode()
            page, mark = self._pages[number], "\n" + prefix
            if (first := page.find(mark, 0, -1)) >= 0:
                found += page[first + 1 : page.find("\n", page.rfind(mark, first, -1) + 1)].split("\n")
            number += 1
        return found

    def text(self) -> bytes:
        return b"".join(self._all_pages())

    def packed(self) -> bytes:
        members = [zlib.compress(page, 9, _GZIP) for page in self._all_pages()]
        contents = "".join(f"{len(each)}\t{first}\n" for each, first in zip(members, self._first_lines, strict=True))
        return b"".join([zlib.compress(contents.encode(), 9, _GZIP), *members])

    def __reduce__(self) -> tuple[object, tuple[bytes]]:
        return Table.of_text, (self.text(),)

    def _all_pages(self) -> Iterator[bytes]:
        return map(self._page, range(len(self._first_lines)))

    def _page(self, number: int) -> bytes:
        data = self._data[self._bounds[number] : self._bounds[number + 1]]
        return zlib.decompress(data, _GZIP) if self._is_packed else data
