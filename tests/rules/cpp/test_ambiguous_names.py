import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("ambiguous-names")
LINALG = '#include "mlir/Dialect/Linalg/IR/Linalg.h"\n'
OPEN = "using namespace mlir::linalg;\nusing namespace shop;\n"
OWN = "namespace shop { struct DivOp {}; }\n"


def test_a_class_in_a_header_is_qualified():
    start = f'{LINALG}#include "Own.h"\n{OPEN}'
    check(RULE, start + "DivOp op;", start + "shop::DivOp op;", others={"Own.h": OWN})


def test_a_hidden_class_is_qualified_only_in_code_that_is_surely_old():
    text = LINALG + "struct DivOp {};\nnamespace mlir::linalg { %sDivOp op; }"
    check(RULE, text % "", text % "::", origin=16)
    check(RULE, text % "")


@pytest.mark.parametrize(
    "text",
    [
        OWN + '#include "mlir/IR/Value.h"\n' + OPEN + "DivOp op;",
        LINALG + OWN + "using namespace shop;\nDivOp op;",
        LINALG + OWN + OPEN + "namespace shop { DivOp op; }",
        LINALG + OWN + OPEN + "void f() { using shop::DivOp; DivOp op; }",
        LINALG + OWN + OPEN + "struct A { struct DivOp {}; DivOp op; };",
        LINALG + OWN + OPEN + "mlir::linalg::DivOp op;",
    ],
)
def test_a_name_with_one_meaning_stays(text):
    check(RULE, text, origin=16)


def test_a_header_that_is_not_included_does_not_count():
    check(RULE, LINALG + OPEN + "DivOp op;", others={"Own.h": OWN}, origin=16)


def test_a_second_definition_is_reported():
    text = LINALG + "namespace mlir::linalg { struct DivOp {}; }"
    check(RULE, text, findings=["rename yours"], origin=16)
    check(RULE, text, origin=16, target=16)
