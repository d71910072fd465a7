"""The rule `python-op-arguments`."""

from tests.rules.bindings import cases, holds


@cases(
    (
        "memref.ExpandShapeOp(ir.MemRefType.get((2, 4), e), m, g, loc=l)",
        "memref.ExpandShapeOp(ir.MemRefType.get((2, 4), e), m, g, loc=l, output_shape=[], static_output_shape=[2, 4])",
    ),
    ("memref.expand_shape(t, m, g, [], t.shape), scf.IndexSwitchOp(r, i, [0], lambda *_: 0)", None),
    ("memref.expand_shape(t, m, g)", None, "if that is static"),
    ("scf.IndexSwitchOp(r, i, cases, num_caseRegions=2)", None, "no count"),
    ("scf.index_switch(r, i, cases, len(cases))", None, "no count"),
    ("stablehlo.DotOp(t, f(a), b, None)", None, "keyword-only"),
    ("stablehlo.DotOp(t, a, b, precision=None), MyOp(None)", None),
)
def test_op_arguments(case):
    holds("op-arguments", case)
