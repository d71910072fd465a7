"""`// migrate: ignore` and `# migrate: ignore[rule, ...]`: for their own line, or, alone on one, for the next."""

import re
from itertools import chain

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
    lines = (range(source.line_number(start), source.line_number(max(end - 1, start)) + 1) for start, end in spans)
    return any(not rules or rule in rules for line in chain(*lines) for rules in ignored.get(line, ()))


def _ignored_lines(source: Source) -> dict[int, list[list[str]]]:
    """The rules that each comment for the line names."""
    ignored: dict[int, list[list[str]]] = {}
    for comment in _COMMENT.finditer(source.text) if source.holds("migrate:") else ():
        own = source.line_number(comment.start())
        for line in (own, own + 1) if source.starts_line(comment.start()) else (own,):
            ignored.setdefault(line, []).append(re.findall(r"[\w-]+", comment[1] or ""))
    return ignored
