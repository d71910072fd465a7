from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("lattice-anchors")


def test_a_state_at_an_op_is_reported():
    text = "auto f(mlir::DataFlowSolver &solver, %s at) { return solver.lookupState<Seen>(at); }"
    check(RULE, text % "mlir::Operation *", findings=["getProgramPointBefore"])
    check(RULE, text % "mlir::Operation *", target=19)
    check(RULE, text % "mlir::Value")
    check(RULE, text % "mlir::ProgramPoint *")


def test_a_constructor_that_reads_its_point_is_reported():
    text = "struct S : mlir::AnalysisState { S(mlir::ProgramPoint at) : AnalysisState(at) { at.get<Value>(); } };"
    check(RULE, text, findings=["LatticeAnchor"])


def test_another_class_stays():
    check(RULE, "struct S { S(mlir::ProgramPoint at) : at(at) {} int f(mlir::Block *b) { return getLattice(b); } };")
