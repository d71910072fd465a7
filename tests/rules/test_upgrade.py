"""The rules that `--to` runs beside the large sweeps: what they leave, and what they report."""

import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

USING = "using namespace mlir;\n"
PASSES = {"Passes.td": 'def Tidy : Pass<"tidy"> { let options = [Option<"n", "n", "int", "0", "">]; }'}
DETAIL = 'namespace a::b {\n#define GEN_PASS_CLASSES\n#include "Passes.h.inc"\n}\n'


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        ("renames", "enum class Token { Identifier, AndOp };"),
        ("renames", "template <typename CallOp> void emit(CallOp op);"),
        ("renames", '#include "mlir/IR/Builders.h"\nvoid f(SelectOp op) { stringifyEnum(op); }'),
        ("renames", "using namespace mlir::affine;\nvoid f(AffineForOp op);"),
        ("renames", "void f(affine::AffineForOp op) { loopUnrollFull(op); }"),
        ("renames", "void f(memref::CastOp op) { op.getSource(); }"),
        ("renames", "void f() { each(all->get(), [](auto mod) { mod(1, 2); }); }"),
        ("renames", '// BlockAndValueMapping\nconst char *s = "BlockAndValueMapping";'),
        ("missing-api", "void f(PDLValue v) { mlir::registerCSEPass(); }"),
        ("missing-api", "auto f = [](auto op) -> FailureOr<Value> { return {}; };"),
        ("missing-api", "using namespace other;\nvoid f(FlatAffineConstraints c);"),
        ("missing-includes", '#include "mlir/IR/Builders.h"\n#include "other/Project.h"\nscf::ForOp op;'),
        ("missing-includes", '#include "mlir/IR/Builders.h"\nstd::unique_ptr<Region> make(Block *);'),
        ("materializations", "void f() { addConversion([](Type t) -> std::optional<Value> { return {}; }); }"),
        ("greedy-config", "struct Options { int maxIterations; }; void f(Options o) { o.maxIterations = 1; }"),
        ("string-equals", "bool f(ArrayRef<int> a) { return a.equals(a); }"),
        ("op-builders", "void f(OpBuilder b, Type t) { b.create<arith::ConstantIntOp>(loc, t, 1); }"),
        ("stricter-types", "Type f(IntegerAttr a) { return a.getType(); }"),
        ("llvm-idioms", "void f() { for (auto &x : drop(llvm::enumerate(all))) {} }"),
        ("silent-changes", "void f() { APInt(8, -1, true); MemRefType::get({n - 1}, t); }"),
        ("type-names", "struct Base : Type::TypeBase<Base, Type, TypeStorage> {};"),
        (
            "hidden-names",
            "static void printDimensionList(A, B, C);\nnamespace mlir { void f() { printDimensionList(a, b, c); } }",
        ),
    ],
)
def test_near_miss(rule, code):
    check(load_rule(rule), USING + code)


@pytest.mark.parametrize(
    ("rule", "code", "message"),
    [
        ("renames", "linalg::InitTensorOp op;", "changed in 16: use `tensor::EmptyOp`"),
        ("renames", "auto f(Type t) { return LLVM::LLVMPointerType::get(t); }", "pointers are opaque"),
        ("renames", "auto f() { return unknown.getLoopBody(); }", "if this is a member of ForOp"),
        ("renames", "int s = outermost(v).getStep();", "if this is a member of AffineForOp"),
        ("split-patterns", "struct P : RewritePattern { LogicalResult match(Operation *) const; };", "merge them"),
        ("missing-api", "FlatAffineConstraints c;", "mlir::FlatAffineConstraints"),
        ("missing-api", "void f(AffineMap m) { m.getPermutedPosition(0); }", "getPermutedPosition"),
        ("materializations", "void f() { c.addArgumentMaterialization(g); }", "argument materializations are gone"),
        (
            "materializations",
            "void f(std::optional<Value> v) { addSourceMaterialization([&] { return v; }); }",
            "plain `Value`",
        ),
        ("greedy-config", "void f(GreedyRewriteConfig c) { c.maxIterations += 1; }", "setMaxIterations"),
        ("greedy-config", "GreedyRewriteConfig c{.maxIterations = 1};", "aggregate"),
        ("opaque-properties", "void f() { A::inferReturnTypes(c, l, o, attrs, r, t); }", "OpaqueProperties"),
        ("string-equals", "bool f(StringRef a) { return a.equals(rest...); }", "is a pack"),
        ("renames", "void f(MemRefType t) { getStridesAndOffset(t, rest...); }", "in this pack"),
        ("string-equals", "bool f() { return a.equals(b); }", "if it is a StringRef"),
        (
            "pass-options",
            "void f(bufferization::OneShotBufferizationOptions o) { createOneShotBufferizePass(o); }",
            "PassOptions",
        ),
        ("stricter-types", "void f(const Value &v) { v.replaceAllUsesWith(w); }", "drop the `const`"),
        ("silent-changes", "void f() { SmallVector<int64_t> s(2, -1); MemRefType::get(s, t); }", "kDynamic"),
        ("silent-changes", "bool f() { return t.getShape()[0] == -1; }", "kDynamic"),
        ("silent-changes", "void f() { b.create<scf::ParallelOp>(l); b.create<scf::YieldOp>(l); }", "ReduceOp"),
        ("silent-changes", "void f(ConversionPatternRewriter &r) { a.takeBody(b); }", "inlineRegionBefore"),
        ("silent-changes", "void f() { APInt ones(width(), -1); }", "isSigned"),
        ("silent-changes", "void f() { pm.addPass(createInlinerPass()); }", "registerInlinerExtension"),
        ("silent-changes", "void f(Value v) { all.emplace_back(MemoryEffects::Read::get(), v); }", "OpOperand"),
    ],
)
def test_finding(rule, code, message):
    check(load_rule(rule), USING + code, findings=[message])


@pytest.mark.parametrize(
    ("rule", "path", "before", "after"),
    [
        ("renames", "a.h", '#include "mlir/include/mlir/Parser.h"', '#include "mlir/include/mlir/Parser/Parser.h"'),
        (
            "renames",
            "a.cpp",
            "auto p = mlir::createMemRefToLLVMPass();",
            "auto p = mlir::createFinalizeMemRefToLLVMConversionPass();",
        ),
        (
            "renames",
            "CMakeLists.txt",
            "f(DEPS\n  MLIRStandard # MLIRSCF\n  MLIRFuncDialect MLIRArithmetic MLIRLLVMIRTransforms)",
            "f(DEPS\n  MLIRControlFlowDialect # MLIRSCF\n  MLIRFuncDialect MLIRArithDialect MLIRLLVMIRTransforms)",
        ),
        ("renames", "CMakeLists.txt", "add_mlir_library(MLIRQuant a.cpp)\nf(MLIRQuant)", None),
        ("renames", "a.td", "class Confined<int n>;\ndef A : Confined<1>;", None),
        ("renames", "a.td", 'def T : TypeDef<D, "T"> { let cppClassName = "U"; }', None),
        (
            "missing-includes",
            "a.td",
            'include "mlir/IR/OpBase.td"\ndef : Pat<(A), (B)>;',
            'include "mlir/IR/OpBase.td"\ninclude "mlir/IR/PatternBase.td"\ndef : Pat<(A), (B)>;',
        ),
        (
            "type-names",
            "a.cpp",
            "class AType : public mlir::Type::TypeBase<AType, mlir::Type, S> {\n};\nvoid f() { addTypes<AType>(); }",
            "class AType : public mlir::Type::TypeBase<AType, mlir::Type, S> {\npublic:\n"
            '  static constexpr ::llvm::StringLiteral name = "a";\n};\nvoid f() { addTypes<AType>(); }',
        ),
        (
            "opaque-properties",
            "a.cpp",
            "void f() { i.inferReturnTypes(c, l, o, op->getAttrDictionary(), r, t); }",
            "void f() { i.inferReturnTypes(c, l, o, op->getAttrDictionary(), op->getPropertiesStorage(), r, t); }",
        ),
        (
            "stricter-types",
            "a.cpp",
            USING + "void f(memref::LoadOp op, Value w) { auto v = op.getMemref(); v = w; }",
            USING + "void f(memref::LoadOp op, Value w) { Value v = op.getMemref(); v = w; }",
        ),
    ],
)
def test_rewrite(rule, path, before, after):
    check(load_rule(rule), before, after, path=path)


def test_18_is_told_of_a_change_that_may_be_too_new():
    code = "void f(mlir::RewriterBase &r) { r.startRootUpdate(op); }"
    check(load_rule("renames"), code, target=18, findings=["if your 18 has the change"])
    check(load_rule("renames"), code, target=17)


def test_a_name_that_changed_its_meaning_needs_from():
    rule, code = load_rule("renames"), "def A : Arguments<(ins SignlessIntegerLike:$x)>;"
    check(rule, code, path="a.td", findings=["pass --from"])
    check(rule, code, code.replace("IntegerLike", "IntegerOrIndexLike"), path="a.td", origin=19)
    check(rule, code, path="a.td", origin=20)


def test_a_pass_in_another_file_than_the_shared_header():
    check(
        load_rule("pass-definitions"),
        '#include "Detail.h"\nstruct T : TidyBase<T> {};',
        '#include "Detail.h"\n\nnamespace a::b {\n#define GEN_PASS_DEF_TIDY\n'
        '#include "Passes.h.inc"\n} // namespace a::b\nstruct T : a::b::impl::TidyBase<T> {};',
        others={"Detail.h": DETAIL, **PASSES},
        findings=["outside the named paths"],
    )


def test_a_program_that_registers_everything_links_the_library():
    listing = "add_executable(opt opt.cpp)\ntarget_link_libraries(opt PRIVATE MLIROptLib%s)"
    others = {"opt.cpp": '#include "mlir/InitAllDialects.h"'}
    rule = load_rule("cmake-settings")
    check(rule, listing % "", listing % " MLIRRegisterAllDialects", path="CMakeLists.txt", others=others)
    check(rule, listing % "", path="CMakeLists.txt", others=others, target=21)


@pytest.mark.parametrize(
    "code",
    ["void f() { llvm::SmallString<4> s; }", 'void f() { llvm::SmallString<4> s(R"(\n#include <CL/sycl.hpp>\n)"); }'],
)
def test_a_variable_of_a_template_needs_its_header(code):
    includes = '#include "mlir/Support/LLVM.h"\n'
    check(load_rule("missing-includes"), includes + code, includes + '#include "llvm/ADT/SmallString.h"\n' + code)
