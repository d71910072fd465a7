"""A rule that edits C++."""

from codemods.cpp.text.code import Code
from codemods.engine import rule
from codemods.engine.edits import Fix
from codemods.engine.findings import Finding, warning
from codemods.engine.source import Source

SPLIT = "an `#if` stands in the middle of what has to change here: migrate it by hand"


class Rule(rule.Rule):
    """Reports each fix that would overwrite a line of an `#if`, which the mask has hidden from the rule."""

    def check(self, source: Source) -> list[Fix | Finding]:
        results = super().check(source)
        if not results or not source.has_derived(Code):
            return results
        code = source.derived(Code)
        return [_unless_split(each, code) if isinstance(each, Fix) else each for each in results]


def _unless_split(fix: Fix, code: Code) -> Fix | Finding:
    split = next((edit for edit in fix.edits if code.has_condition_in(edit.start, edit.end)), None)
    return warning(split.start, SPLIT) if split else fix
