import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

RENAMES, CASTS, INCLUDES, GUARDS, FOLD = map(
    load_rule, ("renames", "free-casts", "missing-includes", "version-guards", "fold-adaptor")
)
OLD, NEW = "mlir::BlockAndValueMapping map;\n", "mlir::IRMapping map;\n"
MACROS = {
    "Version.h": """
        #define AT_LEAST(major, minor) (LLVM_VERSION_MAJOR * 100 + LLVM_VERSION_MINOR >= (major) * 100 + (minor))
        #define BEFORE(major) (!AT_LEAST(major, 0))
        #if LLVM_VERSION_MAJOR < 16
        #define OLD_LLVM
        #define HAS_MAPPING 0
        #else
        #define HAS_MAPPING 1
        #endif
        """
}


@pytest.mark.parametrize(
    ("head", "first", "second"),
    [
        ("#if LLVM_VERSION_MAJOR < 16", OLD, NEW),
        ("  #  if (16 <= LLVM_VERSION_MAJOR) // new", NEW, OLD),
        ("#if LLVM_VERSION_MAJOR == 15 || \\\n LLVM_VERSION_MAJOR == 14", OLD, NEW),
        ("#if defined(FAST) && LLVM_VERSION_MAJOR < 16", OLD, NEW),
        ("#if defined(FAST) && LLVM_VERSION_MAJOR >= 16", NEW, NEW),
        ("#if defined(LLVM_VERSION_MAJOR) && !(LLVM_VERSION_MAJOR > 15)", OLD, NEW),
        ('#if __has_include("mlir/IR/BlockAndValueMapping.h")', OLD, NEW),
        ("#if __has_include(<zlib.h>)", NEW, NEW),
        ("#if AT_LEAST(16, 0)", NEW, OLD),
        ("#if BEFORE(16)", OLD, NEW),
        ("#ifdef OLD_LLVM", OLD, NEW),
        ("#if HAS_MAPPING", NEW, OLD),
        ("#if 0", OLD, NEW),
        ("#ifdef FAST", NEW, NEW),
        ("#if CUDA_VERSION < 16", NEW, NEW),
    ],
)
def test_only_branches_that_the_target_may_take_are_migrated(head, first, second):
    layout = "{}\n{}#else\n{}#endif\n{}"
    check(RENAMES, layout.format(head, OLD, OLD, OLD), layout.format(head, first, second, NEW), others=MACROS)
    check(GUARDS, layout.format(head, OLD, OLD, OLD), others=MACROS)


def test_a_chain_of_branches_and_those_inside_a_dead_one():
    layout = (
        "#if LLVM_VERSION_MAJOR < 16\n#ifdef A\n{0}#else\n{0}#endif\n#elif defined(B)\n{1}"
        "#elif LLVM_VERSION_MAJOR < 20\n{0}#elif LLVM_VERSION_MAJOR < 30\n{1}#else\n{0}#endif\n"
    )
    check(RENAMES, layout.format(OLD, OLD), layout.format(OLD, NEW))


@pytest.mark.parametrize("test", ["LLVM_VERSION_MAJOR < OLDEST", "LLVM_VERSION_GE(16, 0)", "LLVM_VERSION_MAJOR <"])
def test_a_version_test_that_cannot_be_worked_out_is_reported_once(test):
    code = f"#if {test}\n{OLD}#else\n{OLD}#endif\n"
    check(RENAMES, code)
    check(GUARDS, code, findings=["was not migrated"])


def test_each_branch_may_open_the_same_brace():
    layout = "#if LLVM_VERSION_MAJOR > 15\nvoid f(mlir::Type t) {{\n#else\nvoid f(Own t) {{\n#endif\n{};\n}}\n"
    check(CASTS, layout.format("t.isa<T>()"), layout.format("llvm::isa<T>(t)"))


@pytest.mark.parametrize(
    "code",
    [
        "void f() {\n#ifdef A\nOwn t;\n#else\nmlir::Type t;\n#endif\nt.isa<T>();\n}",
        "#ifdef A\nusing X = mlir::Type;\n#else\nusing X = Own;\n#endif\nvoid f(X t) { t.isa<T>(); }",
        "#ifdef A\nstruct X : mlir::Type {};\n#else\nstruct X : Own {};\n#endif\nvoid f(X t) { t.isa<T>(); }",
    ],
)
def test_two_definitions_make_a_type_unknown(code):
    check(CASTS, "struct Own { template <class T> bool isa(); };\n" + code, findings=["not known"])


def test_a_use_sees_the_definition_in_its_own_branch():
    layout = "void f() {{\n#ifdef A\nmlir::Type t;\n{};\n#else\nint t;\nt.isa<T>();\n#endif\n}}"
    check(CASTS, layout.format("t.isa<T>()"), layout.format("llvm::isa<T>(t)"))


@pytest.mark.parametrize(
    ("arguments", "operand"),
    [
        ("#ifdef A\nlet arguments = (ins I32:$a);\n#else\nlet arguments = (ins I32:$b);\n#endif\n", "getOperands()[0]"),
        ("let arguments = (ins\n#ifdef A\nI32:$a,\n#endif\nI32:$b);\n", "getOperands()[0]"),
        ('let arguments = (ins I32:$a);\n#ifdef A\nlet summary = "s";\n#endif\n', "getA()"),
    ],
)
def test_a_field_under_an_ifdef_is_unknown(arguments, operand):
    records = f'def D : Dialect;\ndef D_AOp : Op<D, "a"> {{\nlet hasFolder = 1;\n{arguments}}}'
    before = "OpFoldResult AOp::fold(ArrayRef<Attribute> operands) { return operands[0]; }"
    after = f"OpFoldResult AOp::fold(FoldAdaptor adaptor) {{ return adaptor.{operand}; }}"
    check(FOLD, before, after, others={"Ops.td": records})


ALL, UB = '#include "mlir/InitAllDialects.h"\n', '#include "mlir/Dialect/UB/IR/UBOps.h"\n'
USE = "void f(mlir::DialectRegistry &r) { r.insert<mlir::ub::UBDialect>(); }\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"{ALL}#ifdef A\n{USE}#endif\n", f"{ALL}#ifdef A\n{UB}#endif\n#ifdef A\n{USE}#endif\n"),
        (f"{ALL}#ifdef A\n#else\n{USE}#endif\n", f"{ALL}#ifdef A\n#else\n{UB}#endif\n#ifdef A\n#else\n{USE}#endif\n"),
        (f"{ALL}#ifdef A\n{UB}#endif\n{USE}", f"{UB}{ALL}#ifdef A\n{UB}#endif\n{USE}"),
        (f"#ifndef G\n#define G\n{ALL}{USE}#endif\n", f"#ifndef G\n#define G\n{UB}{ALL}{USE}#endif\n"),
        (f"{ALL}#ifdef A\n{UB}#endif\n#ifdef A\n{USE}#endif\n", None),
        (f"{ALL}#if LLVM_VERSION_MAJOR > 21\n{UB}#endif\n{USE}", None),
    ],
)
def test_a_new_include_has_the_conditions_of_its_code(before, after):
    check(INCLUDES, before, after, origin=21)


@pytest.mark.parametrize("origin", [17, None])
def test_a_branch_for_later_releases_has_the_new_meaning_already(origin):
    check(RENAMES, "#if LLVM_VERSION_MAJOR >= 19\nmlir::emitc::CallOp op;\n#endif\n", origin=origin)


def test_a_branch_that_the_origin_takes_has_the_old_meaning():
    code = "#if LLVM_VERSION_MAJOR >= 16\nmlir::emitc::%s op;\n#endif\n"
    check(RENAMES, code % "CallOp", code % "CallOpaqueOp", origin=17)
