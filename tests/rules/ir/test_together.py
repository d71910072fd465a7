"""What holds for the IR rules together."""

import pytest

from tests.rules.lit import assert_rewritten, migrated, run


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "// CHECK{LITERAL}: tensor.expand_shape %0 [[0, 1]] : !t into tensor<1x2xi1>\n",
            "// CHECK{LITERAL}: tensor.expand_shape %0 [[0, 1]] output_shape [1, 2] : !t into tensor<1x2xi1>\n",
        )
    ],
)
def test_rewrites(old, new):
    assert_rewritten(old, new)


@pytest.mark.parametrize(
    "text",
    [
        "// CHECK: tensor.expand_shape %{{.*}} : tensor<2xi1> into tensor<1x2xi1>\n",
        "%0 = my.op : !my.box<ptr<f32>>, !llvm.ptr<3>, !my.view<f32, offset: 0, strides: [2]>, !my.vec<4 x f32>\n",
    ],
)
def test_stays(text):
    assert migrated(text) == (text, [])


def test_nothing_before_the_origin_or_after_the_target_changes():
    text = run("-pass-pipeline='cse'") + "%0 = linalg.init_tensor [] : T\n%1 = math.abs %x\n"
    assert migrated(text, target=15) == (text, [])
    new, findings = migrated(text, origin=16)
    assert (new, ["older than 16" in each for each in findings]) == (text, [True] * 3)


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
