"""A whole run: every named file is rewritten in memory, and only then is anything written."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from codemods.engine.failure import Failure
from codemods.engine.findings import Reported
from codemods.engine.project import Project
from codemods.engine.rewrite import Outcome, rewrite
from codemods.engine.rule import Rule
from codemods.engine.source import Source, language_of, read
from codemods.engine.workers import map_files
from codemods.engine.write import replace_file


class Run(NamedTuple):
    target: int
    written: bool
    files_read: int
    changed: dict[str, str]
    """The new text, by path."""
    fixes: Counter[str]
    findings: list[Reported]
    failures: list[tuple[str, str]]
    """The path and the cause, for each file that could not be read, rewritten or written."""


def run(project: Project, rules: Sequence[Rule], *, write: bool, jobs: int = 1) -> Run:
    def rewrite_file(path: str) -> Outcome:
        try:
            return rewrite(Source(project, path, read(path)), rules)
        except (OSError, Failure) as fault:
            return Outcome(path, failure=_cause(fault))

    languages = {language for rule in rules for language in rule.languages}
    paths = sorted(path for path in project.named if language_of(path) in languages)
    changed: dict[str, str] = {}
    fixes: Counter[str] = Counter()
    findings: set[Reported] = set()
    failures: list[tuple[str, str]] = []
    for outcome in map_files(rewrite_file, paths, jobs):
        failure = outcome.failure
        if write and outcome.new_text is not None:
            try:
                replace_file(outcome.path, outcome.new_text, outcome.fingerprint)
            except (OSError, Failure) as fault:
                failure = _cause(fault)
        if failure:
            failures.append((outcome.path, failure))
        elif outcome.new_text is not None:
            changed[outcome.path] = outcome.new_text
            fixes.update(dict(outcome.fixes))
        findings.update(outcome.findings if write and not failure else outcome.findings_if_unwritten)
    return Run(project.target, write, len(paths), changed, fixes, sorted(findings), failures)


def _cause(fault: OSError | Failure) -> str:
    return (isinstance(fault, OSError) and fault.strerror) or str(fault)
