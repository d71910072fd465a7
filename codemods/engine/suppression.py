"""`// migrate: ignore` and `# migrate: ignore[rule, ...]`: comments that exempt a line."""

import re
from itertools import chain

from codemods.engine.edits import Fix
from codemods.engine.findings import Finding
from codemods.engine.text import TextFile

_COMMENT = re.compile(r"(?://|#|/\*)[ \t]*migrate:[ \t]*ignore(?:\[([^\]\r\n]*)\]|(?![\w\[-]))")


def is_suppressed(source: TextFile, rule: str, result: Fix | Finding) -> bool:
    """Whether a comment exempts the result. One ignored line holds back a whole fix."""
    if isinstance(result, Finding):
        source, spans = result.elsewhere or source, [(result.offset, result.offset)]
    if not (ignored := source.derived(_ignored_lines)):
        return False
    if isinstance(result, Fix):
        spans = [edit[:2] for edit in result.edits if not edit.shared] or [edit[:2] for edit in result.edits]
    lines = (range(source.line_number(start), source.line_number(max(end - 1, start)) + 1) for start, end in spans)
    return any(not rules or rule in rules for line in chain(*lines) for rules in ignored.get(line, ()))


def _ignored_lines(source: TextFile) -> dict[int, list[list[str]]]:
    """By line, the rules that each comment names. A comment that is alone on its line also covers the next."""
    ignored: dict[int, list[list[str]]] = {}
    if not source.holds("migrate:"):
        return ignored
    for comment in _COMMENT.finditer(source.text):
        own = source.line_number(comment.start())
        for line in (own, own + 1) if source.starts_line(comment.start()) else (own,):
            ignored.setdefault(line, []).append(re.findall(r"[\w-]+", comment[1] or ""))
    return ignored
