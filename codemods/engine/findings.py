"""What a rule says about a site that it leaves for a person."""

from __future__ import annotations

from typing import Literal, NamedTuple

from codemods.engine.source import Source

Severity = Literal["error", "warning"]


class Finding(NamedTuple):
    severity: Severity
    offset: int
    cause: str
    """The problem and its cure, worded alike for every site of the kind. Reports group by it."""
    detail: str = ""
    elsewhere: Source | None = None
    """The file that `offset` is in, when that is not the matched one."""
    contradicts_origin: bool = False
    """The site shows that the code is older than the run was told."""


def error(offset: int, cause: str, detail: str = "", elsewhere: Source | None = None) -> Finding:
    """The target release needs a person here."""
    return Finding("error", offset, cause, detail, elsewhere)


def warning(offset: int, cause: str, detail: str = "") -> Finding:
    return Finding("warning", offset, cause, detail)


class Reported(NamedTuple):
    """A finding at its final place."""

    path: str
    line: int
    column: int
    rule: str
    severity: Severity
    cause: str
    detail: str
    excerpt: str = ""
    """The line."""
    contradicts_origin: bool = False

    @property
    def message(self) -> str:
        return f"{self.cause} ({self.detail})" if self.detail else self.cause
