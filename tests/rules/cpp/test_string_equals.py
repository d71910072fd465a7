import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("string-equals")
USING = "using namespace mlir;\n"
DEAD = "\n#if LLVM_VERSION_MAJOR < 10\nold\n#endif\n"


def test_a_call_that_an_if_splits_is_reported():
    check(RULE, f'bool f(StringRef s) {{ return s.equals({DEAD}"a"); }}', findings=["`#if`"])


def test_equals_of_braces_or_of_a_macros_parameter():
    check(RULE, "bool f(StringRef s) { return s.equals({p, 3}); }", findings=["give the braces a type"])
    check(RULE, '#define IS(x) llvm::StringRef("a").equals(x)', '#define IS(x) llvm::StringRef("a") == (x)')


def test_equals_that_may_be_another_classs_stays():
    check(RULE, "struct A : llvm::StringRef { bool equals(A); }; bool f(A a) { return a.equals(a); }")
    two = "struct A {\n#ifdef B\nllvm::StringRef s;\n#else\nText s;\n#endif\n};"
    check(RULE, f'#include "other/text.h"\n{two} bool f(A a) {{ return a.s.equals("a"); }}', findings=["not known"])


@pytest.mark.parametrize("code", ["bool f(ArrayRef<int> a) { return a.equals(a); }"])
def test_lookalikes_stay(code):
    check(RULE, USING + code)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("bool f(StringRef a) { return a.equals(rest...); }", "in this pack"),
        ("bool f() { return a.equals(b); }", "if it is a StringRef"),
    ],
)
def test_what_cannot_be_rewritten_is_reported(code, message):
    check(RULE, USING + code, findings=[message])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('p->equals("a")', '*p == "a"'),
        ('!p->equals("a") && ok', '*p != "a" && ok'),
        ('!(s.equals("a"))', '!(s == "a")'),
        ("s.equals(ok ? s : *p)", "s == (ok ? s : *p)"),
        ('1 + s.equals("a")', '1 + (s == "a")'),
    ],
)
def test_the_comparison_keeps_its_precedence(before, after):
    function = "bool f(StringRef s, StringRef *p, bool ok) {{ return {}; }}".format
    check(RULE, USING + function(before), USING + function(after))


def test_two_sides_with_effects_are_not_put_in_an_unspecified_order():
    check(RULE, USING + "StringRef next(); bool f() { return next().equals(next()); }", findings=["effects"])
