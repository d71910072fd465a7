"""Renames an include, and keeps it in order where the includes around it are."""

import re

from codemods import Edit, Language, Source, cpp

_INCLUDE = re.compile(r'[ \t]*#[ \t]*include[ \t]*(["<][^">\r\n]+)')


def renamed_in_order(include: cpp.Include, headers: list[str]) -> list[Edit]:
    """Only among neighbours from the same top folder: other headers may count on those ahead of them."""
    source, end = include.source, include.start + len(include.header)
    delimiter, line_end = source.text[include.start - 1], source.line_end(end)
    folder = delimiter + include.header.partition("/")[0] + "/"
    block = _block(source, include.line_start, folder) if source.language is Language.CPP else []
    names = [name for _, name in block]
    is_movable = len(block) > 1 and names == sorted(names)
    if not is_movable or not all((delimiter + header).startswith(folder) for header in headers):
        return [include.rename(*headers)]
    edits = [Edit(include.line_start, line_end, "")]
    for header in headers:
        at = next((start for start, name in block if name > delimiter + header), source.line_end(block[-1][0]))
        line = source.text[include.line_start : include.start] + header + source.text[end:line_end]
        edits.append(Edit(at, at, line, shared=True))
    return edits


def _block(source: Source, line_start: int, folder: str) -> list[tuple[int, str]]:
    """The start of each line and its header. Empty if the given line cannot be moved as it is."""

    def header_at(start: int) -> str:
        found, line = _INCLUDE.match(source.text, start), source.text[start : source.line_end(start)]
        is_plain = line.endswith(("\n", "\r")) and "/*" not in line and ".inc" not in line
        return found[1] if found and found[1].startswith(folder) and is_plain else ""

    if not header_at(line_start):
        return []
    while (previous := source.line_start(max(line_start - 1, 0))) < line_start and header_at(previous):
        line_start = previous
    block = []
    while header := header_at(line_start):
        block.append((line_start, header))
        line_start = source.line_end(line_start)
    return block
