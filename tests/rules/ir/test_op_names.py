"""The rule `op-names`."""

import pytest
from mlir_migrate_rules.ir._forms import MERGED_OPS

from codemods.engine.catalogue import load_rule
from codemods.testing import check
from tests.rules.lit import assert_reported, assert_rewritten, assert_rewritten_only_with_origin, migrated, run


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (run("--check-prefixes=A,B") + "// B-DAG: math.abs\n", run("--check-prefixes=A,B") + "// B-DAG: math.absf\n"),
        ("// expected-error @+1 {{'math.abs' op bad}}\n", "// expected-error @+1 {{'math.absf' op bad}}\n"),
    ],
)
def test_rewrites(old, new):
    assert_rewritten(old, new)


@pytest.mark.parametrize(
    "text",
    [
        "my.func @f() {\n  %0 = constant %go\n  %1, %2 = cond_br %0, %go\n}\n",
        '// addi and math.abs are prose here\n%0 = my.op {name = "math.abs", math.abs = 1, rank = 2} : !my.math.abs\n',
        "llvm.func @f()\ngpu.func @g() {\n  gpu.return\n}\n",
        "func.func @f() {\n  my.wait %a\n    and %b\n  call @f() : () -> ()\n  return\n}\n",
        "// CHECK-LABEL: func @f\n// CHECK: addi\n// CHECK: vector.extract %{{.*}}[0]\n",
    ],
)
def test_stays(text):
    assert migrated(text) == (text, [])


@pytest.mark.parametrize(("text", "finding"), [("my.region {\n  %0 = constant 1\n}\n", "pass --from")])
def test_is_reported(text, finding):
    assert_reported(text, finding)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("// CHECK: %[[A:.*]] = addi %a\n", "// CHECK: %[[A:.*]] = arith.addi %a\n"),
        ("my.func @h() {\n  return\n}\n", "my.func @h() {\n  func.return\n}\n"),
        (
            "// CHECK: scf.for {\n// CHECK: %0 = call @f\n",
            "// CHECK: scf.for {\n// CHECK: %0 = {{(func\\.)?}}call @f\n",
        ),
    ],
)
def test_a_form_that_may_be_new_is_rewritten_only_with_an_origin(old, new):
    assert_rewritten_only_with_origin(old, new)


def test_a_projects_own_bare_op_keeps_its_name():
    own = {"Ops.td": 'def Select : My_Op<"select">; def Region : My_Op<"region"> { /* getDefaultDialect */ }'}
    old = "my.region {\n  %0 = select %a, %b\n  %1 = addi %a, %b\n}\n"
    new = old.replace("addi", "arith.addi")
    check(load_rule("op-names"), old, new, path="a.mlir", others=own, origin=13)


@pytest.mark.parametrize("name", MERGED_OPS)
@pytest.mark.parametrize("form", ["// CHECK-NOT: {}\n", "// RUN: FileCheck %s --implicit-check-not={}\n"])
def test_a_negative_check_for_a_merged_op_is_reported(name, form):
    new, findings = migrated(form.format(name))
    assert (new, ["is one case of" in each for each in findings]) == (form.format(name), [True])


def test_a_negative_check_follows_a_plain_rename():
    old = "// RUN: FileCheck %s --implicit-check-not 'math.abs'\n// CHECK-NOT: math.abs\n// CHECK: vector.splat\n"
    assert migrated(old) == (old.replace("abs", "absf").replace("splat", "broadcast"), [])


def test_check_lines_in_a_test_of_the_bindings():
    old = "# RUN: %PYTHON %s | FileCheck %s\nfrom mlir import ir\nmath.abs(x)\n# CHECK: math.abs %\n"
    assert migrated(old, path="/a.py") == (old.replace("abs %", "absf %"), [])
    other = old.replace("mlir", "lua")
    assert migrated(other, path="/a.py") == (other, [])


def test_a_matcher_follows_the_rename_of_its_op():
    old = 'transform.structured.match ops{["tensor.pack", "a.b"]} in %0\n%1 = pdl.operation "tensor.pack"\n'
    old += '%2 = pdl.operation "tensor.pack"(%a : !pdl.value)\n'
    assert migrated(old) == (old.replace("tensor.", "linalg."), [])
    splat = old.replace("tensor.pack", "vector.splat")
    new, findings = migrated(splat)
    assert (new, ["is one case of" in each for each in findings]) == (splat, [True] * 3)


def test_the_type_of_a_handle_follows_its_op():
    code = 'transform.structured.lower_pack %%p : (!transform.op<"%s.pack">) -> ()\n'
    check(load_rule("op-names"), code % "tensor", code % "linalg", path="a.mlir")
