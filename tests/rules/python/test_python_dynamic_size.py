"""The rule `python-dynamic-size`."""

from tests.rules.bindings import DYNAMIC, cases, holds


@cases(
    (
        "ir.MemRefType.get(shape=[-1] * n + [4], element_type=e)",
        f"ir.MemRefType.get(shape=[{DYNAMIC}] * n + [4], element_type=e)",
    ),
    (
        "def f():\n  s = [-1 if d else d for d in x]\n  ir.RankedTensorType.get(s, e)",
        f"def f():\n  s = [{DYNAMIC} if d else d for d in x]\n  ir.RankedTensorType.get(s, e)",
    ),
    (
        "def f():\n  s = []\n  s.append(-1)\n  ir.RankedTensorType.get(s, e)",
        f"def f():\n  s = []\n  s.append({DYNAMIC})\n  ir.RankedTensorType.get(s, e)",
    ),
    (
        "def f():\n  s = list(x)\n  s[0] = -1\n  ir.RankedTensorType.get(s, e)",
        f"def f():\n  s = list(x)\n  s[0] = {DYNAMIC}\n  ir.RankedTensorType.get(s, e)",
    ),
    ("def f(s):\n  s[0] = -1\n  ir.RankedTensorType.get(s, e)", None, "if this is one"),
    ("ir.ShapedType(t).shape[-1] == -1", f"ir.ShapedType(t).shape[-1] == {DYNAMIC}"),
    ("ir.RankedTensorType.get([s[-1], n -1, n * -1, f(-1), *s[:-1]], e), a.reshape([-1, 2]), x == -1", None),
    ("def f():\n  s = [-1]\n  a.reshape(s), ir.RankedTensorType.get(s, e)", None, "if this is one"),
    ("ir.ShapedType\n[d == -1 for d in t.shape]", None, "if this is one"),
)
def test_dynamic_size(case):
    holds("dynamic-size", case)
