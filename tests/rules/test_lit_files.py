"""RUN lines, CHECK lines, and IR that only looks old."""

import pytest
from mlir_migrate_rules.ir._forms import MERGED_OPS
from mlir_migrate_rules.ir._pipelines import migrate_pipeline

from codemods import Project
from codemods.engine.catalogue import load_rule
from codemods.engine.edits import Merge
from codemods.tables.selection import built_in_rows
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
        ("// RUN: not %tools/mlir-cpu-runner %s\n", "// RUN: not %tools/mlir-runner %s\n"),
        ("// CHECK: %[[A:.+]] = linalg.init_tensor [%[[N]], 4]\n", "// CHECK: %[[A:.+]] = tensor.empty(%[[N]])\n"),
        ("// CHECK: linalg.init_tensor {{.*}} : T\n", "// CHECK: tensor.empty{{.*}} : T\n"),
        ("// CHECK-NOT: linalg.init_tensor\n", "// CHECK-NOT: tensor.empty\n"),
        (run("--check-prefixes=A,B") + "// B-DAG: math.abs\n", run("--check-prefixes=A,B") + "// B-DAG: math.absf\n"),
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
        run("-pass-pipeline='builtin.module(mine{loop-coalescing=true})'"),
        '%0 = my.atomic_rmw maxf %a, %m[] : !my.ptr<opaque<"FILE">>\n',
        "// RUN: grep -e -std-expand %s\n",
        '// addi and math.abs are prose here\n%0 = my.op {name = "math.abs", math.abs = 1, rank = 2} : !my.math.abs\n',
        "llvm.func @f()\ngpu.func @g() {\n  gpu.return\n}\n",
        "func.func @f() {\n  my.wait %a\n    and %b\n  call @f() : () -> ()\n  return\n}\n",
        "// CHECK-LABEL: func @f\n// CHECK: addi\n// CHECK: vector.extract %{{.*}}[0]\n",
        "// CHECK: tensor.expand_shape %{{.*}} : tensor<2xi1> into tensor<1x2xi1>\n",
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
        ("%0 = gpu.all_reduce max %v uniform {} : (i32) -> (i32)\n", "maxsi"),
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
    assert migrated(text, target=15) == (text, [])
    new, findings = migrated(text, origin=16)
    assert (new, ["older than 16" in each for each in findings]) == (text, [True] * 3)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (run("-convert-std-to-llvm"), run(" -".join(("-convert-func-to-llvm", *SPLIT_OFF)))),
        (
            run("-pass-pipeline='convert-func-to-llvm{a=1 b},cse'"),
            run(f"-pass-pipeline='builtin.module(convert-func-to-llvm{{a=1 b}},{','.join(SPLIT_OFF)},cse)'"),
        ),
        (run("-pass-pipeline='any(cse)'"), run("-pass-pipeline='builtin.module(any(cse))'")),
        (
            "// CHECK: vector.extract %[[V]][0]\n// CHECK-SAME: : vector<4xf32>\n",
            "// CHECK: vector.extract %[[V]][0]\n// CHECK-SAME: : f32 from vector<4xf32>\n",
        ),
        ("// CHECK: %[[A:.*]] = addi %a\n", "// CHECK: %[[A:.*]] = arith.addi %a\n"),
        ("my.func @h() {\n  return\n}\n", "my.func @h() {\n  func.return\n}\n"),
        (
            "// CHECK: scf.for {\n// CHECK: %0 = call @f\n",
            "// CHECK: scf.for {\n// CHECK: %0 = {{(func\\.)?}}call @f\n",
        ),
    ],
)
def test_a_form_that_may_be_new_is_rewritten_only_with_an_origin(old, new):
    assert migrated(old, origin=13) == (new, [])
    without_origin, findings = migrated(old)
    assert without_origin != new
    assert len(findings) == 1


def test_a_projects_own_pass_keeps_its_name():
    own = {"Passes.td": 'def Mine : Pass<"tensor-bufferize">;'}
    check(load_rule("run-lines"), run("-tensor-bufferize"), path="a.mlir", others=own)


def test_a_projects_own_bare_op_keeps_its_name():
    own = {"Ops.td": 'def Select : My_Op<"select">; def Region : My_Op<"region"> { /* getDefaultDialect */ }'}
    old = "my.region {\n  %0 = select %a, %b\n  %1 = addi %a, %b\n}\n"
    new = old.replace("addi", "arith.addi")
    check(load_rule("op-names"), old, new, path="a.mlir", others=own, origin=13)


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


OLD_TEST = """// RUN: my-opt %s -convert-std-to-llvm | FileCheck %s
// CHECK: %[[A:.*]] = addi
// CHECK: %[[B:.*]] = select
// CHECK: %[[C:.*]] = call @f
// CHECK: vector.extract %[[V]][0] : vector<4xf32>
func @f(%a: i32) {
  %0 = addi %a, %a : i32
  scf.if %b {
    %1 = call @f(%a) : (i32) -> i32
  }
  my.region {
    %2 = select %b, %a, %a : i32
  }
  %3 = vector.extract %v[0] : vector<4xf32>
  "my.op"() {operand_segment_sizes = dense<0> : vector<2xi32>} : () -> ()
}
"""


@pytest.mark.parametrize("has_origin", [False, True])
def test_release_by_release_ends_as_one_run(has_origin):
    text = OLD_TEST
    for target in range(14, 23):
        text, _ = migrated(text, target=target, origin=target - 1 if has_origin else None)
    assert text == migrated(OLD_TEST, origin=13 if has_origin else None)[0] != OLD_TEST


def test_rule_by_rule_ends_as_one_run():
    text = OLD_TEST
    for name in ("vector-syntax", "builtin-syntax", "run-lines", "op-names"):
        text, _ = migrated(text, name)
    assert text == migrated(OLD_TEST)[0]


@pytest.mark.parametrize(
    "old",
    [
        "%1 = arith.maxf %a, %a : f32\n",
        "func @f()\n",
        "// CHECK: linalg.init_tensor [4]\n",
        "%0 = linalg.tiled_loop\n",
        run("-convert-scf-to-std"),
        run("-linalg-bufferize"),
    ],
)
def test_what_the_origin_had_lost_is_reported(old):
    new, findings = migrated(old, origin=19)
    assert (new, ["older than 19" in each for each in findings]) == (old, [True])


@pytest.mark.parametrize(
    "text",
    [
        "// CHECK-NOT: arith.maxf\n",
        "// expected-error @+1 {{unknown}}\n%1 = arith.maxf %a, %a : f32\n",
        "%0 = llvm.extractvalue %s[0 : i32] : !llvm.struct<(i32)>\n",
        "linalg.copy ins(%a : T) outs(%b : T)\n",
    ],
)
def test_what_passes_on_the_origin_is_not_called_older(text):
    assert migrated(text, origin=19) == (text, [])


@pytest.mark.parametrize("name", MERGED_OPS)
@pytest.mark.parametrize("form", ["// CHECK-NOT: {}\n", "// RUN: FileCheck %s --implicit-check-not={}\n"])
def test_a_negative_check_for_a_merged_op_is_reported(name, form):
    new, findings = migrated(form.format(name))
    assert (new, ["is one case of" in each for each in findings]) == (form.format(name), [True])


def test_a_negative_check_follows_a_plain_rename():
    old = "// RUN: FileCheck %s --implicit-check-not 'math.abs'\n// CHECK-NOT: math.abs\n// CHECK: vector.splat\n"
    assert migrated(old) == (old.replace("abs", "absf").replace("splat", "broadcast"), [])


def test_a_forbidden_broadcast_is_reported_where_a_splat_becomes_one(tree, migrate):
    check = "// CHECK-NOT: vector.broadcast\n"
    tree({"a.mlir": check + "%0 = vector.splat %x : vector<4xf32>\n", "b.mlir": check})
    findings = migrate("--to", 22, "--output-format", "json", ".").json["findings"]
    assert [(each["path"], each["line"]) for each in findings] == [("a.mlir", 1)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("mlir-opt -pass-pipeline='cse'>%t", "mlir-opt -pass-pipeline='builtin.module(cse)'>%t"),
        ("mlir-opt 2>&1 -pass-pipeline=cse<%s", "mlir-opt 2>&1 -pass-pipeline='builtin.module(cse)'<%s"),
        ("%if a %{ my-opt -pass-pipeline=cse%}", "%if a %{ my-opt -pass-pipeline='builtin.module(cse)'%}"),
        (
            "%if a %{mlir-cpu-runner %s%} %else %{ mlir-cpu-runner %}",
            "%if a %{mlir-runner %s%} %else %{ mlir-runner %}",
        ),
        ("my-opt %if a %{-loop-coalescing%} %{b}", "my-opt %if a %{-affine-loop-coalescing%} %{b}"),
        ("timeout -s KILL 5s mlir-cpu-runner", "timeout -s KILL 5s mlir-runner"),
        ("env -u A B=1 not --crash mlir-cpu-runner", "env -u A B=1 not --crash mlir-runner"),
        ("timeout 5 grep -e -std-expand", None),
        ("%if a %{ grep %if b %{ -e -std-expand %} %}", None),
        ("%PYTHON run.py --print-ir-after-all", None),
    ],
)
def test_the_words_of_a_command(old, new):
    assert migrated(f"// RUN: {old}\n") == (f"// RUN: {new or old}\n", [])


@pytest.mark.parametrize(("path", "mark"), [("/a.py", "#"), ("/a.cpp", "//"), ("/a.td", "//")])
def test_run_lines_of_other_languages(path, mark):
    stays = f'{mark} RUN: tool -loop-coalescing\nx = "{mark} RUN: mlir-opt -loop-coalescing"\n'
    old, new = (f"{mark} RUN: tool %s | mlir-opt -{name}loop-coalescing\n{stays}" for name in ("", "affine-"))
    assert migrated(old, "run-lines", path=path) == (new, [])


def test_check_lines_in_a_test_of_the_bindings():
    old = "# RUN: %PYTHON %s | FileCheck %s\nfrom mlir import ir\nmath.abs(x)\n# CHECK: math.abs %\n"
    assert migrated(old, path="/a.py") == (old.replace("abs %", "absf %"), [])
    other = old.replace("mlir", "lua")
    assert migrated(other, path="/a.py") == (other, [])


def test_a_module_anchor_is_reported_where_it_may_mean_inner_modules():
    text = run("-pass-pipeline='builtin.module(cse)'") + "module {\n  module {}\n}\n"
    assert ["inside the top module" in each for each in migrated(text)[1]] == [True]
    assert migrated(text, origin=16)[1] == []
    assert migrated(text.replace("(cse)", "(builtin.module(cse))"))[1] == []


def test_deeply_nested_aliases():
    aliases = "!a0 = f32\n" + "".join(f"!a{n + 1} = tuple<!a{n}, !a{n}>\n" for n in range(40))
    new, findings = migrated(f"{aliases}llvm.load %p : !llvm.ptr<!a40>")
    assert new.startswith(f"{aliases}llvm.load %p : !llvm.ptr -> tuple<")
    assert (len(new) < 10_000, findings) == (True, [])


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        ("llvm.func @f(%g: !llvm.ptr<func<void (i32, ...)>>) {\n  llvm.call %g(%n) : (i32) -> ()\n}\n", "vararg"),
        ("llvm.func @f(...)\nllvm.func @f()\nllvm.call @f() : () -> ()\n", "vararg"),
        ("%1 = llvm.getelementptr %p[%i] : (!unknown, i32) -> !unknown\n", "pointee's type"),
        ('%1 = "llvm.alloca"(%n) : (i32) -> !llvm.ptr\n', "elem_type"),
    ],
)
def test_an_llvm_op_that_lacks_a_type_is_reported(text, finding):
    new, findings = migrated(text)
    assert (new, [finding in each for each in findings]) == (text, [True])


@pytest.mark.parametrize(("result", "findings"), [("i + s", 1), ("i * 2 + s", 0)])
def test_a_map_that_was_the_same_type_as_strides_is_reported(result, findings, tree, migrate):
    types = f"memref<4xf32, affine_map<(i)[s] -> ({result})>>, memref<4xf32, offset: ?, strides: [1]>"
    tree({"a.mlir": f"func.func private @f({types})\n"})
    assert len(migrate("--to", 22, "--output-format", "json", ".").json["findings"]) == findings


def test_a_matcher_follows_the_rename_of_its_op():
    old = 'transform.structured.match ops{["tensor.pack", "a.b"]} in %0\n%1 = pdl.operation "tensor.pack"\n'
    old += '%2 = pdl.operation "tensor.pack"(%a : !pdl.value)\n'
    assert migrated(old) == (old.replace("tensor.", "linalg."), [])
    splat = old.replace("tensor.pack", "vector.splat")
    new, findings = migrated(splat)
    assert (new, ["is one case of" in each for each in findings]) == (splat, [True] * 3)


@pytest.mark.parametrize(("header", "status"), [("", 1), ("// XFAIL: *\n", 0)])
def test_an_old_flag_is_no_error_in_a_test_that_is_expected_to_fail(header, status, tree, migrate):
    tree({"a.mlir": header + run("-linalg-bufferize")})
    result = migrate("--to", 22, "--output-format", "json", ".")
    assert (result.status, len(result.json["findings"])) == (status, 1)
