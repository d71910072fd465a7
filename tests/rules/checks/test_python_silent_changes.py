"""The rule `python-silent-changes`."""

from codemods.engine.catalogue import load_rule
from codemods.testing import check
from tests.rules.bindings import IMPORTS, cases, holds


@cases(
    ("f = FuncOp()\nf.attributes['type']", None, "function_type"),
    ("global_op.attributes['type']", None),
    ("try: ir.Type.parse(s)\nexcept ValueError: pass", None, "MLIRError"),
    ("with raises(RuntimeError):\n  PassManager().run(m)", None, "MLIRError"),
    ("try:\n  ir.Type.parse(s)\nexcept (ValueError, ir.MLIRError): pass", None),
    ("try:\n  PassManager.parse(s)\nexcept ValueError: pass", None),
    ("if not op.verify(): fail()", None, "never returns False"),
    ("op.verify()\nassert op.verify()", None),
    ("type(a) is ir.Attribute", None, "concrete class"),
    ("t.__class__ != ir.Type", None, "concrete class"),
    ("type(a) is ir.F32Type", None),
    ("import pybind11", None, "nanobind"),
)
def test_silent_changes(case):
    holds("silent-changes", case)
    holds("silent-changes", (case[0], None), origin=20)


def test_a_mixin_file_is_reported():
    rule = load_rule("python-silent-changes")
    check(rule, IMPORTS, path="_toy_ops_ext.py", findings=["not read"])
    check(rule, IMPORTS, path="_toy_ops_ext.py", target=17)
