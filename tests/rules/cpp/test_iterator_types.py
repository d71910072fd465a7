import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("iterator-types")
USING = "using namespace mlir;\n"


@pytest.mark.parametrize(
    "code",
    [
        "void f() { SmallVector<StringRef> all(2, getParallelIteratorTypeName()); print(all); }",
        'void f() { SmallVector<StringRef> all{getParallelIteratorTypeName(), "window"}; }',
        "void f(StringRef s) { s = getParallelIteratorTypeName(); }",
    ],
)
def test_lookalikes_stay(code):
    check(RULE, USING + code)
