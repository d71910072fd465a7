"""Reports the IR, RUN lines and Python that the origin had already lost.

A run looks only for the changes after its origin. What a run up to the origin would have to change is older.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator

from codemods import Finding, Fix, Language, Project, Results, Rule, Source, ir
from codemods.tables.selection import older_than_origin

_STILL_ACCEPTED = r"\w+_segment_sizes|\d+\s*:\s*\w+"
_NAMES_A_RELEASE = r"\b(?:in|from) \d\d\b"


def report_outdated(rule: Rule, check: Callable[[Source], Iterable[Fix | Finding]] | None = None) -> None:
    """Call it below the rule's handlers. `check` narrows them to those whose old forms no longer work."""

    def report(source: Source) -> Results:
        project = source.project
        for result in (check or rule.check)(source.derived(_in_earlier_run)):
            finding = _as_finding(source, result)
            if finding and not _may_be_old_on_purpose(source, finding.offset):
                yield older_than_origin(project, finding.offset, finding.cause, finding.detail)

    rule.on(_FilesPast(rule.due or 0, rule.languages))(report)


class _FilesPast:
    """Each file of a run that starts at or after the release."""

    def __init__(self, release: int, languages: Collection[Language]) -> None:
        self._release = release
        self.languages = languages

    def matches(self, source: Source) -> Iterator[Source]:
        if source.project.origin is not None and source.project.origin >= self._release:
            yield source


def _in_earlier_run(source: Source) -> Source:
    return Source(source.project.derived(_run_up_to_origin), source.path, source.text)


def _run_up_to_origin(project: Project) -> Project:
    assert project.origin
    return Project(
        project.named,
        lambda: project.files,
        target=project.origin,
        rules=project.rules,
        python_roots=project.python_roots,
    )


def _as_finding(source: Source, result: Fix | Finding) -> Finding | None:
    if isinstance(result, Finding):
        return result if result.severity == "error" and re.search(_NAMES_A_RELEASE, result.cause) else None
    edit = next((each for each in result.edits if each.start < each.end), result.edits[0])
    old = source.text[edit.start : edit.end]
    if result.unsafe or re.fullmatch(_STILL_ACCEPTED, old):
        return None
    detail = f"`{' '.join(old.split())}` becomes `{edit.text.strip()}`" if old else f"it lacks `{edit.text.strip()}`"
    return Finding("error", edit.start, "this form has changed: an earlier --from rewrites it", detail)


def _may_be_old_on_purpose(source: Source, offset: int) -> bool:
    """A test may forbid an old form, or expect an error for it."""
    views = source.derived(ir.views)
    section = views[0].section(offset)
    is_checked = source.text[offset] == views[-1].text[offset]
    expects_error = source.text.find("expected-error", section.start, section.end) >= 0
    return (is_checked and views[-1].is_negative(offset)) or (expects_error and section.view.text[offset] != " ")
