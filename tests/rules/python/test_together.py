"""What holds for all the Python rules."""

import pytest

from tests.counting import calls_at
from tests.rules.bindings import IMPORTS
from tests.rules.lit import migrated


@pytest.mark.parametrize(
    "code",
    [
        "arith.MaxFOp(a, b)",
        "op.name == 'arith.maxf'",
        "ir.Module.parse('%0 = arith.maxf %a, %b : f32')",
        "PassManager.parse('builtin.module(sparse-compiler)').run(op)",
    ],
)
def test_what_the_origin_had_lost_is_reported(code):
    new, findings = migrated(IMPORTS + code, path="/a.py", origin=19)
    assert (new, ["older than 19" in each for each in findings]) == (IMPORTS + code, [True])


@pytest.mark.parametrize(
    "loop",
    [
        "for op in ops:\n    for a in op.attributes: g(a.name, a.attr)",
        "for t in (ir.F32Type, ir.F16Type): t.isinstance(v)",
        "for v in op.operands: g(v.owner.name)",
        "for d in ir.RankedTensorType(t).shape:\n    s.append(-1)\n    ir.RankedTensorType.get(s, t)",
        "for m in ops:\n    pm = PassManager.parse('cse')\n    pm.run(m)",
    ],
)
def test_twice_the_loops_in_a_function_add_twice_the_work(loop):
    def run(loops):
        old = f"{IMPORTS}def f(ops):\n  s = []\n" + f"  {loop}\n" * loops
        new, findings = migrated(old, path="/a.py")
        assert (new != old, findings) == (True, [])

    few, more, most = calls_at((60, 120, 240), run)
    assert most - more < 2.2 * (more - few)


def test_a_file_that_does_not_parse_is_not_called_older():
    _, findings = migrated(IMPORTS + "arith.MaxFOp(a b)\n", path="/a.py", origin=19)
    assert not any("older than" in each for each in findings)
