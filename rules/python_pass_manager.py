"""Anchor the pipeline given to `PassManager.parse`, and give `run` an operation.

From 16 a pipeline names the op that it runs on, and from 17 `run` takes an operation, not a module. Passes and
anchors in the pipeline are renamed as they are in RUN lines. A pipeline that is built at run time is reported, and
so is `run` on an object whose class is not known.
"""

import re

from codemods import Edit, Example, Fix, Results, Rule, python, warning
from codemods.python import HOLE, Call, Node

from .shared.pipelines import anchor_of, migrate_pipeline

rule = Rule(
    "python-pass-manager",
    __doc__,
    available=14,
    due=14,
    example=Example(
        """
        from mlir.passmanager import PassManager

        def simplify(module):
            manager = PassManager.parse("builtin.func(cse),symbol-dce")
            manager.run(module)
        """,
        """
        from mlir.passmanager import PassManager

        def simplify(module):
            manager = PassManager.parse("builtin.module(func.func(cse),symbol-dce)")
            manager.run(module.operation)
        """,
        path="example.py",
    ),
)

MANAGER, MODULE = "mlir.passmanager.PassManager", "mlir.ir.Module"

NEEDS_ANCHOR = "from 16 a pipeline names the op that it runs on: "
UNKNOWN_PIPELINE = NEEDS_ANCHOR + "wrap this one in `builtin.module(...)` unless it has an anchor"
OTHER_ANCHOR = NEEDS_ANCHOR + "wrap this one in `builtin.module(...)` if it is run on a module"
UNKNOWN_RUNNER = "from 17 `PassManager.run` takes an operation: if this is one, pass `module.operation`"


@rule.on(python.Calls(f"{MANAGER}.parse"))
def update_pipeline(call: Call) -> Results:
    pipeline, project = call.argument(0, "pipeline"), call.node.source.project
    if pipeline:
        yield from _rename_passes(pipeline)
    if not project.crosses(16):
        return
    anchors = (
        {anchor_of(python.text_of(each).text, HOLE) for each in python.values_of(pipeline)} if pipeline else {None}
    )
    if anchors <= {"builtin.module", "module", "any"}:
        return
    if not pipeline or None in anchors or anchors & {"builtin.module", "module", "any"}:
        yield warning(call.callee.last.start, UNKNOWN_PIPELINE)
    elif anchors == {""} or project.origin or project.target == 16 or _is_run_on_module(call.node):
        yield Fix(*_wrap(pipeline))
    else:
        yield warning(call.callee.last.start, OTHER_ANCHOR)


@rule.on(python.Sites(r"add\b(?<=\.add)(?=\s*\()", "Attribute", needs="PassManager"))
def update_added_passes(method: Node) -> Results:
    call = python.call_of(method)
    if call and python.is_instance(method["value"], MANAGER) and (pipeline := call.argument(0, "pipeline")):
        yield from _rename_passes(pipeline)


def _rename_passes(pipeline: Node) -> Results:
    for text in map(python.text_of, python.values_of(pipeline)):
        yield from map(text.place, migrate_pipeline(pipeline.source.project, text.text))


def _wrap(pipeline: Node) -> list[Edit]:
    first = last = pipeline
    while first.kind == "ConcatenatedString":
        first = first["left"]
    while last.kind == "ConcatenatedString":
        last = last["right"]
    opening, closing = (re.match(r"""\w*("{3}|'{3}|["'])""", each.text) for each in (first, last))
    if opening and closing and first.kind.endswith("String"):
        start, end = first.start + opening.end(), last.end - len(closing[1])
        if start == end:
            return [Edit(start, end, "builtin.module()")]
        return [Edit(start, start, "builtin.module("), Edit(end, end, ")")]
    binds_loosely = pipeline.kind in ("IfExp", "NamedExpr") and pipeline.outer_start == pipeline.start
    return [
        pipeline.prepend('"builtin.module(" + ' + "(" * binds_loosely),
        pipeline.append(")" * binds_loosely + ' + ")"'),
    ]


def _is_run_on_module(manager: Node) -> bool:
    """Release 16 and those before it run only on modules, so a `run` in the old form also shows it."""
    runs = [
        call.argument(0, "module", "operation")
        for call in manager.tree.calls("run")
        if call.callee.kind == "Attribute" and manager in python.values_of(call.callee["value"])
    ]
    modules = [
        each["value"] if each and each.kind == "Attribute" and each.word == "operation" else each for each in runs
    ]
    return bool(modules) and all(each and python.is_instance(each, MODULE) for each in modules)


@rule.on(
    python.Sites(
        r"run\b(?<=\.run)(?!\([\w.]+\.operation\)|\(\))", "Attribute", needs=r"PassManager|\bModule\b", before=17
    )
)
def run_on_operation(method: Node) -> Results:
    call, receiver = python.call_of(method), method["value"]
    target = call.argument(0, "module") if call and len(call.node.all("args")) == 1 else None
    if not target or receiver.name or (not target.parent.get("keyword") and _is_operation(target)):
        return
    if python.is_instance(receiver, MANAGER):
        keyword = target.parent.get("keyword")
        is_primary = target.kind in ("Name", "Attribute", "Call", "Subscript") or target.outer_start < target.start
        edits = [target.append(".operation")] if is_primary else [target.prepend("("), target.append(").operation")]
        yield Fix(*([] if _is_operation(target) else edits), *([keyword.replace("operation")] if keyword else []))
    elif (classes := python.classes_of(receiver)) & {python.UNKNOWN, MANAGER}:
        is_likely = "PassManager" in method.source.text and python.classes_of(target) == {python.UNKNOWN}
        if MANAGER in classes or is_likely or python.is_instance(target, MODULE):
            yield warning(method.last.start, UNKNOWN_RUNNER)


def _is_operation(node: Node) -> bool:
    def is_one(value: Node) -> bool:
        if value.kind == "Call" and value["func"].word == "clone":
            return True  # A module has no `clone`.
        if value.kind == "Subscript":
            return value["value"].word == "operations"
        if value.kind == "Attribute" and value.word in ("operation", "opview", "owner", "parent"):
            return value["value"].text != "self" or value.word == "operation"
        return all(map(python.is_op_class, python.classes_of(value)))

    return is_one(node) or all(map(is_one, python.values_of(node)))
