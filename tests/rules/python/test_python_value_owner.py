"""The rule `python-value-owner`."""

from tests.rules.bindings import cases, holds


@cases(
    ("isinstance(v.owner, (ir.Block, ir.Operation))", "isinstance(v.owner, (ir.Block, ir.Operation, ir.OpView))"),
    ("o = op.operands[0].owner\no.name, o.block", "o = op.operands[0].owner\no.operation.name, o.operation.block"),
    ("isinstance(v.owner, ir.Block | ir.Operation)", "isinstance(v.owner, ir.Block | ir.Operation | ir.OpView)"),
    ("v.owner.name == 'arith.addi'", "v.owner.operation.name == 'arith.addi'"),
    ("v.owner.opview.name, isinstance(v.owner, ir.Block), isinstance(op, ir.Operation)", None),
    ("class File: ...\nFile().owner.name", None),
    (
        "class Mine(ir.Value):\n  def f(self): return isinstance(self.owner, ir.Operation)",
        "class Mine(ir.Value):\n  def f(self): return isinstance(self.owner, (ir.Operation, ir.OpView))",
    ),
    ("class Mine:\n  def f(self): return isinstance(self.owner, ir.Operation)", None),
    ("[use.owner.name for use in v.uses], isinstance(op.regions[0].owner, ir.Operation)", None),
    ("file.owner.name", None, "if this is one"),
    ("file.owner.name == 'john.doe'", None, "if this is one"),
    ("getattr(v.owner, 'name', None)", None, "if this is one"),
    ("match v.owner:\n  case ir.Operation(): pass", None, "`OpView` too"),
)
def test_value_owner(case):
    holds("value-owner", case)
