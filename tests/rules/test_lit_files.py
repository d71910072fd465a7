"""RUN lines, CHECK lines, and IR that only looks old."""

import pytest
from mlir_migrate_rules.shared.pipelines import migrate_pipeline
from mlir_migrate_rules.shared.release_tables import built_in_rows

from codemods import Project
from codemods.engine.catalogue import load_rule
from codemods.engine.edits import Merge
from codemods.testing import check
from tests.rules.lit import migrated

SPLIT_OFF = "convert-arith-to-llvm", "convert-cf-to-llvm", "reconcile-unrealized-casts"


def run(arguments):
    return f"// RUN: my-opt %s {arguments} | FileCheck %s\n"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (run("--std-expand -loop-coalescing"), run("--memref-expand --arith-expand -affine-loop-coalescing")),
        (run("-print-ir-after=convert-scf-to-std"), run("-mlir-print-ir-after=convert-scf-to-cf")),
        (run("-pass-pipeline=cse"), run("-pass-pipeline='builtin.module(cse)'")),
        (run('--pass-pipeline "func(cse)"'), run('--pass-pipeline "builtin.module(func.func(cse))"')),
        (run("'-pass-pipeline=func(cse)'"), run("'-pass-pipeline=builtin.module(func.func(cse))'")),
        (run("-pass-pipeline='module(a),b'"), run("-pass-pipeline='builtin.module(builtin.module(a),b)'")),
        (
            run("\\\n// RUN: -pass-pipeline='a, \\\n// RUN: fold-memref-subview-ops' \\\n// RUN:"),
            run("\\\n// RUN: -pass-pipeline='builtin.module(a, \\\n// RUN: fold-memref-alias-ops)' \\\n// RUN:"),
        ),
        (run("-convert-std-to-llvm"), run(" -".join(("-convert-func-to-llvm", *SPLIT_OFF)))),
        (
            run("-pass-pipeline='convert-func-to-llvm{a=1 b},cse'"),
            run(f"-pass-pipeline='builtin.module(convert-func-to-llvm{{a=1 b}},{','.join(SPLIT_OFF)},cse)'"),
        ),
        ("// RUN: not %tools/mlir-cpu-runner %s\n", "// RUN: not %tools/mlir-runner %s\n"),
        ("// CHECK: %[[A:.+]] = linalg.init_tensor [%[[N]], 4]\n", "// CHECK: %[[A:.+]] = tensor.empty(%[[N]])\n"),
        ("// CHECK: linalg.init_tensor {{.*}} : T\n", "// CHECK: tensor.empty{{.*}} : T\n"),
        ("// CHECK-NOT: linalg.init_tensor\n", "// CHECK-NOT: tensor.empty\n"),
        (run("--check-prefixes=A,B") + "// B-DAG: math.abs\n", run("--check-prefixes=A,B") + "// B-DAG: math.absf\n"),
        (
            "// CHECK: vector.extract %[[V]][0]\n// CHECK-SAME: : vector<4xf32>\n",
            "// CHECK: vector.extract %[[V]][0]\n// CHECK-SAME: : f32 from vector<4xf32>\n",
        ),
        (
            "// CHECK{LITERAL}: tensor.expand_shape %0 [[0, 1]] : !t into tensor<1x2xi1>\n",
            "// CHECK{LITERAL}: tensor.expand_shape %0 [[0, 1]] output_shape [1, 2] : !t into tensor<1x2xi1>\n",
        ),
        ("// expected-error @+1 {{'math.abs' op bad}}\n", "// expected-error @+1 {{'math.absf' op bad}}\n"),
        (
            "// expected-error @+2 {{x}}\n%0 = linalg.init_tensor [%a, // rows\n  4] : T\n",
            "// expected-error @+2 {{x}}\n%0 = tensor.empty(%a) // rows\n   : T\n",
        ),
        (
            "!v = vector<4xi8>\n// -----\n!v = vector<4xf32>\n%0 = vector.splat %x : !v\n",
            "!v = vector<4xi8>\n// -----\n!v = vector<4xf32>\n%0 = vector.broadcast %x : f32 to !v\n",
        ),
    ],
)  # fmt: skip
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_rewrites(old, new, newline):
    def as_file(text):
        return "\xef\xbb\xbf" + f"{text}// caf\xe9\n".replace("\n", newline)

    assert migrated(as_file(old)) == (as_file(new), [])


@pytest.mark.parametrize(
    "text",
    [
        run("-affine-loop-coalescing -my-std-expand -o std-expand -buffer-deallocation-pipeline"),
        run("-pass-pipeline='builtin.module(func.func(cse))' -split-input-file"),
        run("--no-implicit-module -pass-pipeline='func.func(cse)'"),
        run("-convert-func-to-llvm -convert-arith-to-llvm -convert-cf-to-llvm"),
        run('-pass-pipeline="builtin.module(a{command=\\"b --c\\"})"'),
        "my.func @f() {\n  %0 = constant %go\n  %1, %2 = cond_br %0, %go\n}\n",
        "// RUN: grep -e -std-expand %s\n",
        '// addi and math.abs are prose here\n%0 = my.op {name = "math.abs", math.abs = 1, rank = 2} : !my.math.abs\n',
        "llvm.func @f()\ngpu.func @g() {\n  gpu.return\n}\nmy.func @h() {\n  call @f()\n  return\n}\n",
        "func.func @f() {\n  my.wait %a\n    and %b\n  call @f() : () -> ()\n  return\n}\n",
        "// CHECK-LABEL: func @f\n// CHECK: addi\n// CHECK: vector.extract %{{.*}}[0]\n",
        "// CHECK: tensor.expand_shape %{{.*}} : tensor<2xi1> into tensor<1x2xi1>\n",
        "// RUN: mlir-translate --mlir-to-llvmir %s\n// CHECK: %1 = select {{.*}}\n",
        "%0 = my.op : !my.box<ptr<f32>>, !llvm.ptr<3>, !my.view<f32, offset: 0, strides: [2]>, !my.vec<4 x f32>\n",
        "scf.for %i = %a to %b step %c {\n  scf.yield\n}\n",
    ],
)
def test_stays(text):
    assert migrated(text) == (text, [])


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        (run("-linalg-bufferize"), "one-shot-bufferize"),
        (run("-func-bufferize"), "one-shot-bufferize"),
        (run("-buffer-deallocation"), "buffer-deallocation-pipeline"),
        (run("-convert-linalg-to-llvm"), "remove the pass"),
        (run("-one-shot-bufferize='allow-return-allocs x=1'"), "remove the option"),
        (run("-finalize-memref-to-llvm=use-opaque-pointers=1"), "remove the option"),
        (run("-convert-func-to-llvm"), "pass --from"),
        (run("-finalize-memref-to-llvm") + "%0 = memref.subview %m\n", "expand-strided-metadata"),
        (run("-cse -pass-pipeline='builtin.module(cse)'"), "no other passes"),
        (run("-pass-pipeline=%{pipeline}"), "see that this one has it"),
        ("// CHECK: %0 = memref.alloc()\n", "printed with a name"),
        ("// CHECK: linalg.generic\n// CHECK: ^bb0(%arg1: f32)\n", "printed with a name"),
        ("// CHECK: memref.subview {{.*}} to memref<4xf32, #[[MAP]]>\n", "no map"),
        ("// CHECK: llvm.load %{{.*}} : !llvm.ptr<f32>\n", "typed pointers"),
        ("// CHECK: linalg.init_tensor [1,\n// CHECK-SAME: 2]\n", "split over lines"),
        ("my.region {\n  %0 = constant 1\n}\n", "pass --from"),
        ('%0 = arith.constant opaque<"tf", "0x01"> : tensor<i8>\n', "dense_resource"),
        ("%0 = linalg.elemwise_unary {fun = #linalg.unary_fn<exp>} ins(%a : f32) outs(%b : tensor<f32>)\n", "one type"),
        (
            "%0 = memref.subview %m[%i] [2] [1] : memref<4xf32> to memref<2xf32, affine_map<(i) -> (i + 1)>>\n",
            "offset: ?",
        ),
        ("#e = #sparse_tensor.encoding<{dimLevelType = []}>\n", "`map`"),
        ('%0 = "tosa.concat"(%a) {axis = 0} : (T) -> T\n', "TOSA"),
    ],
)
def test_is_reported(text, finding):
    new, findings = migrated(text)
    assert new == text
    assert [finding in each for each in findings] == [True]


def test_nothing_before_the_origin_or_after_the_target_changes():
    text = run("-pass-pipeline='cse'") + "%0 = linalg.init_tensor [] : T\n%1 = math.abs %x\n"
    assert migrated(text, target=15) == migrated(text, origin=16) == (text, [])


def test_the_origin_shows_that_a_lowering_is_old():
    new = run(" -".join(("-convert-func-to-llvm", *SPLIT_OFF)))
    assert migrated(run("-convert-func-to-llvm"), origin=19) == (new, [])


def test_a_projects_own_pass_keeps_its_name():
    own = {"Passes.td": 'def Mine : Pass<"tensor-bufferize">;'}
    check(load_rule("run-lines"), run("-tensor-bufferize"), path="a.mlir", others=own)


def test_a_projects_own_bare_op_keeps_its_name():
    own = {"Ops.td": 'def Select : My_Op<"select">; def Region : My_Op<"region"> { /* getDefaultDialect */ }'}
    old = "my.region {\n  %0 = select %a, %b\n  %1 = addi %a, %b\n}\n"
    new = old.replace("addi", "arith.addi")
    check(load_rule("op-names"), old, new, path="a.mlir", others=own, origin=13, findings=["may be the old"])


def test_lit_configuration():
    old = "tools = ['mlir-opt', 'mlir-cpu-runner']\n"
    check(load_rule("run-lines"), old, old.replace("cpu-", ""), path="lit.cfg.py")
    check(load_rule("run-lines"), old, path="other.py")


def test_a_bare_pipeline_gets_no_outer_anchor():
    text = "builtin.func(std-expand, mine{x=std-expand}), cse"
    new = Merge(text, migrate_pipeline(Project([]), text)).text
    assert new == "func.func(memref-expand,arith-expand, mine{x=std-expand}), cse"


@pytest.mark.parametrize("release", [14, 15, 16, 17, 19, 20, 21])
def test_each_successor_of_a_pass_or_flag_exists(release, mlir):
    flags = {word.partition("=")[0] for word in mlir(release).run("mlir-opt", "--help-hidden").split()}
    rows = [row for row in built_in_rows(release, release) if row.section == "options" and "runner" not in row.old]
    assert rows
    assert [name for row in rows for name in row.new if f"--{name}" not in flags] == []
