"""What the index shows to be gone or renamed, and what the real `mlir-opt` says of it."""

import re

import pytest
from mlir_migrate_rules.ir._lost import lost_ops, lost_options, lost_passes

from codemods import Project, upstream
from codemods.tables.selection import rows_in
from tests.rules.lit import assert_reported, assert_rewritten, migrated, run


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("%0 = llvm.intr.experimental.stepvector : vector<4xi32>\n", "%0 = llvm.intr.stepvector : vector<4xi32>\n"),
        (run('-affine-loop-fusion="fusion-maximal mode=greedy"'), run('-affine-loop-fusion="maximal mode=greedy"')),
        ("// CHECK-NOT: {{memref\\.tensor_load|a.b}}\n", "// CHECK-NOT: {{bufferization\\.to_tensor|a.b}}\n"),
        (run("--implicit-check-not=linalg.init_tensor"), run("--implicit-check-not=tensor.empty")),
    ],
)
def test_rewritten(old, new):
    assert_rewritten(old, new)


@pytest.mark.parametrize(
    "run_lines",
    [
        "// RUN: FileCheck %s --check-prefixes=A,\\\n// RUN:   B\n",
        "// RUN: FileCheck %s --check-prefix \\\n// RUN:   B\n",
        "// DEFINE: %{prefix} = B\n// RUN: FileCheck %s -check-prefix=%{prefix}\n",
    ],
)
def test_a_prefix_is_found(run_lines):
    assert_rewritten(run_lines + "// B-NOT: memref.tensor_load\n", run_lines + "// B-NOT: bufferization.to_tensor\n")


@pytest.mark.parametrize(
    ("arguments", "finding"),
    [
        ("-arith-int-narrowing", "it is gone"),
        ("-pass-pipeline='builtin.module(math-legalize-to-f32)'", "it is gone"),
        ("-affine-loop-unroll=unroll-full", "no longer has this option"),
        ("-pass-pipeline='builtin.module(affine-loop-unroll{unroll-factor=2 unroll-full})'", "no longer has"),
    ],
)
def test_reported(arguments, finding):
    assert_reported(run(arguments), finding)


@pytest.mark.parametrize(
    "text",
    [
        run("-my-unroll=unroll-full"),
        run("-pass-pipeline='builtin.module(affine-loop-unroll{a=unroll-full},mine{unroll-full})'"),
        "// CHECK: {{memref.tensor_load(ed)?}}\n",
        "// A {{memref.tensor_load}} in a comment.\n",
    ],
)
def test_near_misses(text):
    assert migrated(text) == (text, [])


def unknown_ops(release, names):
    errors = release.attempt("mlir-opt", "-split-input-file", stdin="\n// -----\n".join(names)).stderr
    return {name for name in names if f"custom op '{name}' is unknown" in errors or f"for custom op '{name}'" in errors}


def test_ops_against_mlir(mlir):
    rows = lost_ops(Project([]))
    assert unknown_ops(mlir(22), rows) == set(rows)
    renamed = [row for row in rows.values() if row.new]
    assert renamed
    for row in renamed:
        assert not unknown_ops(mlir(upstream.History.open().at(row.release - 1).release), [row.old])
        assert not unknown_ops(mlir(22), row.new)


def test_passes_and_options_against_mlir(mlir):
    project, listed = Project([]), mlir(22).run("mlir-opt", "--help")
    options = dict(re.findall(r"(?m)^ {6}--([\w-]+).*((?:\n {7,}.*|\n {4}=.*)*)", listed))
    assert "cse" in options
    assert options.keys().isdisjoint(lost_passes(project))
    for each in upstream.target_api(project).declared_in("pass"):
        offered = set(re.findall(r"--([\w-]+)", options.get(each.name, "")))
        for row in lost_options(project, each.name).values():
            assert row.old not in offered
            assert offered.issuperset(row.new)


def test_the_math_expansions_against_mlir(mlir):
    rows = [
        row for listed in rows_in(Project([]), "names").values() for row in listed if "populateExpansion" in row.call
    ]
    assert rows
    for row in rows:
        name = row.call.split('"')[1]
        operands = {
            "fma": "%x, %x, %x : f32",
            "powf": "%x, %x : f32",
            "fpowi": "%x, %two : f32, i32",
            "ctlz": "%two : i32",
        }
        op = f"math.{name} {operands.get(name, '%x : f32')}"
        type = "i32" if name == "ctlz" else "f32"
        text = f"func.func @f(%x: f32) -> {type} {{ %two = arith.constant 2 : i32\n %0 = {op}\n return %0 : {type} }}"
        assert row.word.lower().startswith(f"populateexpand{name}")
        assert f"math.{name} " not in mlir(22).run("mlir-opt", f"-math-expand-ops=ops={name}", stdin=text)
