"""Drops the include of a header that is gone, if nothing that it declared is used."""

from collections.abc import Iterator, Sequence

from codemods import Finding, Fix, Language, Project, Row, Source, cpp, upstream
from codemods.tables.derived import derived_rows
from codemods.tables.selection import obstacle, rows_in


def drop_unused_header(include: cpp.Include) -> Iterator[Fix | Finding]:
    """The headers that only arrived through it take its place."""
    source = include.source
    row = source.project.derived(_rows).get(include.plain_header)
    if not row or include.is_projects_own or any(_names_any(file, row.new) for file in _may_rely_on(source)):
        return
    target = upstream.target_api(source.project)
    others = (each for each in cpp.includes_in(source) if each.start < include.start and each.needs <= include.needs)
    reached = {header for each in others for header in target.reachable_headers(each.plain_header)}
    needed = [
        include.bazel_prefix.replace("mlir/", f"{header[:4]}/") + header
        for header in _surviving_includes(source.project, row.old)
        if header not in reached
    ]
    missing = [header for header in needed if not include.is_covered_by(header)]
    fix = Fix(include.rename(*missing) if missing else include.removal())
    yield obstacle(row._replace(new=()), source.project, include.start) or fix


def _rows(project: Project) -> dict[str, Row]:
    listed = rows_in(project, "headers")
    return {row.old: row for row in derived_rows(project, "headers") if row.old not in listed}


def _may_rely_on(source: Source) -> Iterator[Source]:
    """Every file that is compiled together with this one, and all TableGen, whose generated code is not read."""
    includes = cpp.include_graph(source.project)
    original = source.project.files.get(source.path, source)
    yield source
    for user in (original, *includes.outermost_includers(original)):
        yield from includes.with_included(user)
    yield from source.project.sources(Language.TABLEGEN)


def _names_any(source: Source, names: Sequence[str]) -> bool:
    """A name in the path of an include does not count."""
    uses = (at for name in source.words_among(set(names)) for at in source.offsets_of(name))
    return any(not any(each.start <= at < each.end for each in cpp.includes_in(source)) for at in uses)


def _surviving_includes(project: Project, header: str) -> list[str]:
    """The fewest headers of the target that give all that is left of what the header included."""
    history, target, _ = upstream.apis(project)
    last = history.at(history.header_lifetime(header).stop - 1)
    gone = [each for each in last.reachable_headers(header) if not target.has(each)]
    left = {included for each in gone for included in last.direct_includes(each) if target.has(included)}
    kept: list[str] = []
    for each in sorted(left, key=lambda each: (-len(target.reachable_headers(each)), each)):
        if not any(each in target.reachable_headers(other) for other in kept):
            kept.append(each)
    return sorted(kept)
