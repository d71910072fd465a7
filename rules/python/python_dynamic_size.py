"""Write a dynamic size as `ShapedType.get_dynamic_size()`, not as -1.

From 16 a shape with -1 is invalid, and a comparison with -1 is always false. NumPy uses -1 too, so only one that
goes into an MLIR type, or is compared with a size read from one, is rewritten.
"""

from codemods import Change, Example, Fix, Results, Rule, Source, python
from codemods.python import Call, Node

rule = Rule(
    "python-dynamic-size",
    __doc__,
    available=16,
    due=16,
    removed=16,
    example=Example(
        """
        from mlir import ir

        batch = ir.RankedTensorType.get([-1, 4], ir.F32Type.get())
        """,
        """
        from mlir import ir

        batch = ir.RankedTensorType.get([ir.ShapedType.get_dynamic_size(), 4], ir.F32Type.get())
        """,
        path="example.py",
    ),
)

DYNAMIC_SIZE = Change(
    "python-dynamic-size",
    16,
    lacks="mlir::ShapedType::kDynamicSize",
    advice="from 16 a dynamic size is not -1: if this is one of an MLIR type, write `ShapedType.get_dynamic_size()`",
)

SHAPED = ("mlir.ir.ShapedType", "mlir.ir.RankedTensorType", "mlir.ir.MemRefType")

_LISTS = ("List", "Tuple", "ListComp")
_SHOW_SIZES = ("ShapedType", "RankedTensorType", "MemRefType", "UnrankedMemRefType", "get_dim_size")
# A -1 that is not an index, a subtraction or a keyword argument.
_MINUS_ONE = r"-(?<![\w\])]\[-)(?<![\w\])]-)(?<!\w=-)(?<!:-)1(?![\w.])"


@rule.on(python.Sites(_MINUS_ONE, "Minus", words=_SHOW_SIZES))
def rewrite_minus_one(minus: Node) -> Results:
    literal = minus.parent
    verdicts = _is_size(literal, frozenset())
    shaped = python.spell(literal, SHAPED[0]) if verdicts == {True} else None
    if shaped:
        yield Fix(literal.replace(f"{shaped.text}.get_dynamic_size()"), *shaped.imports)
    elif verdicts - {False}:
        yield DYNAMIC_SIZE.report(literal.start, severity="warning")


def _is_size(node: Node, seen: frozenset[Node]) -> set[bool | None]:
    """For each place that the number or its list goes to, whether that takes an MLIR size. None means perhaps."""
    parent = node.parent
    if node in seen:
        return set()
    seen |= {node}
    if parent.kind in ("Element", "StarredElement") and parent.parent.kind in ("List", "Tuple"):
        return _is_size(parent.parent, seen)
    is_list = any(each.kind in _LISTS for each in seen)
    is_joined = is_list and parent.kind == "BinaryOperation" and parent["operator"].kind in ("Add", "Multiply")
    is_chosen = parent.kind == "IfExp" and not node.is_field("test", "IfExp")
    if is_joined or is_chosen or node.is_field("elt", "ListComp", "GeneratorExp"):
        return _is_size(parent, seen)
    is_set_item = node.is_field("value", "Subscript") and parent.is_field("target", "AssignTarget")
    if is_set_item or (node.is_field("value", "Attribute") and parent.word == "append"):
        return set()
    targets = [each["target"] for each in parent.all("targets")]
    if len(targets) == 1 and targets[0].kind == "Subscript":
        return _is_size_in(targets[0]["value"], seen)
    if copies := python.copies_of(node):
        is_shared = not node.enclosing("FunctionDef")  # Another module may read it.
        return {verdict for use in copies for verdict in _is_size(use, seen)} | ({False} if is_shared else set())
    if parent.kind == "Arg" and parent.parent.kind == "Call":
        return _is_size_argument(Call(parent.parent), node, seen)
    comparison = parent.parent if parent.kind == "ComparisonTarget" else parent
    if comparison.kind == "Comparison" and len(targets := comparison.all("comparisons")) == 1:
        other = comparison["left"] if parent is not comparison else targets[0]["comparator"]
        if targets[0]["operator"].kind in ("Equal", "NotEqual", "In", "NotIn"):
            return {_is_read_from_type(value) for value in python.values_of(other)}
    return {False}


def _is_size_argument(call: Call, argument: Node, seen: frozenset[Node]) -> set[bool | None]:
    if call.callee.text in ("list", "tuple"):
        return _is_size(call.node, seen)
    if call.callee.kind == "Attribute" and call.callee.word == "append":
        return _is_size_in(call.callee["value"], seen)
    return {_makes_type(call) and call.argument(0, "shape") is argument}


def _is_size_in(holder: Node, seen: frozenset[Node]) -> set[bool | None]:
    """Like `_is_size`, for a number that is put into a list. A list made elsewhere gives no certain answer."""
    verdicts: set[bool | None] = set()
    for value in python.values_of(holder):
        if value.kind in ("List", "ListComp", "BinaryOperation") or value.text.startswith("list("):
            is_in_list = any(each.kind in _LISTS for each in seen)
            verdicts |= _is_size(value, seen) if is_in_list else value.source.derived_for(_is_list_of_sizes, value)
        else:
            verdicts.add(None if value in holder.source.derived_for(_shapes, holder.tree.root) else False)
    return verdicts


def _is_list_of_sizes(source: Source, value: Node) -> set[bool | None]:
    return _is_size(value, frozenset())


def _shapes(source: Source, root: Node) -> set[Node]:
    shapes = (call.argument(0, "shape") for call in python.calls_in(root, "get") if _makes_type(call))
    return {value for shape in shapes if shape for value in python.values_of(shape)}


def _makes_type(call: Call) -> bool:
    return call.callee.word == "get" and call.callee.name.removesuffix(".get") in SHAPED


def _is_read_from_type(value: Node) -> bool | None:
    if value.is_field("target", "For", "CompFor"):
        value = value.parent["iter"]
    elif value.kind in ("Subscript", "Call"):
        value = value["value" if value.kind == "Subscript" else "func"]
    reads = python.values_of(value)
    if not any(read.kind == "Attribute" and read.word in ("shape", "get_dim_size") for read in reads):
        return False
    holder = reads[0].get("value")
    if holder and len(reads) == 1 and (python.is_instance(holder, *SHAPED) or reads[0].word == "get_dim_size"):
        return True
    return None
