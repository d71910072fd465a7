from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("clashing-records")
BASE = """include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
def Shop_Dialect : Dialect { let name = "shop"; }
class APIntParameter<string what> : AttrOrTypeParameter<"::llvm::APInt", what>;
"""
USER = 'include "Base.td"\ndefvar price = APIntParameter<"APIntParameter">;\n'
OTHER = 'include "mlir/IR/AttrTypeBase.td"\ndefvar price = APIntParameter<"">;\n'


def test_the_class_is_renamed_in_each_file_that_sees_it(tree, migrate, mlir):
    folder = tree({"Base.td": BASE, "User.td": USER, "Other.td": OTHER})
    assert migrate("--to", 22, ".").status == 0
    assert (folder / "User.td").read_text() == USER.replace("= API", "= ShopAPI")
    assert (folder / "Other.td").read_text() == OTHER
    mlir(22).run("mlir-tblgen", "-I", mlir(22).include, "-I", folder, folder / "User.td")


def test_it_is_reported_if_a_user_is_outside_the_run():
    check(RULE, BASE, path="Base.td", others={"User.td": USER}, findings=["rename yours"])


def test_a_constraint_is_renamed_and_a_type_is_reported():
    start = 'include "mlir/IR/OpBase.td"\n'
    check(RULE, start + "def F8E5M2 : TypeAlias<F32>;", start + "def OwnF8E5M2 : TypeAlias<F32>;", path="a.td")
    own_type = start + 'include "mlir/IR/AttrTypeBase.td"\ndef F8E5M2 : TypeDef<Shop_Dialect, "Tiny">;'
    check(RULE, own_type, path="a.td", findings=["rename yours"])


def test_it_stays_where_nothing_clashes():
    check(RULE, BASE, path="Base.td", target=20)
    check(RULE, "class APIntParameter;", path="Base.td")
