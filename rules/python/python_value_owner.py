"""Expect the op's own class from `value.owner`, not an `Operation`.

From 22 the owner of a result is an `OpView`. It fails `isinstance(..., Operation)`, has no `block`, and its `name`
may be an attribute of the op. The rewrites work on both sides of the change. Where the object may not be a value,
the site is reported.
"""

from codemods import Example, Fix, Results, Rule, python, warning
from codemods.python import Call, Node

rule = Rule(
    "python-value-owner",
    __doc__,
    available=14,
    due=22,
    removed=22,
    example=Example(
        """
        from mlir import ir

        def producer(value: ir.Value):
            return value.owner.name if isinstance(value.owner, ir.Operation) else None
        """,
        """
        from mlir import ir

        def producer(value: ir.Value):
            return value.owner.operation.name if isinstance(value.owner, (ir.Operation, ir.OpView)) else None
        """,
        path="example.py",
    ),
)

OPERATION, OP_VIEW = "mlir.ir.Operation", "mlir.ir.OpView"
VALUES = ("mlir.ir.Value", "mlir.ir.OpResult")
CLASS_TESTS = ("isinstance", "assertIsInstance", "assertNotIsInstance")
MEMBERS = ("name", "block")
_DIALECTS = "affine arith bufferization builtin cf func gpu linalg llvm math memref scf tensor tosa vector".split()

CHANGED = "from 22 the `owner` of a value is an `OpView`, not an `Operation`: if this is one, "
READS_MEMBER = CHANGED + "read `name` and `block` from `.owner.operation`"
TESTS_CLASS = CHANGED + "test for `OpView` too"


@rule.on(
    python.Sites(
        r"owner\b(?<=\.owner)(?!\.(?!name\b|block\b))", "Attribute", needs=r"""[."'](?:name|block)\b|Operation"""
    )
)
def update_owner(owner: Node) -> Results:
    classes = python.classes_of(owner["value"])
    if owner.name or classes.isdisjoint({python.UNKNOWN, *VALUES}) or _is_no_value(owner["value"]):
        return
    for use in (owner, *python.copies_of(owner)):
        is_only_owner = all(value.kind == "Attribute" and value.word == "owner" for value in python.values_of(use))
        if use.is_field("value", "Attribute") and use.parent.word in MEMBERS:
            is_sure = is_only_owner and all(_is_value(each["value"]) for each in python.values_of(use))
            if is_sure or (is_only_owner and _is_compared_with_op_name(use.parent)):
                yield Fix(use.append(".operation")._replace(shared=True))
            else:
                yield warning(use.parent.last.start, READS_MEMBER)
        elif use.parent.kind == "Arg" and use.parent.parent.kind == "Call":
            yield from _update_test(Call(use.parent.parent), use, is_only_owner)
        elif use.is_field("subject", "Match"):
            patterns = {each["cls"].name for each in use.parent.descendants("MatchClass")}
            if OPERATION in patterns and OP_VIEW not in patterns:
                yield warning(use.start, TESTS_CLASS)


def _update_test(call: Call, owner: Node, is_only_owner: bool) -> Results:
    second = call.argument(1)
    if call.argument(0) is not owner:
        return
    if call.callee.text in ("getattr", "hasattr") and second and second.text.strip("'\"") in MEMBERS:
        yield warning(owner.start, READS_MEMBER)
    elif call.callee.text == "type" and (comparison := call.node.parent).kind == "Comparison":
        if any(each["comparator"].name == OPERATION for each in comparison.all("comparisons")):
            yield warning(owner.start, TESTS_CLASS)
    elif second and call.callee.word in CLASS_TESTS:
        classes = {each.name: each for each in (second, *second.descendants("Name", "Attribute"))}
        if OPERATION not in classes or OP_VIEW in classes or _also_tests_view(call):
            return
        old = classes[OPERATION]
        view = python.spell(old, OP_VIEW)
        if view and is_only_owner:
            form = {"Element": "{}, {}", "BinaryOperation": "{} | {}"}.get(old.parent.kind, "({}, {})")
            edit = old.replace(form.format(old.text, view.text))
            yield Fix(edit._replace(shared=True), *view.imports)
        else:
            yield warning(owner.start, TESTS_CLASS)


def _also_tests_view(test: Call) -> bool:
    """Whether the function also tests the same object for `OpView`, and so handles both classes."""
    function = test.node.enclosing("FunctionDef") or test.node.tree.root
    calls = (call for word in CLASS_TESTS for call in python.calls_in(function, word))
    others = (call for call in calls if len(call.positional) == 2)
    return any(
        call.positional[0].text == test.positional[0].text and call.positional[1].name == OP_VIEW for call in others
    )


def _is_item_of(value: Node, *members: str) -> bool:
    if value.is_field("target", "For", "CompFor"):
        return value.parent["iter"].text.endswith(members)
    return value.kind == "Subscript" and value["value"].text.endswith(members)


def _is_no_value(node: Node) -> bool:
    """Whether the node is a use, a region or a block, whose owner has always been an `OpView`."""
    if node.text == "self":
        return not _is_value(node)
    return all(_is_item_of(value, ".uses", ".regions", ".blocks") for value in python.values_of(node))


def _is_value(node: Node) -> bool:
    if node.text == "self" and (own := node.enclosing("ClassDef")):
        return any(base["value"].name in VALUES for base in own.all("bases"))

    def is_one(value: Node) -> bool:
        if _is_item_of(value, ".operands"):
            return True
        is_result = value.kind == "Attribute" and value.word == "result"
        return is_result and all(map(python.is_op_class, python.classes_of(value["value"])))

    return python.is_instance(node, *VALUES) or all(map(is_one, python.values_of(node)))


def _is_compared_with_op_name(name: Node) -> bool:
    comparators = [each["comparator"] for each in name.parent.all("comparisons")]
    if name.word != "name" or len(comparators) != 1 or comparators[0].kind != "SimpleString":
        return False
    dialect, _, mnemonic = comparators[0].text[1:-1].partition(".")
    return dialect in _DIALECTS and mnemonic.replace(".", "_").isidentifier()
