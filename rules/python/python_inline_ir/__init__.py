"""Migrate the IR and the op names that Python code holds in strings.

A string that goes to `Module.parse`, or the `parse` of an operation, type or attribute, is put through the run's
rules for `.mlir` files. If the run has none, as when this rule is named alone, all that the target calls for are
used. In any other long string that reads as IR, their fixes need `--unsafe-fixes`, since it may be old on purpose. A
string that is just the name of an op follows that op's rename where it is seen to be used as one, and is
otherwise reported.
"""

import re

from codemods import Example, Finding, Fix, Language, Project, Results, Rule, Source, python, run_rules, warning
from codemods.engine.catalogue import all_rules
from codemods.python import Call, Node, Text
from codemods.tables.selection import obstacle, rows_in

from ...ir._forms import MERGED_OPS, merged
from ...ir._outdated import report_outdated
from .op_name_strings import may_name_an_op, names_an_op

rule = Rule(
    "python-inline-ir",
    __doc__,
    available=14,
    due=14,
    example=Example(
        """
        from mlir import ir

        def is_maximum(op):
            return op.name == "arith.maxf"
        """,
        """
        from mlir import ir

        def is_maximum(op):
            return op.name == "arith.maximumf"
        """,
        path="example.py",
    ),
)

PARSERS = [f"mlir.ir.{each}.parse" for each in ("Module", "Operation", "Type", "Attribute")]

HAS_HOLES = "this IR has changed, unless its run-time parts make up for that: check them, or use --unsafe-fixes"
MAY_BE_IR = "this string reads as IR that has changed: if it is parsed, let --unsafe-fixes migrate it"


def _ir_rules(project: Project) -> list[Rule]:
    rules = [each for each in project.rules if Language.MLIR in each.languages]
    if not rules:
        due = (each for each in all_rules() if each.is_due(project.origin, project.target))
        rules = [each for each in due if Language.MLIR in each.languages]
    return rules


def _migrate(string: Node) -> Results:
    text, project = python.text_of(string), string.source.project

    def move_to_file(rule: Rule, result: Fix | Finding) -> Fix | Finding | None:
        if isinstance(result, Finding) and result.contradicts_origin:
            return None  # `report_outdated` below reports the same site.
        if isinstance(result, Fix) and not result.unsafe and _depends_on_hole(text, result):
            result = Fix(*result.edits, unsafe=warning(result.edits[0].start, HAS_HOLES))
        return text.place(result)

    if text.text:
        source = Source(project, "inline.mlir", text.text)
        yield from (result for _, result in run_rules(project.derived(_ir_rules), source, move_to_file))


def _depends_on_hole(text: Text, fix: Fix) -> bool:
    """Whether a run-time part of the string could make the fix wrong. It never does so for a plain rename."""
    sides = (side for edit in fix.edits for side in (text.text[edit.start : edit.end], edit.text))
    is_rename = all(side.replace(".", "_").isidentifier() for side in sides)
    return not is_rename and any(map(text.is_near_hole, fix.edits))


def _parsed_strings(calls: list[Call]) -> list[Node]:
    arguments = (call.argument(0, "asm", "source") for call in calls if call.callee.name in PARSERS)
    return [value for argument in arguments if argument for value in python.values_of(argument)]


@rule.on(python.Calls(*PARSERS))
def migrate_parsed_text(call: Call) -> Results:
    for string in _parsed_strings([call]):
        yield from _migrate(string)


@rule.on(python.Sites(r"%\w+(?::\d+)? = \"?\w+[. ]|func @\w+\(", *python.STRINGS))
def migrate_other_text(node: Node) -> Results:
    string = python.literal_of(node)
    is_docstring = string.parent.kind == "Expr"
    if is_docstring or not string.text.endswith(('"""', "'''")):
        return
    if any(
        string in python.text_of(each).literals
        for each in _parsed_strings(list(python.calls_in(node.tree.root, "parse")))
    ):
        return
    for result in _migrate(string):
        if isinstance(result, Finding):
            yield result._replace(severity="warning")
        else:
            yield Fix(*result.edits, unsafe=result.unsafe or warning(result.edits[0].start, MAY_BE_IR))


def _merged_ops(project: Project) -> list[str]:
    return [name for name, (change, _) in MERGED_OPS.items() if project.crosses(change)]


def _op_names(project: Project) -> str:
    names = "|".join(re.escape(name) for name in (*rows_in(project, "ops"), *_merged_ops(project)) if "." in name)
    return names and rf"""(?:"(?:{names})"|'(?:{names})')"""


@rule.on(python.Sites(_op_names, "SimpleString"))
def rename_op(string: Node) -> Results:
    project, name, quote = string.source.project, string.text[1:-1], string.text[0]
    if not may_name_an_op(string) and not names_an_op(string):
        return
    if name in _merged_ops(project):
        yield merged(name, string.start)._replace(severity="error" if names_an_op(string) else "warning")
    elif rows := rows_in(project, "ops").get(name):
        row = rows[0]
        if not names_an_op(string):
            yield row.report(string.start, "if this is the name of an op,")
        elif finding := obstacle(row, project, string.start):
            yield finding
        elif not any(row.new[0] == each.text[1:-1] for each in string.parent.parent.descendants("SimpleString")):
            yield Fix(string.replace(quote + row.new[0] + quote))


report_outdated(rule)
