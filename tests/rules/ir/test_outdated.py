"""IR and RUN lines that are older than the run's origin."""

import pytest

from tests.rules.lit import migrated, run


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


def test_an_old_op_is_reported_although_a_part_of_it_is_still_accepted():
    _, findings = migrated("%0 = vector.extract %v[0 : i32] : vector<4xf32>\n", origin=19)
    assert ["older than 19" in each for each in findings] == [True]
