"""Use `vector.extract` and `vector.insert`, not `extractelement` and `insertelement`.

Release 22 removes the old ops. Their position could be any integer, and the new one must be an `index`, so a call
is rewritten when its position is absent or is seen to be an index. Any other use is reported, and `--unsafe-fixes`
takes each position for an index.
"""

from codemods import Change, Edit, Example, Fix, Results, Rule, python
from codemods.python import Call, Node, Reference

rule = Rule(
    "python-vector-elements",
    __doc__,
    available=22,
    due=22,
    removed=22,
    example=Example(
        """
        from mlir import ir
        from mlir.dialects import arith, vector

        def first(row):
            return vector.extractelement(row, position=arith.constant(ir.IndexType.get(), 0))
        """,
        """
        from mlir import ir
        from mlir.dialects import arith, vector

        def first(row):
            return vector.extract(row, dynamic_position=[arith.constant(ir.IndexType.get(), 0)], static_position=[ir.ShapedType.get_dynamic_size()])
        """,  # noqa: E501
        path="example.py",
    ),
)

NO_ELEMENT_OPS = Change(
    "python-no-vector-element-ops",
    22,
    lacks="op::vector.extractelement",
    advice="`vector.extractelement` and `insertelement` are gone in 22: use `extract` or `insert` with `[], "
    "[N]` for a constant position, or with `[i], [ShapedType.get_dynamic_size()]` for a value of type `index`",
)

VECTOR, ARITH = "mlir.dialects.vector.", "mlir.dialects.arith."
SUCCESSORS = {
    "extractelement": "extract",
    "ExtractElementOp": "ExtractOp",
    "insertelement": "insert",
    "InsertElementOp": "InsertOp",
}
# The keywords that change besides `position`.
KEYWORDS = {"insert": {"source": "value_to_store"}, "InsertOp": {"source": "valueToStore"}}
TYPE_COMES_FIRST = [
    ARITH + each for each in "constant ConstantOp index_cast IndexCastOp index_castui IndexCastUIOp".split()
]
TAKES_AS_INDEX = "--unsafe-fixes takes the position for an index"


@rule.on(python.References(*(VECTOR + old for old in SUCCESSORS)))
def rewrite_element_op(reference: Reference) -> Results:
    new = SUCCESSORS[reference.name.removeprefix(VECTOR)]
    renamed = reference.rename(VECTOR + new) if reference.is_certain and reference.is_only_called else None
    arguments = [_new_arguments(Call(use.parent), new) for use in reference.uses] if renamed else []
    if renamed and all(arguments):
        positions = (Call(use.parent).keywords.get("position") for use in reference.uses)
        is_safe = all(_is_index(value) for each in positions if each for value in python.values_of(each))
        edits = dict.fromkeys(edit for each in arguments for edit in each)
        yield Fix(*renamed, *edits, unsafe=None if is_safe else NO_ELEMENT_OPS.report(reference.start, TAKES_AS_INDEX))
    else:
        yield NO_ELEMENT_OPS.report(reference.start)


def _new_arguments(call: Call, new: str) -> list[Edit]:
    """The edits that give a call the arguments of `new`. Empty if it cannot be rewritten."""
    operands = len(call.positional) + len(call.keywords.keys() - {"position", "loc", "ip"})
    if call.is_spread or operands != (2 if new in KEYWORDS else 1):
        return []
    if new[0].isupper() and _reads_old_parts(call.node):
        return []
    keywords = KEYWORDS.get(new, {"vector": "source"})
    edits = [value.parent["keyword"].replace(keywords[key]) for key, value in call.keywords.items() if key in keywords]
    position = call.keywords.get("position")
    if position is None:
        return [*edits, call.add_keywords(dynamic_position="[]", static_position="[]")]
    shaped = python.spell(call.node, "mlir.ir.ShapedType")
    if not shaped or position.text == "None":
        return []
    return [
        *edits,
        position.parent["keyword"].replace("dynamic_position"),
        position.prepend("["),
        position.append("]"),
        call.add_keywords(static_position=f"[{shaped.text}.get_dynamic_size()]"),
        *shaped.imports,
    ]


def _reads_old_parts(op: Node) -> bool:
    parts = (each for word in ("position", "source", "vector") for each in op.tree.named(word))
    return any(op in python.values_of(each["value"]) for each in parts if each.kind == "Attribute")


def _is_index(value: Node) -> bool:
    if value.kind == "Attribute" and value.word == "result":
        return all(map(_is_index, python.values_of(value["value"])))
    if value.kind != "Call":
        return False
    call = Call(value)
    type = call.argument(0) if call.callee.name in TYPE_COMES_FIRST else None
    return (
        python.is_instance(type, "mlir.ir.IndexType") if type else call.callee.name == ARITH + "ConstantOp.create_index"
    )
