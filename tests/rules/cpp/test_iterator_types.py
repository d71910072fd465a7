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
def test_other_uses_are_reported(code):
    check(RULE, USING + code, findings=["utils::IteratorType::parallel"])


@pytest.mark.parametrize(
    "statements",
    [
        "all = {NAME, NAME};",
        "all({NAME});",
        "all; all.reserve(n); all.push_back(NAME); all.append(n, NAME);",
        "all(n, NAME); all[all.size() - 1] = NAME; if (n) all.back() = NAME;",
    ],
)
def test_a_vector_that_only_a_generic_reads_holds_the_enum(statements):
    code = USING + f"void f() {{ SmallVector<ELEMENT, 4> {statements} linalg::GenericOp::create(b, loc, all); }}"
    before = code.replace("ELEMENT", "StringRef").replace("NAME", "getReductionIteratorTypeName()")
    after = code.replace("ELEMENT", "utils::IteratorType").replace("NAME", "utils::IteratorType::reduction")
    check(RULE, before, after)


def test_the_projects_own_function_stays():
    check(RULE, USING + "StringRef getParallelIteratorTypeName(); auto s = getParallelIteratorTypeName();")
