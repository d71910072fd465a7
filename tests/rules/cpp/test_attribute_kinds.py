import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("attribute-kinds")
FUNCTION = "using namespace mlir;\nvoid f(OperationState &s, Builder b, linalg::GenericOp op, Own own) { %s }"


@pytest.mark.parametrize(
    "code",
    [
        's.addAttribute("operand_segment_sizes", b.%s({1, 2}));',
        "auto sizes = b.%s({1}); op->setAttr(AOp::getOperandSegmentSizeAttr(), sizes);",
    ],
)
def test_segment_sizes_are_made_as_an_array(code):
    check(RULE, FUNCTION % code % "getI32VectorAttr", FUNCTION % code % "getDenseI32ArrayAttr")


@pytest.mark.parametrize(
    ("code", "finding"),
    [
        ('auto a = op->getAttrOfType<DenseIntElementsAttr>("operandSegmentSizes");', "DenseI32ArrayAttr"),
        ('Attribute a = b.getI32VectorAttr({1}); s.addAttribute("result_segment_sizes", a);', "DenseI32ArrayAttr"),
        ('auto a = b.getI32VectorAttr({1}); set("result_segment_sizes", a); set("own", a);', "DenseI32ArrayAttr"),
        ("use(cast<StringAttr>(op.getIteratorTypes()[0]));", "no longer strings"),
        ("use(op.getIteratorTypes()[0].cast<StringAttr>());", "no longer strings"),
    ],
)
def test_a_use_of_the_old_kind_is_reported(code, finding):
    check(RULE, FUNCTION % code, findings=[finding])
    check(RULE, FUNCTION % code, origin=16)


@pytest.mark.parametrize(
    "code",
    [
        's.addAttribute("strides", b.getI32VectorAttr({1})); g("operand_segment_sizes");',
        'DenseIntElementsAttr a; g("operand_segment_sizes");',
        "use(op.getIteratorTypes().size());",
        "use(cast<StringAttr>(own.getIteratorTypes()[0]));",
    ],
)
def test_other_attributes_stay(code):
    check(RULE, "struct Own {};\n" + FUNCTION % code)
