"""The rule `python-isinstance`."""

import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check
from tests.rules.bindings import IMPORTS, cases, holds


@cases(
    ("ir.F32Type.isinstance(\n  (x),  # why\n)", "isinstance(\n  (x), ir.F32Type,  # why\n)"),
    ("ir.F32Type.isinstance(other=x)", "isinstance(x, ir.F32Type)"),
    (
        "ir.F32Type.isinstance(a if ir.F16Type.isinstance(a) else b)",
        "isinstance(a if isinstance(a, ir.F16Type) else b, ir.F32Type)",
    ),
    ("ir.SymbolRefAttr.isinstance(x)", "isinstance(x, (ir.SymbolRefAttr, ir.FlatSymbolRefAttr))"),
    ("ir.VectorType.get((4,), e).isinstance(x)", "isinstance(x, ir.VectorType)"),
    ("[t.isinstance(x) for t in {ir.F32Type, ir.F16Type}]", "[isinstance(x, t) for t in {ir.F32Type, ir.F16Type}]"),
    ("ir.F32Type.isinstance(ir.ShapedType(x).element_type)", "isinstance(ir.ShapedType(x).element_type, ir.F32Type)"),
    ("stablehlo.TokenType.isinstance(x)", None),
    ("class Mine:\n  def isinstance(x): ...\nMine.isinstance(x)", None),
    ("[t.isinstance(x) for t in (ir.F32Type, stablehlo.TokenType)]", None, "no direct equal"),
    ("[t.isinstance(x) for t in (ir.F32Type, ir.IntegerAttr)]", None, "no direct equal"),
    ("ts = [ir.F32Type]\nts.append(other)\n[t.isinstance(x) for t in ts]", None, "if T is a class"),
    ("def f(t): t.isinstance(x)", None, "if T is a class"),
    ("filter(ir.F32Type.isinstance, xs)", None, "no direct equal"),
    ("ir.F32Type.isinstance(*xs)", None, "no direct equal"),
    ("def f(isinstance): ir.F32Type.isinstance(x)", None, "builtins.isinstance"),
    ("ts = [ir.Type(x)]\nir.F32Type.isinstance(ts[0])", None, "may hand it on"),
    ("ir.F32Type.isinstance(ir.Type(x))", None, "made as `Type`"),
    ("t = ir.ShapedType(x)\nir.VectorType.isinstance(t)", None, "made as `ShapedType`"),
    ("ir.DenseIntElementsAttr.isinstance(ir.DenseElementsAttr.get_splat(t, a))", None, "made as `DenseElementsAttr`"),
    ("ir.F32Type.isinstance(ir.Type._CAPICreate(p))", None, "made as `Type`"),
    ("ir.OpResult.isinstance(op.operands[0])", None, "base class"),
    ("llvm.PointerType.isinstance(x)", None, "base class"),
)
def test_isinstance(case):
    holds("isinstance", case)


@pytest.mark.parametrize(
    ("name", "message"), [("FloatType", "`f80`"), ("ShapedType", "own shaped"), ("DenseElementsAttr", "dense strings")]
)
def test_a_test_that_would_accept_less_is_reported(name, message):
    holds("isinstance", (f"ir.{name}.isinstance(x)", None, message))
    holds("isinstance", (f"ir.{name}.isinstance(x)", f"isinstance(x, ir.{name})"), unsafe_fixes=True)


@pytest.mark.parametrize(
    ("tested", "caller", "is_reached"),
    [
        ("t", "test(0, ir.ShapedType(x))", True),
        ("t", "s = ir.Type(x)\nlibrary.test(t=s if c else None)", True),
        ("t", "class Relay:\n  def __init__(self, s): test(0, s)\nRelay(ir.Type(x))", True),
        ("make()", "def make(): return ir.Type(x)", True),
        ("t", "def make(): return ir.Type(x)\ntest(0, make())", True),
        ("other.kept", "holder.kept = ir.ShapedType(x)", True),
        ("t", "holder.kept = ir.Type(x)\ntest(0, holder . kept)", True),
        ("t", "holder.kept = ir.Type(x)\ntest(0, holder.  # Why.\n kept)", True),
        ("t", "def make(): return ir.Type(x)\ntest(0, (make) ())", True),
        ("t", "def make(): return ir.Type(x)\ntest(0, make  # Why.\n ())", True),
        ("t", "holder.kept = ir.Type(x)\ntest(0, kept), test(0, holder.unkept)", False),
        ("t", "def make(): return ir.Type(x)\ntest(0, make), test(0, remake())", False),
        ("t", "def f():\n  ts = []\n  ts.append(ir.Type(x))\n  for t in ts: test(0, t)", True),
        ("t[0]", "test(0, {0: ir.Type(x)})", True),
        ("t", "kept = [ir.Type(x)]\ntest(0, others[0])", False),
        ("t", "test(ir.ShapedType(x), y)", False),
        ("t", "test(0, ir.ShapedType(x).element_type), test(0, ir.VectorType(x)), test(0, ir.FloatType(x))", False),
        ("t", "def again(t): return again(t)\nagain(ir.Type(x))", False),
    ],
)
def test_a_cast_to_a_base_class_is_followed_from_other_files(tested, caller, is_reached):
    start = f"{IMPORTS}def test(other, t): return "
    before, after = f"{start}ir.VectorType.isinstance({tested})", f"{start}isinstance({tested}, ir.VectorType)"
    options = {"path": "library.py", "others": {"caller.py": IMPORTS + caller}}
    findings = ["may hand it on"] if is_reached else []
    check(load_rule("python-isinstance"), before, None if is_reached else after, findings=findings, **options)
