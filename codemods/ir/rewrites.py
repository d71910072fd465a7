"""Rewrites and reports of IR that are stated as data. Pass one to `rule.add`."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from codemods.engine.changes import Change
from codemods.engine.edits import Edit, Fix
from codemods.engine.findings import Finding, Severity
from codemods.engine.project import Source
from codemods.ir.lexer import Piece
from codemods.ir.matchers import Op, Ops, Texts


class Rewrite:
    """Rewrites the ops that have one of some forms, and reports those that are old in another way."""

    languages = Ops.languages

    def __init__(self, ops: Ops, forms: Mapping[str, str], *, otherwise: str = "") -> None:
        """
        `ops`: the ops to look at. Its `since` must be a `Change`.
        `forms`: maps a form, as for `Op.read`, to the op's new text, in which `$OP` is its name. A CHECK line may stop
        before the form's ` : `.
        `otherwise`: an op of no such form is reported if it has this one, as for `Report`.
        """
        self._ops = ops
        self._change = _change_of(ops)
        self._forms = forms
        self._otherwise = otherwise

    def triggers(self) -> Collection[str]:
        return self._ops.triggers()

    def matches(self, source: Source) -> Iterator[Fix | Finding]:
        for op in self._ops.matches(source):
            for form, new in self._forms.items():
                if parts := _read_as_far_as_written(op, form):
                    yield op.view.fix(Edit(op.start, parts[-1].end, new.replace("$OP", op.name.text)))
                    break
            else:
                if self._otherwise and _has_form(op, self._otherwise):
                    yield op.report(self._change)


class Report:
    """Reports each match with the advice of the matcher's change."""

    languages = Ops.languages

    def __init__(
        self,
        matcher: Ops | Texts,
        *,
        forms: Sequence[str] = (),
        parents: Collection[str] = (),
        severity: Severity = "error",
    ) -> None:
        """
        `matcher`: its `since` must be a `Change`.
        `forms`: an op must have one of these, as for `Op.read`. In a form, `...` skips any part of the op's line.
        `parents`: an op must be directly inside one of these.
        """
        self._matcher = matcher
        self._change = _change_of(matcher)
        self._forms = forms
        self._parents = parents
        self._severity = severity

    def triggers(self) -> Collection[str]:
        return self._matcher.triggers() if isinstance(self._matcher, Ops) else ()

    def matches(self, source: Source) -> Iterator[Finding]:
        for match in self._matcher.matches(source):
            if isinstance(match, Piece):
                yield self._change.report(match.start, severity=self._severity)
            elif self._is_old(match):
                yield match.report(self._change)._replace(severity=self._severity)

    def _is_old(self, op: Op) -> bool:
        if self._parents and op.parent not in self._parents:
            return False
        return not self._forms or any(_has_form(op, form) for form in self._forms)


def _change_of(matcher: Ops | Texts) -> Change:
    if not isinstance(matcher.since, Change):
        raise TypeError("the matcher needs `since=Change(...)`, whose advice is the finding")
    return matcher.since


def _read_as_far_as_written(op: Op, form: str) -> list[Piece] | None:
    parts = op.read(form)
    if not parts and op.view.is_check:
        return op.read(form.partition(" : ")[0])
    return parts


def _has_form(op: Op, form: str) -> bool:
    first, _, later = form.partition("...")
    return op.read(first) is not None and (not later or op.rest.contains(later))
