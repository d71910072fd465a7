"""The rows that apply to a run: those of `releases/*.toml`, and the user's own."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain

from codemods import upstream
from codemods.engine.catalogue import rules_folder
from codemods.engine.findings import Finding
from codemods.engine.project import Project
from codemods.tables.derived import derived_rows, skipped_derived_rows
from codemods.tables.reading import read_rows
from codemods.tables.required import required_rows, rows_fallen_due
from codemods.tables.row import Row
from codemods.tables.row_tests import RowTests

FOLDER = os.path.join(rules_folder(), "releases")
GENERATED_IN_EVERY_DIALECT = frozenset(("stringifyEnum", "symbolizeEnum"))


def built_in_rows(first: int = 0, last: int = 1000) -> Iterator[Row]:
    """The shipped rows of the releases from `first` to `last`, oldest first."""
    for file in sorted(os.listdir(FOLDER)):
        if file.endswith(".toml") and first <= (release := int(file.removesuffix(".toml"))) <= last:
            yield from _table(file, release)


@cache
def _table(file: str, release: int) -> list[Row]:
    return list(read_rows(os.path.join(FOLDER, file), release))


def _own_rows(project: Project) -> Sequence[Row]:
    return ()


def set_own_rows(project: Project, rows: Sequence[Row]) -> None:
    """Adds the rows of the user's tables to the run. Call it before any rule runs."""
    project.provide(_own_rows, rows)


def _crossed_rows(project: Project) -> Iterator[Row]:
    """The shipped rows whose change the run crosses, or may cross."""
    first = (project.origin or 0) + 1
    if not project.unnumbered_target and not project.unnumbered_origin:
        return built_in_rows(first, upstream.last_listed_release(project.target))
    return filter(project.derived(RowTests).may_be_crossed, built_in_rows(first))


def _by_section(project: Project) -> dict[str, dict[str, list[Row]]]:
    put_off = rows_fallen_due(project, built_in_rows(last=project.origin or 0))
    built_in = put_off + required_rows(project, _crossed_rows(project))
    sections: dict[str, dict[str, list[Row]]] = {}
    for row in (*(own for own in project.derived(_own_rows) if own.release <= project.target), *built_in):
        sections.setdefault(row.section, {}).setdefault(row.word, []).append(row)
    headers = sections.setdefault("headers", {})
    for row in derived_rows(project, "headers"):
        if row.evidence == "header":
            headers.setdefault(row.old, [row])
    return sections


def rows_in(project: Project, section: str) -> dict[str, list[Row]]:
    """The run's rows of one section, keyed by the last part of the old name, oldest first."""
    return project.derived(_by_section).get(section, {})


def is_built_in(project: Project, row: Row) -> bool:
    """Whether the row ships with migrate, and is not from the user's tables."""
    return row not in project.derived(_own_rows)


def skipped_row(project: Project, section: str, old: str) -> Row | None:
    """The row for this old name that `--from` has left out of the run."""
    history = upstream.history_of(project)
    rows = (each for row in built_in_rows(last=project.origin or 0) for each in (row, *moves_of(history, row)))
    skipped = chain(rows, skipped_derived_rows(project, section))
    return next((row for row in skipped if (row.section, row.old) == (section, old) and not row.crossing), None)


def older_than_origin(project: Project, offset: int, problem: str, detail: str = "") -> Finding:
    """The error for an old form that the origin had already lost. `problem` says what changed, and when."""
    cause = f"{problem}. So this code is older than {project.origin_name}, which {project.origin_source} gives"
    return Finding("error", offset, cause, detail, contradicts_origin=True)


def moves_of(history: upstream.History, row: Row) -> Iterator[Row]:
    """A row for each name that a row of `[namespaces]` covers."""
    if row.section != "namespaces":
        return
    for name, namespace in history.moved_names(row.release, row.old, row.new):
        if name not in GENERATED_IN_EVERY_DIALECT:
            yield Row("names", f"{row.old}::{name}", row.release, [f"{namespace}::{name}"])


@cache
def words_in(section: str) -> Callable[[Project], set[str]]:
    """The trigger words of a section, in the form that matchers take."""
    return lambda project: set(rows_in(project, section))


def surely_precedes(project: Project, row: Row) -> bool:
    """Whether `--from` guarantees that the code is older than the row."""
    if not row.release:
        return project.origin_source == "--from"
    return project.surely_crosses(upstream.earliest_release(row.release))


def obstacle(row: Row, project: Project, offset: int) -> Finding | None:
    """The finding to report in place of a fix, if this run must not apply the row."""
    if _is_in_doubt(row, project):
        return row.report(offset, f"if your {project.target} has the change,")
    if row.crossing and not surely_precedes(project, row):
        return row.report(offset, "if this code is from before that, pass --from on the command line, or")
    return row.report(offset) if row.advice else None


def _is_in_doubt(row: Row, project: Project) -> bool:
    """Whether nothing shows that the target has the row's change."""
    if not project.unnumbered_target:
        return row.release > project.target
    return project.derived(RowTests).is_in_doubt(row)
