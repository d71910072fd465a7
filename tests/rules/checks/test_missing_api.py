import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("missing-api")
USING = "using namespace mlir;\n"


def includes(*headers):
    return "".join(f'#include "{header}"\n' for header in headers)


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
    check(RULE, code, path=path, origin=17, findings=[cure])


def test_removed_names_and_the_namespaces_in_use():
    code = USING + "using namespace %s;\nbool is = shouldDeallocateOpResult(a, b);"
    check(RULE, code % "bufferization", findings=["gone from 18 or 19"])
    check(RULE, code % "bufferization; using namespace elsewhere")
    check(RULE, includes("llvm/Pass.h") + "struct P { P() : FunctionPass(ID) {} };", origin=16)


@pytest.mark.parametrize(
    "code",
    [
        "auto f(int a) -> decltype(a + 1); decltype(f(1)) b;",
        "struct Own : Type { auto f(Type t) { return dyn_cast<IntegerType>(t); } };",
        "auto kind = symbolizeEnum<Kind>(text);",
        "void f(PDLValue v) { mlir::registerCSEPass(); }",
        "auto f = [](auto op) -> FailureOr<Value> { return {}; };",
        "using namespace other;\nvoid f(FlatAffineConstraints c);",
    ],
)
def test_lookalikes_stay(code):
    check(RULE, USING + code)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("void f() { FloatType::getTF32(context); }", "FloatType::getTF32"),
        ("FlatAffineConstraints c;", "mlir::FlatAffineConstraints"),
        ("void f(AffineMap m) { m.getPermutedPosition(0); }", "getPermutedPosition"),
    ],
)
def test_what_cannot_be_rewritten_is_reported(code, message):
    check(RULE, USING + code, findings=[message])


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("void f(tosa::ConstOp op) { op.getValue(); }", "the op's parts are now: values"),
        ("void f(tosa::ConstOp::Adaptor adaptor) { adaptor.getValueAttr(); }", "gone from 21 on"),
        ("void f(llvm::TargetOptions *o) { o->UnsafeFPMath = true; }", "TargetOptions::UnsafeFPMath"),
        ("auto space = NVVM::NVVMMemorySpace::kSharedMemorySpace;", "gone from 22 on"),
        ("llvm::support::endianness order;", "llvm::support::endianness"),
        ("void f() { mlirPassManagerRun(a, b); }", "mlirPassManagerRun"),
    ],
)
def test_members_enumerators_and_the_c_api(code, message):
    check(RULE, USING + code, origin=15, findings=[message])


@pytest.mark.parametrize(
    "code",
    [
        "void f(linalg::MatmulTransposeAOp op) { op.getInputs(); op.getCast(); }",
        "void f(arith::ConstantOp op, tosa::ConstOp other) { op.getValue(); other.getValues(); }",
        "struct TargetOptions { bool UnsafeFPMath; }; void f(TargetOptions o) { o.UnsafeFPMath = true; }",
        "using namespace llvm; double f(double x) { return fabs(x); }",
        "struct L : dataflow::Lattice<V> { using Lattice::Lattice; };",
    ],
)
def test_members_that_remain_or_are_the_projects(code):
    check(RULE, USING + code, origin=15)


@pytest.mark.parametrize(("origin", "findings"), [(20, ["the target lacks it"]), (21, []), (None, [])])
def test_a_method_of_the_project_that_an_older_mlir_also_had(origin, findings):
    code = "struct Term { bool isMonic(); };\ntemplate <class T> bool f(mlir::Value v, T t) { return t.isMonic(); }"
    check(RULE, code, origin=origin, findings=findings)
