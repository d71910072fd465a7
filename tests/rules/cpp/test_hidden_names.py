from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("hidden-names")
USING = "using namespace mlir;\n"
CODE = USING + "static void printDimensionList(%s);\nnamespace %s { void f() { %sprintDimensionList(%s); } }"


def test_a_call_that_mlirs_function_cannot_take_is_qualified():
    check(RULE, CODE % ("A", "mlir", "", "a"), CODE % ("A", "mlir", "::", "a"))


def test_a_call_that_mlirs_function_may_take_stays():
    check(RULE, CODE % ("A, B, C", "mlir", "", "a, b, c"))


def test_a_call_outside_mlirs_namespace_stays():
    check(RULE, CODE % ("A", "own", "", "a"))
