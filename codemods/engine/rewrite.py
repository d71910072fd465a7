"""Runs rules over one file, in memory, until nothing more changes."""

import gc
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from codemods.engine.checking import run_rules
from codemods.engine.differences import Difference, differences
from codemods.engine.edits import Fix, Merge
from codemods.engine.failure import Failure, Refusal
from codemods.engine.findings import Finding, Reported
from codemods.engine.rule import Rule
from codemods.engine.source import BYTES, Language, Source
from codemods.engine.suppression import is_suppressed
from codemods.engine.write import fingerprint_of

MAX_ROUNDS = 100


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
    differences: Sequence[Difference] = ()
    """Only if the settings ask for them."""


class Settings(NamedTuple):
    rules: Sequence[Rule]
    approve: Callable[[Source, str, Fix], bool] | None = None
    """Is asked about each fix, with its rule's name."""
    clang_format: str | None = None
    wants_differences: bool = False


def refused(path: str, refusal: Refusal) -> Outcome:
    findings = [Reported(path, 1, 1, "limits", "error", str(refusal), "")]
    return Outcome(path, findings=findings, findings_if_unwritten=findings)


class Rewriting:
    def __init__(self, original: Source, settings: Settings) -> None:
        self._original = original
        self._start_round(original.text)
        self._settings = settings
        self._merges: list[Merge] = []
        self._counts: Counter[str] = Counter()
        self._answers: dict[object, bool] = {}

    def outcome(self) -> Outcome:
        original = self._original
        if "\0" in original.text[:200]:
            raise Refusal("this file is UTF-16, UTF-32 or binary, and was not read: save it as UTF-8")
        findings = self._settle()
        if self._settings.clang_format and self._merges and original.language is Language.CPP:
            from codemods.engine.formatting import format_changes  # Its imports would slow every run.

            layout = format_changes(self._settings.clang_format, self._source, self._differences())
            self._apply(Merge(self._source.text, [layout]))
            findings = self._settle()
        placed = [_place(self._source, rule, finding) for rule, finding in findings]
        if not self._merges:
            return Outcome(original.path, findings=placed, findings_if_unwritten=placed)
        unwritten = [
            _place(original, rule, each if each.elsewhere else each._replace(offset=self._original_offset(each.offset)))
            for rule, each in findings
        ]
        outcome = Outcome(
            original.path, self._source.text, fingerprint_of(original.text), [*self._counts.items()], placed, unwritten
        )
        return outcome._replace(differences=self._differences()) if self._settings.wants_differences else outcome

    def _differences(self) -> list[Difference]:
        return list(differences(self._original.text, self._source.text, self._original_offset))

    def _settle(self) -> list[tuple[str, Finding]]:
        for _ in range(MAX_ROUNDS):
            fixes, findings = self._check()
            merge = Merge(self._source.text, fixes) if fixes else None
            if merge is None or merge.text == self._source.text:
                return findings
            self._counts.update(fixes[fix] for fix in merge.applied)
            self._apply(merge)
        raise Failure(f"{', '.join(sorted(set(fixes.values())))} keeps changing its own output")

    def _apply(self, merge: Merge) -> None:
        self._merges.append(merge)
        self._start_round(merge.text)

    def _start_round(self, text: str) -> None:
        """The last round's views are freed now, while they are in the processor's cache. What survives is a fact."""
        self._source = self._original
        gc.collect(0)
        self._source = Source(self._original.project, self._original.path, text)

    def _check(self) -> tuple[dict[Fix, str], list[tuple[str, Finding]]]:
        results = run_rules(self._settings.rules, self._source, self._review)
        fixes = {result: rule.name for rule, result in results if isinstance(result, Fix)}
        return fixes, [(rule.name, result) for rule, result in results if isinstance(result, Finding)]

    def _review(self, rule: Rule, result: Fix | Finding) -> Fix | Finding | None:
        """Applies the user's choices: `--unsafe-fixes`, ignore comments and `--interactive`."""
        if isinstance(result, Fix) and result.unsafe and not self._source.project.unsafe_fixes:
            result = result.unsafe
        if is_suppressed(self._source, rule.name, result):
            return None
        if isinstance(result, Fix) and self._settings.approve and not self._is_approved(rule.name, result):
            return None
        return result

    def _is_approved(self, rule: str, fix: Fix) -> bool:
        """A fix that is declined, or that waits for another, comes up again in the next round."""
        assert self._settings.approve
        key = rule, self._original_offset(max(edit.end for edit in fix.edits)), max(fix.edits).text
        if key not in self._answers:
            self._answers[key] = self._settings.approve(self._source, rule, fix)
        return self._answers[key]

    def _original_offset(self, offset: int) -> int:
        for merge in reversed(self._merges):
            offset = merge.old_offset(offset)
        return offset


def _place(source: Source, rule: str, finding: Finding) -> Reported:
    source = finding.elsewhere or source
    line, column = source.position(finding.offset)
    start = source.line_start(finding.offset)
    excerpt = source.text[start : min(source.line_end(finding.offset), start + 400)]
    shown = excerpt.encode(BYTES).decode(errors="replace").rstrip()
    what = finding.severity, finding.cause, finding.detail
    return Reported(source.path, line, column, rule, *what, shown, finding.contradicts_origin)
