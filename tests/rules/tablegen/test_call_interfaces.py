from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("call-interfaces")
OP = """
def D : Dialect { let cppNamespace = "::d"; }
def D_CallOp : Op<D, "call", [DeclareOpInterfaceMethods<CallOpInterface>]> {
  let arguments = (ins Variadic<AnyType>:$inputs);
}
"""
SETTER = "namespace %s { void CallOp::setCalleeFromCallable(Callable callee) {} }"


def test_a_method_of_another_dialects_op_does_not_count():
    other = {"E.td": 'def E : Dialect { let cppNamespace = "::e"; }\ndef E_CallOp : Op<E, "call">;'}
    check(RULE, OP, path="D.td", others={"a.cpp": SETTER % "d", **other}, target=17)
    check(RULE, OP, path="D.td", others={"a.cpp": SETTER % "e", **other}, target=17, findings=["setCalleeFrom"])


def test_an_interface_of_the_projects_own_needs_nothing():
    own = 'def Own : OpInterface<"CallOpInterface"> { let cppNamespace = "::d"; }'
    check(RULE, own + OP.replace("<CallOpInterface>", "<Own>"), path="D.td")


def test_a_call_op_whose_getters_are_not_plain():
    op = """def D_CallOp : Op<D, "call", [CallOpInterface]> {
      let arguments = (ins Variadic<AnyType>:$all);
      let extraClassDeclaration = [{ operand_range getArgOperands() { return getAll().drop_front(); } }];
    }"""
    check(RULE, op, path="Ops.td", target=19, findings=["getArgOperandsMutable"])
