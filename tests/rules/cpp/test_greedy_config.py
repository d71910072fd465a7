import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("greedy-config")
USING = "using namespace mlir;\n"
ON, OFF = "GreedySimplifyRegionLevel::Aggressive", "GreedySimplifyRegionLevel::Disabled"


def function(body):
    return f"using namespace mlir;\nvoid f(GreedyRewriteConfig &c, GreedySimplifyRegionLevel level) {{ {body} }}"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("c.enableRegionSimplification = a && b;", f"c.setRegionSimplificationLevel(a && b ? {ON} : {OFF});"),
        ("c.enableRegionSimplification = level;", "c.setRegionSimplificationLevel(level);"),
        ("use(!c.enableRegionSimplification);", f"use(!(c.getRegionSimplificationLevel() != {OFF}));"),
        (f"use(c.enableRegionSimplification == {ON});", f"use(c.getRegionSimplificationLevel() == {ON});"),
        ("use(a && c.fold);", "use(a && c.isFoldingEnabled());"),
    ],
)
def test_a_use_that_shows_its_meaning(before, after):
    check(RULE, function(before), function(after))


def test_the_origin_tells_a_flag_from_a_level():
    code = function("c.enableRegionSimplification = option;")
    check(RULE, code, findings=["pass --from"])
    check(RULE, code, function(f"c.setRegionSimplificationLevel(option ? {ON} : {OFF});"), origin=17)
    check(RULE, code, function("c.setRegionSimplificationLevel(option);"), origin=19)


@pytest.mark.parametrize(
    "body", ["return c.maxIterations = 3;", "auto &n = c.maxIterations;", "c.maxIterations <<= 1;"]
)
def test_a_write_that_no_setter_can_stand_for(body):
    check(RULE, function(body), findings=["use the setter"])


def test_a_config_of_the_projects_own_stays():
    own = "namespace own { struct GreedyRewriteConfig { int maxIterations; };"
    check(RULE, own + "void f() { GreedyRewriteConfig c{1}; c.maxIterations = 2; } }")


def test_a_flag_in_a_chain_of_assignments_does_not_become_a_level():
    code = "void f(GreedyRewriteConfig c, bool b) { b = c.enableRegionSimplification = true; }"
    check(RULE, code, findings=["statement of its own"], origin=17)


@pytest.mark.parametrize(
    ("code", "old", "new"), [("void f() { applyPatternsGreedily(getOperation()%s, p); }", "->getRegions()", "")]
)
def test_code_from_16_is_rewritten(code, old, new):
    check(RULE, USING + code % old, USING + code % new, origin=16)


@pytest.mark.parametrize(
    "code",
    [
        "void f() { applyPatternsGreedily(op->getRegions().front(), p, {}); }",
        "struct Options { int maxIterations; }; void f(Options o) { o.maxIterations = 1; }",
    ],
)
def test_lookalikes_stay(code):
    check(RULE, USING + code)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("void f() { applyPatternsGreedily(op, p, {true, false}); }", "no longer an aggregate"),
        ("void f(MutableArrayRef<Region> all) { applyPatternsGreedily(all, p); }", "list of regions"),
        ("void f(GreedyRewriteConfig c) { c.maxIterations += 1; }", "setMaxIterations"),
        ("GreedyRewriteConfig c{.maxIterations = 1};", "aggregate"),
    ],
)
def test_what_cannot_be_rewritten_is_reported(code, message):
    check(RULE, USING + code, findings=[message])


def test_a_comparison_with_a_level_is_no_use_as_a_flag():
    code = (
        "bool f(mlir::GreedyRewriteConfig c, bool b) {{ return mlir::GreedySimplifyRegionLevel::Normal == c.{} && b; }}"
    )
    check(RULE, code.format("enableRegionSimplification"), code.format("getRegionSimplificationLevel()"))
