import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("stricter-types")
FUNCTION = "using namespace mlir;\nvoid f(Attribute attr) { %s; }"
CAST = "cast<TypedAttr>(attr)"


@pytest.mark.parametrize(
    "use", ["%s.getType().isa<IntegerType>()", "use(%s.getType())", "cast<NoneType>(%s.getType())"]
)
def test_an_attribute_may_have_no_type(use):
    check(RULE, FUNCTION % use % "attr", findings=["`NoneType`"])
    check(RULE, FUNCTION % use % "attr", FUNCTION % use % CAST, unsafe_fixes=True)


@pytest.mark.parametrize("use", ["%s.getType().cast<IntegerType>()", "cast<ShapedType>(%s.getType())"])
def test_code_that_aborted_on_no_type_gets_the_cast(use):
    check(RULE, FUNCTION % use % "attr", FUNCTION % use % CAST)


def test_a_variable_whose_type_is_relied_on_stays_typed():
    code = "void f(mlir::memref::LoadOp op, mlir::Value w) { auto v = op.getMemref(); v = w; v.getType().getRank(); }"
    check(RULE, code, findings=["assigned a plain `Value`"], origin=16)


def test_a_class_of_the_projects_own_stays():
    check(RULE, "void f(mlir::Type t) { own::DenseElementsAttr::get(t, 0); }")
