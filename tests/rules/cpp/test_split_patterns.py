import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

rule = load_rule("split-patterns")
USING = "using namespace mlir;\n"

MATCH = "LogicalResult match(AOp) const override;"
REWRITE = "void rewrite(AOp, PatternRewriter &) const override;"


@pytest.mark.parametrize(
    ("code", "path"),
    [
        (f"struct P : OpRewritePattern<AOp> {{ {MATCH} }};", "a.cpp"),
        (f"struct P : OpRewritePattern<AOp> {{ {MATCH} {REWRITE} }};", "a.h"),
        (f"struct P : OpRewritePattern<AOp> {{ {MATCH} {REWRITE} }}; struct Q : ::P {{}};", "a.cpp"),
        (f"struct P : OpRewritePattern<AOp> {{ {MATCH} {REWRITE} }}; class Q : public A, public P {{}};", "a.cpp"),
    ],
)
def test_a_pattern_that_cannot_be_joined_is_a_finding(code, path):
    check(rule, code, path=path, findings=["merge them"])


@pytest.mark.parametrize(
    "code",
    [
        "struct Matcher { bool match(Operation *op) const; };",
        "struct P : OpRewritePattern<AOp> { bool match(AOp) const; LogicalResult matchAndRewrite(AOp, R &) const; };",
        "struct B : RewritePattern { virtual bool match(int) const; LogicalResult matchAndRewrite(O *, R &) const; };"
        "struct P : B { bool match(int) const override; };",
    ],
)
def test_a_match_of_the_projects_own_stays(code):
    check(rule, code)


def test_a_source_file_is_one_in_capitals_too():
    check(rule, rule.example.before, rule.example.after, path="A.CPP")


def test_an_overloaded_match_is_a_finding():
    code = f"struct P : OpRewritePattern<AOp> {{ {MATCH} bool match(int) const; {REWRITE} }};"
    check(rule, code, findings=["merge them", "merge them"])


def test_a_rewrite_with_no_match_is_a_finding():
    check(rule, f"struct P : OpRewritePattern<AOp> {{ {REWRITE} }};", findings=["merge them"])


@pytest.mark.parametrize(
    ("code", "message"), [("struct P : RewritePattern { LogicalResult match(Operation *) const; };", "merge them")]
)
def test_what_cannot_be_rewritten_is_reported(code, message):
    check(rule, USING + code, findings=[message])
