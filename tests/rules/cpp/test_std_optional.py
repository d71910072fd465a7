import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

rule = load_rule("std-optional")


def test_until_21_nullopt_is_an_empty_range():
    check(rule, "ValueRange f() { return llvm::None; }", "ValueRange f() { return std::nullopt; }", target=20)


def test_a_range_that_cannot_be_named_is_a_finding():
    check(rule, "void f(OpBuilder b) { b.create<func::CallOp>(loc, name, std::nullopt); }", findings=["name the range"])


@pytest.mark.parametrize(
    "code",
    [
        "#define None 0\nint f() { return None; }",
        "struct S { enum { None }; int f() { return None; } };",
        "int f(int None) { return None; }",
        "#define CASE(x) case Kind::x:\nvoid f() { switch (k) { CASE(None) break; } }",
        "int f(Optional_ o, clang::Optional<int> p) { return o.None; }",
    ],
)
def test_other_things_of_these_names_stay(code):
    check(rule, code)


def test_a_forward_declaration_goes():
    check(rule, "namespace llvm {\ntemplate <typename T> class Optional;\n}", "namespace llvm {\n}")


def test_an_unknown_local_that_acts_like_an_optional():
    check(
        rule,
        "int f() { auto x = g(); return x.getValueOr(1) + x.getValue(); }",
        "int f() { auto x = g(); return x.value_or(1) + x.value(); }",
    )


def test_get_pointer_is_a_finding():
    check(rule, "int *f(std::optional<int> o) { return o.getPointer(); }", findings=["no `getPointer`"])


def test_only_the_origin_shows_that_code_is_past_16():
    check(rule, "std::optional<int> f() { return unknown.getValue(); }", findings=["not known"])
    check(rule, "int f() { return unknown.getValue(); }", origin=16)


@pytest.mark.parametrize(
    "test", ["ifdef ACME_LLVM_VERSION", "ifdef LLVM_HAS_64BIT", "if MLIR_VERBOSE > 2", "if CLANG_VERSION_MAJOR > 15"]
)
def test_other_macros_leave_a_branch_live(test):
    check(rule, f"#{test}\nllvm::Optional<int> a;\n#endif\n", f"#{test}\nstd::optional<int> a;\n#endif\n")


def test_clang_has_llvms_version():
    check(rule, "#if CLANG_VERSION_MAJOR < 16\nllvm::Optional<int> a;\n#endif\n")


def test_a_using_line_stays_if_another_branch_declares_the_name():
    code = "#ifdef A\nusing llvm::Optional;\n#else\ntemplate <class T> struct Optional {};\n#endif\nOptional<int> a;"
    check(rule, code, findings=["only under this `#if`"])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("using Optional::Optional;", "using optional::optional;"),
        ("using llvm::Optional<int>::Optional;", "using std::optional<int>::optional;"),
        ("S() : Optional(1) {}", "S() : optional(1) {}"),
        ("void f() { this->~Optional<int>(); }", "void f() { this->~optional<int>(); }"),
    ],
)
def test_the_name_of_an_optional_base(before, after):
    check(rule, f"struct S : llvm::Optional<int> {{ {before} }};", f"struct S : std::optional<int> {{ {after} }};")


def test_none_type_keeps_its_name_for_its_uses():
    check(rule, "using llvm::NoneType;\nNoneType a;", "using NoneType = std::nullopt_t;\nNoneType a;")


def test_an_include_in_a_comment_is_none():
    comment = '/*\n#include <optional>\n#include "llvm/ADT/None.h"\n*/\n'
    check(rule, comment + '#include "llvm/ADT/Optional.h"\n', comment + "#include <optional>\n")
    check(rule, '// a/*\n#include "llvm/ADT/Optional.h"\n', "// a/*\n#include <optional>\n")


def test_an_if_in_tablegens_cpp_is_understood():
    block = "#if LLVM_VERSION_MAJOR < 16\nllvm::Optional<int> a();\n#else\n%s<int> a();\n#endif\n"
    code = f'def A : Op<D, "a"> {{ let extraClassDeclaration = [{{\n{block}}}]; }}'
    check(rule, code % "llvm::Optional", code % "std::optional", path="a.td")


def test_an_optional_that_a_using_line_takes_from_another_library_stays():
    head = '#include "llvm/ADT/StringRef.h"\n#include <folly/Optional.h>\nusing folly::Optional;\n'
    check(rule, head + "bool f(Optional<int> o) { return o.hasValue(); }", findings=["not known"])
