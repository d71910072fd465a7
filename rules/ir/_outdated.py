"""Reports IR, RUN lines and Python that are older than the run's origin.

A run looks only for the changes after its origin. To find older code, a rule is also checked in an earlier run, which
ends at the origin: whatever that run would fix, or report as an error, is older.
"""

from collections.abc import Callable, Iterable, Iterator

from codemods import Finding, Fix, Project, Results, Rule, Source, ir
from codemods.engine.limitations import Limitation
from codemods.tables.selection import older_than_origin


def report_outdated(rule: Rule, check: Callable[[Source], Iterable[Fix | Finding]] | None = None) -> None:
    """Adds the report to a rule. Call it after the rule's handlers. `check` replaces them in the earlier run."""

    def report(source: Source) -> Results:
        project = source.project
        for result in (check or rule.check)(source.derived(_in_earlier_run)):
            finding = _as_finding(source, result)
            if finding and not _may_be_old_on_purpose(source, finding.offset):
                yield older_than_origin(project, finding.offset, finding.cause, finding.detail)

    rule.on(_FilesAlreadyMigrated(rule))(report)


def skip_when_outdated(source: Source) -> bool:
    """The `when=` of a handler whose old form MLIR still accepts, so that the form is no sign of old code."""
    return not isinstance(source.project, _EarlierRun)


class _EarlierRun(Project):
    """The same files, in a run whose target is this run's origin."""


class _FilesAlreadyMigrated:
    """Each file of a run whose origin already calls for the rule."""

    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self.languages = rule.languages

    def matches(self, source: Source) -> Iterator[Source]:
        origin = source.project.origin
        if origin is not None and self._rule.is_due(None, origin):
            yield source


def _in_earlier_run(source: Source) -> Source:
    return Source(source.project.derived(_run_up_to_origin), source.path, source.text)


def _run_up_to_origin(project: Project) -> Project:
    assert project.origin
    return _EarlierRun(
        project.named,
        lambda: project.files,
        target=project.origin,
        rules=project.rules,
        python_roots=project.python_roots,
    )


def _as_finding(source: Source, result: Fix | Finding) -> Finding | None:
    if isinstance(result, Finding):
        return result if result.severity == "error" and not isinstance(result, Limitation) else None
    if result.unsafe:
        return None
    edit = next((each for each in result.edits if each.start < each.end), result.edits[0])
    old = source.text[edit.start : edit.end]
    detail = f"`{' '.join(old.split())}` becomes `{edit.text.strip()}`" if old else f"it lacks `{edit.text.strip()}`"
    return Finding("error", edit.start, "this form has changed: an earlier --from rewrites it", detail)


def _may_be_old_on_purpose(source: Source, offset: int) -> bool:
    """A test may forbid an old form, or expect an error for it."""
    views = ir.views(source)
    section = views[0].section(offset)
    is_checked = source.text[offset] == views[-1].text[offset]
    expects_error = source.text.find("expected-error", section.start, section.end) >= 0
    return (is_checked and views[-1].is_negative(offset)) or (expects_error and section.view.text[offset] != " ")
