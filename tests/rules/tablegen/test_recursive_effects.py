import pytest
from mlir_migrate_rules.tablegen.recursive_effects import rule

from codemods.testing import check

BOTH = "RecursiveMemoryEffects, RecursivelySpeculatable"
BASE = 'class Base<list<Trait> traits> : Op<D, "x", traits # [%s]>;\n'


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ('def A : Op<D, "a", [Other<1>, %s]>;', BOTH),
        ("class One<Trait t>; def A : One<%s>;", f"TraitList<[{BOTH}]>"),
        ('def A : Op<D, "a", [NoSideEffect, %s]>;', "RecursiveMemoryEffects"),
        ('def A : Op<D, "a", [%s]>; def B : Op<D, "b", [Pure]>;', BOTH),
        (BASE % "Pure" + "def A : Base<[%s]>;", "RecursiveMemoryEffects"),
        (BASE + "def A : Base<[]>;", BOTH),
    ],
)
def test_split(text, new):
    check(rule, text % "RecursiveSideEffects", text % new, path="a.td")


def test_a_class_with_pure_and_other_ops_is_reported():
    text = BASE % "RecursiveSideEffects" + "def A : Base<[]>; def B : Base<[Pure]>;"
    check(rule, text, path="a.td", findings=["to each op that is not `Pure`"])


def test_the_projects_own_trait_stays():
    check(rule, 'def RecursiveSideEffects : Trait; def A : Op<D, "a", [RecursiveSideEffects]>;', path="a.td")
