import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("silent-changes")
USING = "using namespace mlir;\n"


@pytest.mark.parametrize(
    "code",
    [
        "void f() { b.create<scf::ParallelOp>(l); b.create<scf::YieldOp>(l, sum); }",
        "void f() { APInt(8, -1, true); MemRefType::get({n - 1}, t); }",
    ],
)
def test_lookalikes_stay(code):
    check(RULE, USING + code)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("void f() { SmallVector<int64_t> s(2, -1); MemRefType::get(s, t); }", "kDynamic"),
        ("bool f() { return t.getShape()[0] == -1; }", "kDynamic"),
        ("void f() { b.create<scf::ParallelOp>(l); b.create<scf::YieldOp>(l); }", "ReduceOp"),
        ("void f(ConversionPatternRewriter &r) { a.takeBody(b); }", "inlineRegionBefore"),
        ("void f() { APInt ones(width(), -1); }", "isSigned"),
        ("void f() { pm.addPass(createInlinerPass()); }", "registerInlinerExtension"),
        ("void f(Value v) { all.emplace_back(MemoryEffects::Read::get(), v); }", "OpOperand"),
    ],
)
def test_what_cannot_be_rewritten_is_reported(code, message):
    check(RULE, USING + code, findings=[message])


@pytest.mark.parametrize(
    "code", ["%s d = KIND;", "%s n = t.getDimSize(0); return n == KIND;", "SmallVector<%s> all(2, KIND);"]
)
def test_a_dynamic_size_needs_64_bits(code):
    function = "bool f(Type t) { " + code.replace("KIND", "mlir::ShapedType::kDynamic") + " }"
    check(load_rule("silent-changes"), function % "int", findings=["32 bits"])
    check(load_rule("silent-changes"), function % "int64_t")
