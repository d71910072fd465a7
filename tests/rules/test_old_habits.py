"""Ways of writing that are common in projects on old releases, and what `--to` makes of them."""

import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

USING = "using namespace mlir;\n"
RENAMES, INCLUDES, MISSING = (load_rule(name) for name in ("renames", "missing-includes", "missing-api"))


def includes(*headers):
    return "".join(f'#include "{header}"\n' for header in headers)


def test_a_sorted_block_of_includes_stays_sorted():
    kept = "mlir/IR/Builders.h", "mlir/IR/Dialect.h"
    before = includes("mlir/IR/BlockAndValueMapping.h", *kept, "mlir/IR/FunctionInterfaces.h", "mlir/IR/Value.h")
    after = includes(*kept, "mlir/IR/IRMapping.h", "mlir/IR/Value.h", "mlir/Interfaces/FunctionInterfaces.h")
    check(RENAMES, before + includes("own/A.h"), after + includes("own/A.h"))


def test_an_include_takes_its_comment_and_line_end_along():
    line, other = '#include "mlir/IR/%s.h" // why\r\n', '#include "mlir/IR/Dialect.h"\r\n'
    check(RENAMES, line % "BlockAndValueMapping" + other, other + line % "IRMapping")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.cpp", includes("mlir/IR/Value.h", "mlir/IR/%s.h", "mlir/IR/Dialect.h")),
        ("a.cpp", includes("mlir/IR/%s.h", "own/A.h", "mlir/IR/Dialect.h")),
        ("a.cpp", includes("mlir/IR/%s.h", "mlir/IR/Dialect.h").rstrip()),
        ("a.td", includes("mlir/IR/%s.h", "mlir/IR/Dialect.h").replace("#", "")),
    ],
)
def test_other_includes_keep_their_place(path, text):
    check(RENAMES, text % "BlockAndValueMapping", text % "IRMapping", path=path)


@pytest.mark.parametrize(
    ("path", "code", "cure"),
    [
        ("a.cpp", includes("mlir/IR/BlockAndValueMapping.h"), "write `mlir/IR/IRMapping.h`. So this code is older"),
        ("a.cpp", "mlir::AffineForOp loop;", "write `mlir::affine::AffineForOp`"),
        ("a.cpp", "mlir::linalg::InitTensorOp op;", "use `tensor::EmptyOp`"),
        ("a.td", "def A : Op<D, [NoSideEffect]>;", "write `Pure`"),
        ("CMakeLists.txt", "f(MLIRSCF)", "write `MLIRSCFDialect`"),
    ],
)
def test_code_older_than_from_is_told_its_successor(path, code, cure):
    check(MISSING, code, path=path, origin=17, findings=[cure])


def test_removed_names_and_the_namespaces_in_use():
    code = USING + "using namespace %s;\nbool is = shouldDeallocateOpResult(a, b);"
    check(MISSING, code % "bufferization", findings=["gone from 18 or 19"])
    check(MISSING, code % "bufferization; using namespace elsewhere")
    check(MISSING, includes("llvm/Pass.h") + "struct P { P() : FunctionPass(ID) {} };", origin=16)


def test_a_use_follows_its_forward_declaration():
    code = includes("mlir/Support/LLVM.h") + "namespace mlir {\n%s\nvoid f(%sAffineForOp);\n}"
    before, after = code % ("class AffineForOp;", ""), code % ("namespace affine { class AffineForOp; }", "affine::")
    check(RENAMES, before, after, path="a.h")


def test_a_namesake_that_came_later_does_not_capture_old_code():
    code = "namespace mlir::emitc { OperationPass<%sFuncOp> *make(); }"
    check(RENAMES, code % "", code % "func::", origin=14)
    check(RENAMES, code % "", origin=19)
    check(RENAMES, code % "", findings=["this now means `mlir::emitc::FuncOp`"])


@pytest.mark.parametrize(
    ("rule", "code", "old", "new"),
    [
        ("renames", "bool f(affine::AffineLoadOp a) { return %sMemRefAccess(a).isStore(); }", "", "affine::"),
        (
            "renames",
            "void getTripCountMapAndOperands(int); void f() { %sgetTripCountMapAndOperands(a, b, c); }",
            "",
            "affine::",
        ),
        ("renames", "void f(bufferization::ToTensorOp::Adaptor a) { a.%s(); }", "getMemref", "getBuffer"),
        ("renames", "auto n = affine::getForInductionVarOwner(v).%s();", "getStep", "getStepAsInt"),
        ("renames", "void f(OpBuilder b) { b.create<emitc::%s>(l); }", "CallOp", "CallOpaqueOp"),
        ("renames", "auto pass = %s();", "tosa::createTosaToArith", "createTosaToArithPass"),
        ("renames", "void f() { %s(); }", "registerLinalgLowerToLoopsPass", "registerConvertLinalgToLoopsPass"),
        ("greedy-config", "void f() { applyPatternsGreedily(getOperation()%s, p); }", "->getRegions()", ""),
        (
            "opaque-properties",
            "auto *copy = Operation::create(l, op->getName(), t, o, op->getAttrs(), %sop->getSuccessors());",
            "",
            "op->getPropertiesStorage(), ",
        ),
    ],
)
def test_rewrite_from_16(rule, code, old, new):
    check(load_rule(rule), USING + code % old, USING + code % new, origin=16)


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        ("renames", "void getTripCountMapAndOperands(int); void f() { getTripCountMapAndOperands(a); }"),
        ("renames", "auto f(affine::AffineForOp loop) { return loop.getStep().getSExtValue(); }"),
        ("renames", "auto f() { return unknown.getIdentifier(); }"),
        ("renames", "void f(ArrayRef<Operation *> ops) { applyOpPatternsGreedily(ops, p); }"),
        ("renames", "auto *op = Operation::create(l, n, t, o, attrs, properties, successors);"),
        ("opaque-properties", "auto *op = Operation::create(l, name, t, o, op->getAttrs(), op->getSuccessors());"),
        ("greedy-config", "void f() { applyPatternsGreedily(op->getRegions().front(), p, {}); }"),
        ("dps-operands", "void f(linalg::LinalgOp op) { auto inits = op.getDpsInitOperands(); }"),
        ("dps-operands", "void f(linalg::LinalgOp op) { for (auto *&init : op.getDpsInitOperands()) {} }"),
        ("dps-operands", "struct A { int *getDpsInitOperands(); }; int f(A a) { return a.getDpsInitOperands()[0]; }"),
        ("renames", "void f(ConversionPatternRewriter &rewriter) { IRRewriter other(rewriter); }"),
        ("renames", "using mlir::ConversionPatternRewriter;"),
        ("iterator-types", "void f() { SmallVector<StringRef> all(2, getParallelIteratorTypeName()); print(all); }"),
        ("iterator-types", 'void f() { SmallVector<StringRef> all{getParallelIteratorTypeName(), "window"}; }'),
        ("iterator-types", "void f(StringRef s) { s = getParallelIteratorTypeName(); }"),
        (
            "op-builders",
            "void f(Type t, Value v) { b.create<arith::ExtSIOp>(l, t, v); b.create<arith::ExtSIOp>(l, t, y); }",
        ),
        ("op-builders", "void f(Type t, Value v) { b.create<own::CastOp>(l, v, t); }"),
        (
            "interface-casts",
            "void f(TypedValue<TensorType> v, RankedTensorType t, Value w) { v.setType(t); w.setType(t); }",
        ),
        ("missing-api", "auto f(int a) -> decltype(a + 1); decltype(f(1)) b;"),
        ("missing-api", "struct Own : Type { auto f(Type t) { return dyn_cast<IntegerType>(t); } };"),
        ("missing-api", "auto kind = symbolizeEnum<Kind>(text);"),
        ("silent-changes", "void f() { b.create<scf::ParallelOp>(l); b.create<scf::YieldOp>(l, sum); }"),
    ],
)
def test_near_miss(rule, code):
    check(load_rule(rule), USING + code)


@pytest.mark.parametrize(
    ("rule", "code", "message"),
    [
        ("renames", "auto pass = tosa::createTosaToArith(true);", "takes other arguments"),
        ("renames", "void f() { ConversionPatternRewriter rewriter(context); }", "use an `IRRewriter`"),
        ("missing-api", "void f() { FloatType::getTF32(context); }", "FloatType::getTF32"),
        ("renames", "void f(bufferization::OneShotBufferizationOptions o) { o.allowReturnAllocs = true; }", "remove"),
        ("renames", "void f(ModuleOp op) { applyOpPatternsAndFold(op, p); }", "a list of ops"),
        ("renames", "auto *op = Operation::create(l, n, t, o, attrs, successors);", "pass the properties"),
        (
            "renames",
            "struct M : I::ExternalModel<M, A> { R bufferize(Operation *, RewriterBase &, const O &) const {} };",
            "BufferizationState",
        ),
        ("greedy-config", "void f() { applyPatternsGreedily(op, p, {true, false}); }", "no longer an aggregate"),
        ("greedy-config", "void f(MutableArrayRef<Region> all) { applyPatternsGreedily(all, p); }", "list of regions"),
    ],
)
def test_finding(rule, code, message):
    check(load_rule(rule), USING + code, findings=[message])


def test_an_unknown_receiver_is_reported_though_the_project_has_such_a_member():
    own = {"Ops.td": 'def D_RangeOp : Op<D, "range"> { let arguments = (ins I32:$step, I32:$ring); }'}
    check(RENAMES, "auto s = unknown.getStep();", others=own, findings=["getStepAsInt"])
    check(MISSING, "auto r = unknown.getRing();", others=own, findings=["the target lacks it"])


def test_a_successor_elsewhere_does_not_hide_a_name_that_lives_on():
    newer = {"b.td": "def B : Arguments<(ins SignlessIntegerOrIndexLike:$x)>;"}
    code = "def A : Arguments<(ins SignlessIntegerLike:$x)>;"
    check(RENAMES, code, path="a.td", others=newer, findings=["pass --from"])
    check(RENAMES, code, path="a.td", origin=20)


def test_18_may_have_what_changed_in_18_or_19():
    check(RENAMES, "mlir::emitc::CallOp op;", "mlir::emitc::CallOpaqueOp op;", origin=17)
    check(RENAMES, "mlir::emitc::CallOp op;", origin=18, findings=["if this code is from before"])


def test_a_forward_declaration_of_a_class_that_is_llvms_now():
    first = includes("mlir/Support/LLVM.h")
    before = first + "namespace mlir {\nstruct LogicalResult;\ntemplate <typename T>\nclass FailureOr;\n}\n"
    after = first + includes("mlir/Support/LogicalResult.h") + "namespace mlir {\n}\n"
    check(INCLUDES, before, after, path="a.h")
    check(INCLUDES, before, path="a.h", target=17)
    check(INCLUDES, before.replace("namespace mlir", "namespace llvm"), path="a.h")


def test_a_header_counts_only_on_what_is_included_ahead_of_it():
    code, needed = includes("mlir/IR/Builders.h") + "mlir::scf::ForOp loop();", "mlir/Dialect/SCF/IR/SCF.h"
    check(INCLUDES, code, path="a.h", others={"a.cpp": includes(needed, "a.h")})
    check(INCLUDES, code, includes(needed) + code, path="a.h", others={"a.cpp": includes("a.h", needed)})


def test_a_function_that_a_moved_header_left_behind(migrate, tmp_path):
    (tmp_path / "a.cpp").write_text(includes("mlir/Translation.h") + USING + "auto r = mlirTranslateMain(1, v, n);")
    migrate("--to", "22", ".")
    assert "mlir/Tools/mlir-translate/MlirTranslateMain.h" in (tmp_path / "a.cpp").read_text()


def test_a_pass_needs_its_anchor_and_its_dialects():
    passes = 'def Tidy : Pass<"tidy", "%s"> { let dependentDialects = ["AffineDialect", "own::Dialect"]; }'
    code = includes("mlir/Pass/Pass.h") + '#define GEN_PASS_DEF_TIDY\n#include "Passes.h.inc"\n'
    affine, func = includes("mlir/Dialect/Affine/IR/AffineOps.h"), includes("mlir/Dialect/Func/IR/FuncOps.h")
    check(INCLUDES, code, affine + func + code, others={"Passes.td": passes % "FuncOp"})
    check(
        INCLUDES, code, affine + code, others={"Passes.td": passes % "FuncOp", "Own.td": 'def D_FuncOp : Op<D, "f">;'}
    )


def test_the_base_of_one_of_mlirs_passes():
    rule, own = load_rule("pass-definitions"), {"Passes.td": 'def Tidy : Pass<"tidy">;'}
    block = '#define %s\n#include "mlir/Conversion/Passes.h.inc"\n'
    check(rule, block % "GEN_PASS_CLASSES", others=own, findings=["use `GEN_PASS_DEF_NAME`"])
    derived = "struct P : impl::%sBase<P> {};"
    check(rule, block % "GEN_PASS_DEF_CONVERTFUNCTOLLVM" + derived % "ConvertFuncToLLVM", findings=["has renamed"])
    check(rule, block % "GEN_PASS_DEF_CONVERTFUNCTOLLVMPASS" + derived % "ConvertFuncToLLVMPass")


def test_an_effect_is_put_on_the_operand_or_the_result():
    parts = "let arguments = (ins I32:$from, Variadic<I32>:$rest); let results = (outs I32:$to);"
    ops = f'def D_CopyOp : Op<D, "copy"> {{ {parts} }}'
    code = USING + "void CopyOp::getEffects(E &all) { all.emplace_back(MemoryEffects::Read::get(), %s); }"
    rule, others = load_rule("stricter-types"), {"Ops.td": ops}
    check(rule, code % "getFrom()", code % "&getFromMutable()", others=others)
    check(rule, code % "getTo()", code % "cast<OpResult>(getTo())", others=others)
    check(rule, code % "getRest()[0]", others=others)
    check(rule, code % "getFrom()", others=others, target=17)


def test_generated_ops_need_the_headers_of_their_types():
    ops = 'def D_FindOp : Op<D, "find"> { let results = (outs Transform_ConcreteOpType<"a.b">:$found); }'
    code = includes("mlir/IR/OpDefinition.h") + '#define GET_OP_CLASSES\n#include "Ops.h.inc"\n'
    needed = includes("mlir/Dialect/Transform/IR/TransformTypes.h")
    check(INCLUDES, code, needed + code, path="Ops.h", others={"Ops.td": ops})


def test_a_predicate_is_generated_outside_mlirs_namespace():
    rule, code = load_rule("tablegen-code"), 'def IsRanked : CPred<"::llvm::isa<%sRankedTensorType>($_self)">;'
    user = '#define GET_OP_CLASSES\n#include "Ops.cpp.inc"\n'
    check(rule, code % "", code % "::mlir::", path="Ops.td", others={"Ops.cpp": user})
    check(rule, code % "", path="Ops.td", others={"Ops.cpp": USING + user})
    own = {"Ops.cpp": user, "Types.h": "namespace own { class TokenType : public mlir::Type {}; }"}
    code = code.replace("RankedTensor", "Token")
    check(rule, code % "", code % "::own::", path="Ops.td", others=own)


def test_a_dialect_keeps_its_generated_type_parser():
    code = 'def D : Dialect {\n%s}\ndef D_Bit : TypeDef<D, "Bit"> { let mnemonic = "bit"; }'
    rule, before = load_rule("tablegen-code"), code % ""
    check(rule, before, code % "  let useDefaultTypePrinterParser = 1;\n", path="D.td", origin=14)
    check(rule, before, path="D.td", origin=14, others={"D.cpp": "Type D::parseType(DialectAsmParser &) const {}"})
    check(rule, before, path="D.td", others={"D.cpp": includes("mlir/Parser.h")}, findings=["is now off"])
    check(rule, before, path="D.td", origin=15)


def test_using_lines_follow_a_rename():
    check(RENAMES, "using llvm::makeArrayRef;", "using llvm::ArrayRef;")
    code = "using namespace mlir::dataflow; struct A : {0}<L> {{ using {0}<L>::{0}; }};"
    check(RENAMES, code.format("DenseDataFlowAnalysis"), code.format("DenseForwardDataFlowAnalysis"))


def test_a_base_that_is_generated_in_an_unnamed_namespace():
    rule, own = load_rule("pass-definitions"), {"Passes.td": 'def Tidy : Pass<"tidy">;'}
    block, derived = 'namespace {\n#define %s\n#include "Passes.h.inc"\n}\n', "struct P : %sTidyBase<P> {};"
    before, after = block % "GEN_PASS_CLASSES", block % "GEN_PASS_DEF_TIDY"
    unnamed = "namespace { " + derived + " }"
    check(rule, before + unnamed % "", after + unnamed % "impl::", others=own)
    check(rule, before + derived % "", others=own, findings=["unnamed namespace"])


@pytest.mark.parametrize(
    "text",
    [
        'class D_Op : Op<D, "a"> { let verifier = [{ return success(); }]; }',
        'def D_AOp : Op<D, "a"> { let parser = [{ return success(); }]; }',
        'def D_AOp : Op<D, "a"> { let verifier = ?; }',
        'def D_Size : TypeParameter<"int", ""> { let parser = "parse()"; let printer = "print()"; }',
    ],
)
def test_hooks_that_stay(text):
    check(load_rule("op-hooks"), text, path="Ops.td")


def test_a_call_op_whose_getters_are_not_plain():
    op = """def D_CallOp : Op<D, "call", [CallOpInterface]> {
      let arguments = (ins Variadic<AnyType>:$all);
      let extraClassDeclaration = [{ operand_range getArgOperands() { return getAll().drop_front(); } }];
    }"""
    check(load_rule("call-interfaces"), op, path="Ops.td", target=19, findings=["getArgOperandsMutable"])


def test_a_patterns_converter_that_is_passed_on():
    pattern = "struct P : ConversionPattern { void f() const { lower(1, *getTypeConverter()); } };"
    rule, code = load_rule("stricter-types"), USING + "void lower(int, %sTypeConverter &converter);" + pattern
    check(rule, code % "", origin=17, findings=["make the parameter that takes it `const`"])
    check(rule, code % "const ", origin=17)


def test_levels_of_code_generation():
    code = "llvm::%s level = flag ? llvm::%s::Default : llvm::%s::None; auto kind = Kind::Default;"
    before = code % ("CodeGenOpt::Level", "CodeGenOpt::Level", "CodeGenOpt")
    check(RENAMES, before, code % (("CodeGenOptLevel",) * 3))


def test_a_source_file_is_still_parsed_as_a_module():
    code = USING + "void f(MLIRContext c) { auto m = parseSourceFile%s(files, &c); parseSourceFile(files, &b, &c); }"
    check(RENAMES, code % "", code % "<ModuleOp>", origin=14)
    check(RENAMES, code % "", origin=16)


def test_a_constraint_of_mlirs_that_names_a_bare_class():
    rule, code = load_rule("tablegen-code"), "defvar sizes = DenseArrayNonNegative<DenseI64ArrayAttr>;"
    user = '#define GET_OP_CLASSES\n#include "Ops.cpp.inc"\n'
    check(rule, code, path="Ops.td", others={"Ops.cpp": user}, findings=["using namespace mlir"])
    check(rule, code, path="Ops.td", others={"Ops.cpp": USING + user})
    check(rule, code, path="Ops.td", others={"Ops.cpp": user}, target=21)


def test_a_type_of_the_projects_needs_no_header_of_its_namesake():
    ops = """def D : Dialect { let cppNamespace = "::mlir::transform"; }
    def D_Operation : TypeDef<D, "Operation">;
    def D_FindOp : Op<D, "find"> { let results = (outs D_Operation:$found); }"""
    code = includes("mlir/IR/OpDefinition.h") + '#define GET_OP_CLASSES\n#include "Ops.h.inc"\n'
    check(INCLUDES, code, path="Ops.h", others={"Ops.td": ops})


def test_a_builder_that_differs_only_by_default_arguments():
    op = """def D_TagOp : Op<D, "tag"> {
      let arguments = (ins StrAttr:$name%s);
      let builders = [OpBuilder<(ins "StringRef":$name, CArg<"int", "0">:$rank)>];
    }"""
    rule = load_rule("op-builders")
    check(rule, op % "", path="Ops.td", findings=["skipDefaultBuilders"])
    check(rule, op % "", path="Ops.td", target=20)
    check(rule, op % ", I32:$value", path="Ops.td")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_hooks_code_moves_byte_for_byte(newline):
    start, end = 'def D_AOp : Op<D, "a"> {\n', "\n  }];\n}\n"
    before = start + '  let verifier = [{\n\n    return emitError("Å…"); // voilà' + end
    after = (
        f"{start}  let hasVerifier = 1;\n  let extraClassDefinition = [{{\n"
        f'    ::mlir::LogicalResult $cppClass::verify() {{\n      return emitError("Å…"); // voilà\n    }}{end}'
    )
    check(load_rule("op-hooks"), before.replace("\n", newline), after.replace("\n", newline), path="Ops.td")


def test_a_hook_with_a_raw_string_stays():
    check(load_rule("op-hooks"), 'def A : Op<D, "a"> { let verifier = [{ return f(R"(a\n b)"); }]; }', path="Ops.td")


def test_code_is_added_after_a_comment_that_ends_in_an_accent():
    code = 'def A : Op<D, "a"> {\n  let %s;\n  let extraClassDefinition = [{\n    // voilà%s\n  }];\n}'
    verify = "\n    ::mlir::LogicalResult $cppClass::verify() {\n      return f();\n    }"
    before, after = code % ("verifier = [{ return f(); }]", ""), code % ("hasVerifier = 1", verify)
    check(load_rule("op-hooks"), before, after, path="Ops.td")
