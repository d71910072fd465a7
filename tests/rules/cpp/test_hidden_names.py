import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("hidden-names")
USING = "using namespace mlir;\n"


@pytest.mark.parametrize(
    "code", ["static void printDimensionList(A, B, C);\nnamespace mlir { void f() { printDimensionList(a, b, c); } }"]
)
def test_lookalikes_stay(code):
    check(RULE, USING + code)
