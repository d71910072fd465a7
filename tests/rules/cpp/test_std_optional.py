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
