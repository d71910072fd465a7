import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("type-names")
USING = "using namespace mlir;\n"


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


@pytest.mark.parametrize("code", ["struct Base : Type::TypeBase<Base, Type, TypeStorage> {};"])
def test_lookalikes_stay(code):
    check(RULE, USING + code)


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        (
            "a.cpp",
            "class AType : public mlir::Type::TypeBase<AType, mlir::Type, S> {\n};\nvoid f() { addTypes<AType>(); }",
            "class AType : public mlir::Type::TypeBase<AType, mlir::Type, S> {\npublic:\n"
            '  static constexpr ::llvm::StringLiteral name = "a";\n};\nvoid f() { addTypes<AType>(); }',
        )
    ],
)
def test_old_forms_are_rewritten(path, before, after):
    check(RULE, before, after, path=path)
