"""The rule `python-vector-elements`."""

from tests.rules.bindings import DYNAMIC, cases, holds


@cases(
    ("vector.extractelement(vector=v)", "vector.extract(source=v, dynamic_position=[], static_position=[])"),
    (
        "i = arith.ConstantOp.create_index(1)\nvector.InsertElementOp(\n  x, v,\n  position=i,  # lane\n)",
        "i = arith.ConstantOp.create_index(1)\nvector.InsertOp(\n  x, v,\n  dynamic_position=[i],  # lane\n"
        f"  static_position=[{DYNAMIC}],\n)",
    ),
    ("vector.extractelement(v, position=arith.constant(ir.IntegerType.get_signless(32), 1))", None, "gone in 22"),
    ("def f(i): vector.extractelement(v, position=i)", None, "gone in 22"),
    ("isinstance(op, vector.ExtractElementOp)", None, "gone in 22"),
    ("llvm.extractelement(v, i)", None),
)
def test_vector_elements(case):
    holds("vector-elements", case)


def test_unsafe_fixes_take_a_position_for_an_index():
    after = f"vector.extract(v, dynamic_position=[i], static_position=[{DYNAMIC}])"
    holds("vector-elements", ("vector.extractelement(v, position=i)", after), unsafe_fixes=True)
