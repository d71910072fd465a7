import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("dps-operands")
USING = "using namespace mlir;\n"


@pytest.mark.parametrize(
    "code",
    [
        "void f(linalg::LinalgOp op) { auto inits = op.getDpsInitOperands(); }",
        "void f(linalg::LinalgOp op) { for (auto *&init : op.getDpsInitOperands()) {} }",
        "struct A { int *getDpsInitOperands(); }; int f(A a) { return a.getDpsInitOperands()[0]; }",
    ],
)
def test_lookalikes_stay(code):
    check(RULE, USING + code)
