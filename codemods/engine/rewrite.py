"""Runs rules over one file, in memory, until nothing more changes."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from codemods.engine.edits import Fix, Merge
from codemods.engine.failure import Failure
from codemods.engine.findings import Finding, Reported, error
from codemods.engine.rule import Rule
from codemods.engine.source import Source

MAX_ROUNDS = 100
_WIDE_ENCODING = error(0, "this file is UTF-16, UTF-32 or binary, and was not read: save it as UTF-8")


class Outcome(NamedTuple):
    path: str
    new_text: str | None = None
    """None if the file stays as it is."""
    fingerprint: int = 0
    """The hash of the text that was read."""
    fixes: Sequence[tuple[str, int]] = ()
    """How many, by rule."""
    findings: Sequence[Reported] = ()
    """Placed in the new text."""
    findings_if_unwritten: Sequence[Reported] = ()
    failure: str | None = None


def rewrite(original: Source, rules: Sequence[Rule]) -> Outcome:
    if "\0" in original.text[:200]:
        unread = [_place(original, "encoding", _WIDE_ENCODING)]
        return Outcome(original.path, findings=unread, findings_if_unwritten=unread)

    source, merges, counts = original, list[Merge](), Counter[str]()
    for _ in range(MAX_ROUNDS):
        fixes, findings = _check(source, rules)
        merge = Merge(source.text, fixes)
        if merge.text == source.text:
            break
        merges.append(merge)
        counts.update(fixes[fix] for fix in merge.applied)
        source = Source(source.project, source.path, merge.text)
    else:
        raise Failure(f"{', '.join(sorted(set(fixes.values())))} keeps changing its own output")

    def in_original(finding: Finding) -> Finding:
        offset = finding.offset
        for merge in () if finding.elsewhere else reversed(merges):
            offset = merge.old_offset(offset)
        return finding._replace(offset=offset)

    return Outcome(
        original.path,
        source.text if merges else None,
        hash(original.text),
        list(counts.items()),
        [_place(source, rule, finding) for rule, finding in findings],
        [_place(original, rule, in_original(finding)) for rule, finding in findings],
    )


def _check(source: Source, rules: Sequence[Rule]) -> tuple[dict[Fix, str], list[tuple[str, Finding]]]:
    fixes: dict[Fix, str] = {}
    findings: list[tuple[str, Finding]] = []
    for rule in sorted(rules, key=lambda rule: rule.last):
        if rule.last and fixes:
            break
        try:
            for result in rule.check(source):
                if isinstance(result, Finding):
                    findings.append((rule.name, result))
                elif result.unsafe and not source.project.unsafe_fixes:
                    findings.append((rule.name, result.unsafe))
                else:
                    fixes[result] = rule.name
        except Exception as fault:
            raise Failure(f"rule {rule.name} failed with {fault!r}") from fault
    return fixes, findings


def _place(source: Source, rule: str, finding: Finding) -> Reported:
    source = finding.elsewhere or source
    line, column = source.position(finding.offset)
    return Reported(source.path, line, column, rule, finding.severity, finding.cause, finding.detail)
