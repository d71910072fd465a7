"""Renames an include, and moves it if that keeps a sorted block of includes sorted."""

from codemods import Edit, Language, Source, cpp


def renamed_in_order(include: cpp.Include, headers: list[str]) -> list[Edit]:
    """The include moves only among neighbours from the same top folder, since others may depend on their order."""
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
    """The adjacent includes from `folder`, as line starts and headers. Empty if the given line cannot be moved."""
    by_line = {include.line_start: include for include in cpp.includes_in(source)}

    def header_at(start: int) -> str:
        include, line = by_line.get(start), source.text[start : source.line_end(start)]
        is_plain = line.endswith(("\n", "\r")) and "/*" not in line and ".inc" not in line
        return include.quoted[:-1] if include and include.quoted.startswith(folder) and is_plain else ""

    if not header_at(line_start):
        return []
    while (previous := source.line_start(max(line_start - 1, 0))) < line_start and header_at(previous):
        line_start = previous
    block = []
    while header := header_at(line_start):
        block.append((line_start, header))
        line_start = source.line_end(line_start)
    return block
