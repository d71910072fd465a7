"""The rows that apply to a run: those of `releases/*.toml`, and the user's own."""

import os
from collections.abc import Callable, Iterator
from functools import cache

from codemods import Finding, Project, Row, read_table, upstream
from codemods.engine.catalogue import rules_folder

FOLDER = os.path.join(rules_folder(), "releases")
GENERATED_IN_EVERY_DIALECT = frozenset(("stringifyEnum", "symbolizeEnum"))


def built_in_rows(first: int = 0, last: int = 1000) -> Iterator[Row]:
    for file in sorted(os.listdir(FOLDER)):
        if file.endswith(".toml") and first <= (release := int(file.removesuffix(".toml"))) <= last:
            yield from _table(file, release)


@cache
def _table(file: str, release: int) -> list[Row]:
    return read_table(os.path.join(FOLDER, file), release)


def _by_section(project: Project) -> dict[str, dict[str, list[Row]]]:
    built_in = built_in_rows((project.origin or 0) + 1, upstream.last_listed_release(project.target))
    sections: dict[str, dict[str, list[Row]]] = {}
    for row in (*(own for own in project.rows if own.release <= project.target), *built_in):
        sections.setdefault(row.section, {}).setdefault(row.word, []).append(row)
    return sections


def rows_in(project: Project, section: str) -> dict[str, list[Row]]:
    """By the last part of the old name, oldest first."""
    return project.derived(_by_section).get(section, {})


def is_built_in(project: Project, row: Row) -> bool:
    return row not in project.rows


def skipped_row(project: Project, section: str, old: str) -> Row | None:
    """The row for this old name that `--from` has left out of the run."""
    history = upstream.history_of(project)
    rows = (each for row in built_in_rows(last=project.origin or 0) for each in (row, *moves_of(history, row)))
    return next((row for row in rows if (row.section, row.old) == (section, old) and not row.crossing), None)


def older_than_origin(project: Project, offset: int, problem: str, detail: str = "") -> Finding:
    """For an old form that the origin had already lost. `problem` says what changed, and when."""
    cause = f"{problem}. So this code is older than {project.origin}, which {project.origin_source} gives"
    return Finding("error", offset, cause, detail, contradicts_origin=True)


def moves_of(history: upstream.History, row: Row) -> Iterator[Row]:
    """A row for each name that a row of `[namespaces]` covers."""
    for name, namespace in history.moved_names(row.release, row.old, row.new) if row.section == "namespaces" else ():
        if name not in GENERATED_IN_EVERY_DIALECT:
            yield Row("names", f"{row.old}::{name}", row.release, [f"{namespace}::{name}"])


@cache
def words_in(section: str) -> Callable[[Project], set[str]]:
    return lambda project: set(rows_in(project, section))


def surely_precedes(project: Project, row: Row) -> bool:
    """Whether `--from` vouches that the code is older than the row."""
    if not row.release:
        return project.origin_source == "--from"
    return project.surely_crosses(upstream.earliest_release(row.release))


def obstacle(row: Row, project: Project, offset: int) -> Finding | None:
    """The finding for a row that this run must not apply."""
    if row.release > project.target:
        return row.report(offset, "if your 18 has the change,")
    if row.crossing and not surely_precedes(project, row):
        return row.report(offset, "if this code is from before that, pass --from on the command line, or")
    return row.report(offset) if row.advice else None
