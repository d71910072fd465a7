import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("missing-ops")
USE = "%0 = polynomial.add %a, %b : !p\n"


@pytest.mark.parametrize(
    "text",
    [
        USE,
        '%0 = "quant.stats"(%a, %b) : (i32, i32) -> i32\n',
        "// CHECK: = polynomial.add\n",
        "// CHECK-NOT: {{polynomial\\.add|arith.addi}}\n",
        "// RUN: FileCheck %s --implicit-check-not=polynomial.add\n",
    ],
)
def test_an_op_that_is_gone_is_reported(text):
    check(RULE, text, path="a.mlir", findings=["it is gone"])


@pytest.mark.parametrize(
    "text",
    [
        "// Once a polynomial.add.\n",
        "%0 = polynomial.add_twice %a\n",
        "// CHECK-NOT: linalg.conv\n",
        '// RUN: my-opt -allow-unregistered-dialect\n"mesh.send"() : () -> ()\n',
    ],
)
def test_near_misses(text):
    check(RULE, text, path="a.mlir")


def test_a_target_that_has_the_op():
    check(RULE, USE, path="a.mlir", target=20)


def test_the_projects_own_ops_stay():
    check(RULE, USE, path="a.mlir", others={"a.td": 'def P : Dialect { let name = "polynomial"; }'})
    extension = 'def T : Dialect { let name = "quant"; }\ndef StatsOp : Op<T, "stats">;'
    check(RULE, "%0 = quant.stats %a, %b\n", path="a.mlir", others={"a.td": extension})
    check(
        RULE,
        "%0 = quant.stats %a, %b\n",
        path="a.mlir",
        others={"a.td": extension.replace("quant", "shop")},
        findings=["gone"],
    )
