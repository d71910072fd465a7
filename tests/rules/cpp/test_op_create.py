import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

rule = load_rule("op-create")

BY_HAND = """
def A : Op<D, "a"> { let extraClassDeclaration = [{ static void build(OpBuilder &, OperationState &, int); }]; }
"""


def test_21_has_no_create_for_some_ops():
    check(rule, "void f(OpBuilder b) { b.create<arith::ConstantIndexOp>(loc, 0); }", target=21)
    check(rule, "template <class T> void f(OpBuilder b) { b.create<T>(loc, 0); }", target=21, findings=["on 21"])


def test_from_22_a_replacement_needs_create_too():
    code = "void f(PatternRewriter &r) { r.replaceOpWithNewOp<A>(op, 1); }"
    check(rule, code, others={"A.td": BY_HAND}, findings=["written by hand"])
    check(rule, code, others={"A.td": BY_HAND}, target=21)


def test_an_op_name_pasted_in_tablegen():
    check(
        rule,
        'class B<string op> : NativeCodeCall<"$_builder.create<" # op # ">($_loc, $0)">;',
        'class B<string op> : NativeCodeCall<"" # op # "::create($_builder, $_loc, $0)">;',
        path="B.td",
    )


def test_an_unknown_variable_with_a_known_op():
    check(rule, "void f() { b.create<scf::YieldOp>(loc); }", "void f() { scf::YieldOp::create(b, loc); }")


def test_an_unknown_call_may_be_a_temporary():
    check(rule, "void f() { builder().create<scf::YieldOp>(loc); }", findings=["give it a name"])


def test_a_builder_from_a_namespace_that_re_exports_it():
    start = "namespace own { using mlir::OpBuilder; } struct B : own::OpBuilder { void f() { "
    check(rule, start + "create<X>(loc); } };", start + "X::create(*this, loc); } };")


EMITTER = """struct E {
  OpBuilder b;
  OpBuilder &at(int);
  OpBuilder *in(int);
  OpBuilder &get() { assert(ok); return b; }
  void f(Location l) { %s }
};"""


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("get().create<A>(l, one());", "A::create(get(), l, one());"),
        ("b.create<A>(l); at(1).create<A>(l, 2);", "A::create(b, l); A::create(at(1), l, 2);"),
        ("keep(&l); at(1).create<A>(l);", "keep(&l); auto &builder = at(1); A::create(builder, l);"),
        ("at(1).create<A>(l, one());", "auto &builder = at(1); A::create(builder, l, one());"),
        ("in(1)->create<A>(loc);", "auto &&builder = in(1); A::create(*builder, loc);"),
    ],
)
def test_the_builder_is_computed_before_the_arguments(before, after):
    check(rule, EMITTER % before, EMITTER % after)


def test_a_builder_that_cannot_be_computed_earlier_is_reported():
    check(rule, EMITTER % "use(x && at(1).create<A>(l, one()));", findings=["after the other arguments"])


def test_a_builder_goes_ahead_of_an_if_among_the_arguments():
    rest = "\n#ifdef A\n  loc\n#endif\n); }"
    head = "void f(OpBuilder &b, Location loc) { "
    check(rule, f"{head}b.create<ModuleOp>({rest}", f"{head}ModuleOp::create(b,{rest}")


@pytest.mark.parametrize("body", ["#ifdef A\nif (c)\n#endif\n%s", "if (c)\n#ifdef A\n%s\n#else\nreturn;\n#endif"])
def test_no_brace_is_opened_across_an_if(body):
    call = "OpBuilder(context).create<ModuleOp>(loc);"
    check(rule, f"void f(bool c) {{\n{body % call}\n}}", findings=["give it a name"])
