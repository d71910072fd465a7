"""Anchor the pipeline given to `PassManager.parse`, and give `run` an operation.

From 16 a pipeline names the op that it runs on, and from 17 `run` takes an operation, not a module. Passes and
anchors in the pipeline are renamed as they are in RUN lines. A pipeline that is built at run time is reported, and
so is `run` on an object whose class is not known. So is an old pass or flag in any other string, which may be on its
way to a pass manager or to `mlir-opt`, and a `convert-func-to-llvm` that lacks the passes that 20 split off from it.
"""

import re

from codemods import Edit, Example, Fix, Project, Results, Rule, Source, python, warning
from codemods.python import HOLE, Call, Node
from codemods.tables.selection import rows_in

from ..ir._forms import before_the_run
from ..ir._lowering_passes import split_passes_not_in
from ..ir._outdated import report_outdated
from ..ir._pipelines import MAY_BE_NESTED, MODULE_ANCHORS, anchor_of, changed_option, migrate_pipeline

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
_PARSES = python.Calls(f"{MANAGER}.parse")
_ADDS = python.Sites(r"add\b(?<=\.add)(?=\s*\()", "Attribute", words=["PassManager"])
_ANY_FILE = "^"
_FUNC_TO_LLVM = "convert-func-to-llvm"

NEEDS_ANCHOR = "from 16 a pipeline names the op that it runs on: "
UNKNOWN_PIPELINE = NEEDS_ANCHOR + "wrap this one in `builtin.module(...)` unless it has an anchor"
OTHER_ANCHOR = NEEDS_ANCHOR + "wrap this one in `builtin.module(...)` if it is run on a module"
OLD_ANCHOR = "from 15 `builtin.func` is `func.func`: if this is a pipeline, write that"
LEFT_UNLOWERED = (
    "from 20 this pass leaves `arith` and `cf` ops alone: unless other passes lower them, "
    "add `convert-arith-to-llvm` and `convert-cf-to-llvm`"
)
UNKNOWN_RUNNER = "from 17 `PassManager.run` takes an operation: if this is one, pass `module.operation`"


@rule.on(_PARSES)
def update_pipeline(call: Call) -> Results:
    pipeline, project = call.argument(0, "pipeline"), call.node.source.project
    if pipeline:
        yield from _rename_passes(pipeline)
    if not project.crosses(16):
        return
    anchors = (
        {anchor_of(python.text_of(each).text, HOLE) for each in python.values_of(pipeline)} if pipeline else {None}
    )
    if anchors <= {*MODULE_ANCHORS, "any"}:
        if project.origin is not None and before_the_run(call.node.source).derived(_has_module_anchor):
            yield warning(call.callee.last.start, MAY_BE_NESTED)
    elif not pipeline or None in anchors or anchors & {*MODULE_ANCHORS, "any"}:
        yield warning(call.callee.last.start, UNKNOWN_PIPELINE)
    elif anchors == {""} or project.surely_crosses(16) or _is_run_on_module(call.node):
        yield Fix(*_wrap(pipeline))
    else:
        yield warning(call.callee.last.start, OTHER_ANCHOR)


def _has_module_anchor(source: Source) -> bool:
    return bool(re.search(r"""["'](?:builtin\.module|module|any)\(""", source.text))


@rule.on(_ADDS)
def update_added_passes(method: Node) -> Results:
    if pipeline := _added_pipeline(method):
        yield from _rename_passes(pipeline)


def _added_pipeline(method: Node) -> Node | None:
    call = python.call_of(method)
    return call.argument(0, "pipeline") if call and python.is_instance(method["value"], MANAGER) else None


def _rename_passes(pipeline: Node) -> Results:
    for text in map(python.text_of, python.values_of(pipeline)):
        yield from map(text.place, migrate_pipeline(pipeline.source.project, text.text))


def _old_words(project: Project) -> str:
    """From the first hyphen of each, since a pattern with a fixed start is found many times faster."""
    parts = (name.partition("-") for name in rows_in(project, "options"))
    names = "|".join(f"(?<={re.escape(head)}-){re.escape(rest)}" for head, _, rest in parts if rest)
    return names and rf"-(?:{names})(?![\w-])"


@rule.on(python.Sites(_old_words, *python.STRINGS, anywhere=_ANY_FILE))
def report_passes_in_other_strings(node: Node) -> Results:
    for word in re.finditer(r"(?<![\w.%$=-])-{0,2}(\w[\w.-]*)", node.text) if _is_loose(node) else ():
        if row := changed_option(node.source.project, word[1]):
            yield row.report(node.start + word.start(1), "if this is one of MLIR's passes or flags,")


@rule.on(python.Sites(r"builtin\.func\((?=[\w{])", *python.STRINGS, before=15, anywhere=_ANY_FILE))
def report_anchor_in_other_strings(node: Node) -> Results:
    if _is_loose(node):
        yield warning(node.start + node.text.index("builtin.func("), OLD_ANCHOR)


@rule.on(python.Sites(_FUNC_TO_LLVM, *python.STRINGS, before=20, anywhere=_ANY_FILE))
def report_incomplete_lowering(node: Node) -> Results:
    if python.literal_of(node).parent.kind != "Expr" and split_passes_not_in(node.source.text):
        yield warning(node.start + node.text.index(_FUNC_TO_LLVM), LEFT_UNLOWERED)


def _is_loose(node: Node) -> bool:
    """Whether the string is no docstring, and is not seen to go to a pass manager."""
    literal = python.literal_of(node)
    return literal.parent.kind != "Expr" and literal.start not in node.source.derived(_literals_in_pipelines)


def _pipelines(source: Source) -> list[Node]:
    parses = (call for call in _PARSES.matches(source) if isinstance(call, Call))
    adds = (_added_pipeline(method) for method in _ADDS.matches(source) if isinstance(method, Node))
    return list(filter(None, (*(call.argument(0, "pipeline") for call in parses), *adds)))


def _literals_in_pipelines(source: Source) -> set[int]:
    texts = (python.text_of(value) for pipeline in _pipelines(source) for value in python.values_of(pipeline))
    return {literal.start for text in texts for literal in text.literals}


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


def _runs_by_manager(source: Source, root: Node) -> dict[Node, list[Node | None]]:
    """What each pass manager is run on."""
    runs: dict[Node, list[Node | None]] = {}
    for call in root.tree.calls("run"):
        for manager in python.values_of(call.callee["value"]) if call.callee.kind == "Attribute" else ():
            runs.setdefault(manager, []).append(call.argument(0, "module", "operation"))
    return runs


def _is_run_on_module(manager: Node) -> bool:
    """Release 16 and those before it run only on modules, so a `run` in the old form also shows it."""
    runs = manager.source.derived_for(_runs_by_manager, manager.tree.root).get(manager, [])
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
        is_likely = method.source.holds("PassManager") and python.classes_of(target) == {python.UNKNOWN}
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


report_outdated(rule, lambda source: (each for pipeline in _pipelines(source) for each in _rename_passes(pipeline)))
