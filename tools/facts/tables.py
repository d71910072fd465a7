"""Writes what `codemods.upstream.tables` reads."""

import gzip
from collections.abc import Iterable
from pathlib import Path

from codemods.upstream.tables import FOLDER

_PAGE_BYTES = 16_000


def packed(rows: Iterable[tuple[str, str]], page_bytes: int = _PAGE_BYTES) -> bytes:
    pages: dict[str, bytearray] = {}
    page, previous = bytearray(), None
    for key, value in sorted(set(rows)):
        if not pages or (key != previous and len(page) > page_bytes):  # One key's rows stay on one page.
            page = pages[key] = bytearray()
        page += f"{key}\t{value}\n".encode()
        previous = key
    members = {key: gzip.compress(page, mtime=0) for key, page in pages.items()}
    contents = "".join(f"{key}\t{len(member)}\n" for key, member in members.items())
    return b"".join([gzip.compress(contents.encode(), mtime=0), *members.values()])


def write_table(name: str, rows: Iterable[tuple[str, str]]) -> None:
    Path(FOLDER, f"{name}.gz").write_bytes(packed(rows))
