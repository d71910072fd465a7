"""`// migrate: ignore` and `# migrate: ignore[rule, ...]`: for their own line, or, alone on one, for the next."""

import re

from codemods.engine.edits import Fix
from codemods.engine.findings import Finding
from codemods.engine.source import Source

_COMMENT = re.compile(r"(?://|#|/\*)[ \t]*migrate:[ \t]*ignore(?:\[([^\]\r\n]*)\]|(?![\w\[-]))")


def is_suppressed(source: Source, rule: str, result: Fix | Finding) -> bool:
    """A fix is whole or nothing, so one ignored line that it edits is enough."""
    if isinstance(result, Finding):
        source, spans = result.elsewhere or source, [(result.offset, result.offset)]
    if not (ignored := source.derived(_ignored_lines)):
        return False
    if isinstance(result, Fix):
        spans = [edit[:2] for edit in result.edits if not edit.shared] or [edit[:2] for edit in result.edits]
    return any(
        start < line_end and line_start <= max(end - 1, start) and (not rules or rule in rules)
        for line_start, line_end, rules in ignored
        for start, end in spans
    )


def _ignored_lines(source: Source) -> list[tuple[int, int, list[str]]]:
    ignored = []
    for comment in _COMMENT.finditer(source.text) if source.holds("migrate:") else ():
        start, end = source.line_start(comment.start()), source.line_end(comment.start())
        is_alone = source.starts_line(comment.start())
        ignored.append((start, source.line_end(end) if is_alone else end, re.findall(r"[\w-]+", comment[1] or "")))
    return ignored
