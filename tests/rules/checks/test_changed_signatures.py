"""Calls, overrides and getters that the target no longer has in that form."""

import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("changed-signatures")
USING = "using namespace mlir;\n"
GEP = "void f(OpBuilder &b, Location l, Type t, Value p, ValueRange i) { %s; }"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (GEP % "b.create<LLVM::GEPOp>(l, t, t, p, i, true)", "the builder of `mlir::LLVM::GEPOp` changed in 21"),
        (GEP % "LLVM::GEPOp::create(b, l, t, p, i)", "changed in 18 or 19"),
        (GEP % "b.create<tosa::ReshapeOp>(l, t, p, b.getI64ArrayAttr({1}))", "Value shape"),
        ("void f(ModuleOp m, Type t) { LLVM::lookupOrCreateFn(m, name, {}, t); }", "takes `(OpBuilder &b, "),
        ("void f(affine::MemRefRegion r) { r.getConstantBoundingSizeAndShape(a, b, c); }", "changed in 21"),
        ("void f(tosa::ConstOp op) { op.getValue(); }", "its parts are now: values"),
        ("void f(tosa::ConstOp::Adaptor adaptor) { adaptor.getValueAttr(); }", "lost this getter in 21"),
        ("void f(tosa::TransposeOp op) { use(op.getPerms()); }", "returns `ArrayRef<int32_t>` now"),
        (
            "struct M : BufferizableOpInterface::ExternalModel<M, AOp> {\n"
            "  auto resolveConflicts(Operation *, RewriterBase &, const AnalysisState &) const { return 0; }\n};",
            "BufferizationState",
        ),
    ],
)
def test_finding(code, message):
    check(RULE, USING + code, origin=15, findings=[message])


@pytest.mark.parametrize(
    "code",
    [
        GEP % "b.create<LLVM::GEPOp>(l, t, t, p, i)",
        GEP % "b.create<LLVM::GEPOp>(l, t, t, p, i, flags)",
        GEP % "b.create<LLVM::GEPOp>(l, t, rest...)",
        GEP % "b.create<own::GEPOp>(l, t, p, i)",
        "void f(OpBuilder b, ModuleOp m, Type t) { LLVM::lookupOrCreateFn(b, m, name, {}, t); }",
        "using namespace bufferization; int getBuffer(int, int, int); int n = getBuffer(a, b, c);",
        "void f(bufferization::Unknown u) { u.getBuffer(a, b, c); }",
        "void f(arith::ConstantOp op, tosa::ConstOp other) { op.getValue(); other.getValues(); }",
    ],
)
def test_near_miss(code):
    check(RULE, USING + code, origin=15)


def test_only_the_releases_that_are_crossed_count():
    code = USING + GEP % "b.create<LLVM::GEPOp>(l, t, t, p, i, true)"
    check(RULE, code, target=20)
    check(RULE, code, origin=21)
    check(RULE, code, findings=["GEPNoWrapFlags"])


def test_an_overload_that_a_using_line_inherits():
    check(RULE, USING + "void f(ConversionPatternRewriter &r, Operation *op) { r.notifyMatchFailure(op, [] {}); }")


def test_a_getters_new_type_is_no_news_to_new_code():
    check(RULE, USING + "int f(tosa::TransposeOp op) { use(op.getPerms()); }", origin=22)


def test_an_op_that_is_gone_is_reported_once_as_gone(tree, migrate):
    tree({"a.cpp": "void f(mlir::OpBuilder b) { b.create<mlir::transform::TileToScfForOp>(loc, target, sizes); }"})
    findings = migrate("--to", "22", "--from", "16", "--output-format", "json", ".").json["findings"]
    assert [finding["rule"] for finding in findings] == ["missing-api"]
