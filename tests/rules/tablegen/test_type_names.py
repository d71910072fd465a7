from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("type-names")


def test_a_name_is_not_given_twice():
    code = """def D : Dialect { let name = "d"; }
def D_Other : TypeDef<D, "Other"> { let mnemonic = "token"; }
def D_Token : TypeDef<D, "Token"> {
%s}"""
    check(RULE, code % "", code % '  let typeName = "d.TokenType";\n', path="Types.td")


def test_a_method_called_name_is_in_the_way():
    code = "struct A : mlir::Type::TypeBase<A, mlir::Type, S> { StringRef name(); }; void f() { addTypes<A>(); }"
    check(RULE, code, findings=["rename the method"])


def test_a_base_of_the_projects_own_stays():
    check(RULE, "template <class T> struct TypeBase {}; struct A : TypeBase<A> {}; void f() { addType<A>(); }")
