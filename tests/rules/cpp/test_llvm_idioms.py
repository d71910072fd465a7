import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("llvm-idioms")
USING = "using namespace mlir;\n"


@pytest.mark.parametrize("code", ["void f() { for (auto &x : drop(llvm::enumerate(all))) {} }"])
def test_lookalikes_stay(code):
    check(RULE, USING + code)
