"""A name that a fix writes must not find something of the project's."""

import pytest

from codemods import Example, Fix, Rule, cpp, tablegen
from codemods.engine.catalogue import load_rule
from codemods.testing import check

HEAD = "using namespace mlir;\n"
RENAMES = load_rule("renames")


@pytest.mark.parametrize(
    ("code", "old", "new"),
    [
        (
            "namespace a { int applyPatternsGreedily(int o) { return %s(o, p); } }",
            "applyPatternsAndFoldGreedily",
            "mlir::applyPatternsGreedily",
        ),
        ("namespace a { struct IRMapping {}; void f() { %s m; } }", "BlockAndValueMapping", "mlir::IRMapping"),
        ("namespace a { namespace affine { int x; } void f(%s l); }", "AffineForOp", "mlir::affine::AffineForOp"),
        ("namespace b { namespace affine { int x; } } void f(%s l);", "AffineForOp", "affine::AffineForOp"),
        ("void f(int affine) { %s l; }", "AffineForOp", "affine::AffineForOp"),
        ("void f(int a) { %s; }", "llvm::makeArrayRef(a)", "(llvm::ArrayRef(a))"),
        (
            "struct R : PatternRewriter { void %s(int) override; };\nvoid R::%s(int) {}",
            "startRootUpdate",
            "startOpModification",
        ),
        (
            "int k(FloatType); int k(Float32Type); int n = k(%s);",
            "FloatType::getF32(c)",
            "static_cast<FloatType>(Float32Type::get(c))",
        ),
    ],
)
def test_the_new_name_is_spelled_so_that_it_finds_mlirs(code, old, new):
    check(RENAMES, HEAD + code.replace("%s", old), HEAD + code.replace("%s", new), origin=15)


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        ("renames", "struct R : PatternRewriter { void startOpModification(int o) { this->startRootUpdate(o); } };"),
        ("renames", 'struct N : StringRef { bool starts_with(char *); };\nbool f(N n) { return n.startswith("a"); }'),
        (
            "greedy-config",
            "struct C : GreedyRewriteConfig { void setMaxIterations(int n) { this->maxIterations = n; } };",
        ),
        ("greedy-config", "void f(GreedyRewriteConfig c, int n) { std::swap(c.maxIterations, n); }"),
        ("prefixed-accessors", "struct M : scf::ForOp { int getStep(); auto g() { return step(); } };"),
        ("string-equals", "struct Key : StringRef {};\nbool f(Key a, Key b) { return a.equals(b); }"),
        ("std-optional", "void f(llvm::Optional<int> n) {}\nvoid f(std::optional<int> n) {}"),
        (
            "materializations",
            "void f(TypeConverter c) {\n#ifdef A\nc.addSourceMaterialization(m);\n#endif\n"
            "c.addArgumentMaterialization(m);\n}",
        ),
    ],
)
def test_a_site_whose_new_form_means_something_else_is_reported(rule, code):
    check(load_rule(rule), HEAD + code, findings=[""])


def test_a_record_of_the_projects_has_the_new_name():
    check(RENAMES, 'def Pure : Trait;\ndef A : Op<D, "a", [NoSideEffect]>;', path="a.td", findings=["own record"])


def test_a_namesake_in_an_inline_namespace_and_a_label_stay():
    own = "namespace a { inline namespace v1 { struct Type { template <class T> T cast(); }; }\n"
    check(load_rule("free-casts"), HEAD + own + "int f(Type t) { return t.cast<int>(); } }")
    check(load_rule("std-optional"), HEAD + "void f() { g(); None: return; }")


def test_a_rule_for_casts_that_are_only_tested():
    rule = Rule("own", "", available=14, example=Example(""))

    @rule.on(cpp.Pattern("llvm::dyn_cast<$T>($X)"))
    def tested(match):
        if cpp.usage_of(match.node).is_tested:
            yield match.rewrite("llvm::isa<$T>($X)")

    stays = "g(!dyn_cast<A>(t).size(), n && dyn_cast<A>(t) == t, n ? dyn_cast<A>(t) : a, dyn_cast<A>(t));"
    code = HEAD + "void f() { if (%s<A>(t)) g(!%s<A>(t), n && %s<A>(t), %s<A>(t) ? 1 : 2); " + stays + "}"
    check(rule, code.replace("%s", "dyn_cast"), code.replace("%s", "isa"))


def test_a_let_gives_its_value_as_written():
    rule = Rule("own", "", available=14, example=Example(""))
    rule.on(tablegen.Lets("summary"))(lambda let: iter([Fix(let.set_to(let.value.replace('."', '"')))]))
    code = 'def A { let summary = "Say \\"hi\\"" # i # "%s"; }'
    check(rule, code % ".", code % "", path="a.td")
