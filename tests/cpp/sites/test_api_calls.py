"""Overload resolution against the shipped releases."""

import pytest

from codemods import Project, Source, cpp, upstream
from codemods.cpp import Fit, Span
from codemods.cpp.text.code import Code

PARAMETERS = (
    "OpBuilder &b, Location loc, Value value, Type type, Attribute attribute, IntegerAttr integer, Operation *op, "
    "arith::AddIOp add, SmallVector<Value> values, std::vector<int64_t> sizes, RankedTensorType tensor, Mystery mystery"
)


def call_of(word, statement, before="", origin=None):
    text = f"using namespace mlir;\n{before}\nvoid f({PARAMETERS}) {{ {statement}; }}"
    code = Source(Project([], origin=origin), "/a.cpp", text).derived(Code)
    start = code.words(word)[-1]
    return cpp.api_call_at(cpp.Match(code, Span(start, start + len(word)), {}))


def spelled(call):
    return [call.match.code.compact(*each) for each in call.arguments]


@pytest.mark.parametrize(
    ("argument", "parameter", "expected"),
    [
        ("value", "Value", Fit.EXACT),
        ("tensor", "Type", Fit.STANDARD),
        ("type", "RankedTensorType", Fit.NEVER),
        ("tensor", "ShapedType", Fit.CONVERTED),
        ("type", "ShapedType", Fit.NEVER),
        ("integer", "TypedAttr", Fit.CONVERTED),
        ("attribute", "TypedAttr", Fit.NEVER),
        ("integer", "OpFoldResult", Fit.CONVERTED),
        ("type", "OpFoldResult", Fit.NEVER),
        ("add", "Value", Fit.CONVERTED),
        ("add", "Operation *", Fit.CONVERTED),
        ("op", "arith::AddIOp", Fit.NEVER),
        ("op", "bool", Fit.STANDARD),
        ("values", "ValueRange", Fit.CONVERTED),
        ("values", "ArrayRef<Type>", Fit.NEVER),
        ("values", "SmallVectorImpl<Value> &", Fit.STANDARD),
        ("std::move(values)", "SmallVectorImpl<Value> &", Fit.NEVER),
        ("op->getOperands()", "ValueRange", Fit.CONVERTED),
        ("sizes", "ArrayRef<int64_t>", Fit.CONVERTED),
        ("sizes", "ArrayRef<int32_t>", Fit.NEVER),
        ("values", "MutableArrayRef<Value>", Fit.CONVERTED),
        ("values", "MutableArrayRef<Type>", Fit.NEVER),
        ("tensor.getShape()", "ArrayRef<int64_t>", Fit.EXACT),
        ('"text"', "StringRef", Fit.CONVERTED),
        ('"text"', "StringAttr", Fit.NEVER),
        ("std::nullopt", "std::optional<unsigned>", Fit.CONVERTED),
        ("1", "std::optional<unsigned>", Fit.CONVERTED),
        ("arith::CmpIPredicate::eq", "arith::CmpIPredicate", Fit.EXACT),
        ("arith::CmpIPredicate::eq", "unsigned", Fit.NEVER),
        ("[](Value) {}", "function_ref<void(Value)>", Fit.CONVERTED),
        ("[](Value) {}", "function_ref<void(Value, Type)>", Fit.NEVER),
        ("mystery", "Value", Fit.MAYBE),
    ],
)
def test_conversions(argument, parameter, expected):
    call = call_of("g", f"g({argument})")
    typing = call.match.typing
    assert typing.conversions.fit(call.types(typing.api)[0], typing.conversions.read(parameter)) == expected


@pytest.mark.parametrize(
    "statement",
    [
        "b.create<arith::AddIOp>(loc, value, add)",
        "b.createOrFold<arith::AddIOp>(values, loc, value, add)",
        "arith::AddIOp::create(b, loc, value, add)",
        "ImplicitLocOpBuilder at(loc, b); arith::AddIOp::create(at, value, add)",
        "rewriter.replaceOpWithNewOp<arith::AddIOp>(op, value, add)",
        "arith::AddIOp::build(b, state, value, add)",
        "make<arith::AddIOp>(b, value, loc, add)",
    ],
)
def test_an_op_is_built_from_the_arguments_after_the_location(statement):
    forwarder = """template <class Op, class... Args> Op make(OpBuilder &b, Value first, Location l, Args &&...rest) {
      return b.create<Op>(l, first, std::forward<Args>(rest)...); }"""
    call = call_of("AddIOp", statement, forwarder)
    assert spelled(call) == ["value", "add"]
    assert call.on_target.fit.is_sure
    assert str(call.on_target.declaration).startswith("build(Value lhs, Value rhs")


def test_a_breakage_has_the_old_declaration_and_the_release():
    call = call_of("MulOp", "b.create<tosa::MulOp>(loc, type, value, value, integer)", origin=19)
    assert "IntegerAttr shift" in str(call.breakage.old.declaration)
    assert call.breakage.since.name == "20"


def test_a_call_that_no_release_took_is_no_breakage():
    assert call_of("AddIOp", "b.create<arith::AddIOp>(loc, type)").breakage is None


@pytest.mark.parametrize(
    ("word", "statement"),
    [
        ("RegionBranchPoint", "auto point = RegionBranchPoint(&op->getRegion(0))"),
        ("RegionBranchPoint", "RegionBranchPoint point(&op->getRegion(0))"),
        ("emplace_back", "SmallVector<RegionBranchPoint> points; points.emplace_back(&op->getRegion(0))"),
    ],
)
def test_constructors(word, statement):
    assert str(call_of(word, statement).breakage.old.declaration) == "RegionBranchPoint(Region *region)"


def test_an_argument_has_the_type_that_each_release_gives_it():
    call = call_of("g", "llvm::Module module; auto &triple = module.getTargetTriple(); g(triple)")
    history = upstream.history_of(call.match.project)
    assert [call.types(history.release(each))[0].name for each in (20, 21)] == ["std::string", "llvm::Triple"]
