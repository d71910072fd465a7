"""A rule that edits C++."""

from codemods.cpp.code import Code
from codemods.engine import rule
from codemods.engine.edits import Fix
from codemods.engine.findings import Finding, warning
from codemods.engine.source import Source
from codemods.preprocessor.conditions import Conditions, may_have_conditions

SPLIT = "an `#if` stands in the middle of what has to change here: migrate it by hand"


class Rule(rule.Rule):
    """Reports each fix that would overwrite a line of an `#if`, which the mask has hidden from the rule."""

    def check(self, source: Source) -> list[Fix | Finding]:
        results = super().check(source)
        if not results or not source.has_derived(Code) or not may_have_conditions(source):
            return results
        conditions = source.derived(Conditions)
        return [_unless_split(each, conditions) if isinstance(each, Fix) else each for each in results]


def _unless_split(fix: Fix, conditions: Conditions) -> Fix | Finding:
    split = next((edit for edit in fix.edits if conditions.change_within(edit.start, edit.end)), None)
    return warning(split.start, SPLIT) if split else fix
