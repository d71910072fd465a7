"""The rule `python-renames`."""

from tests.rules.bindings import cases, holds


@cases(
    ("arith.MaxFOp(a, b); arith.MinFOp", "arith.MaximumFOp(a, b); arith.MinimumFOp"),
    ("ir.VectorType.get([2], elementType=e)", "ir.VectorType.get([2], element_type=e)"),
    ("If = scf.IfOp\nIf(c, results_=r, hasElse = True)", "If = scf.IfOp\nIf(c, results_=r, has_else = True)"),
    ("s = vector.SplatOp(aggregate=t, input=x)\ns.input", "s = vector.BroadcastOp(vector=t, source=x)\ns.source"),
    ("def f(op: vector.ExtractOp): op.vector", "def f(op: vector.ExtractOp): op.source"),
    ("def f(op: vector.ExtractOp, o): o.vector, Mine(hasElse=1), scf.IfOp(c)", None),
    ("def f(op: 'list[arith.MaxFOp]'): ...", None, "MaximumFOp"),
    ("getattr(vector, 'splat'), getattr(mine, 'splat'), getattr(vector, 'splat', None)", None, "broadcast"),
    ("from functools import partial\npartial(scf.IfOp, hasElse=True), partial(f, scf.IfOp)", None, "may call"),
    ("isinstance(op, vector.SplatOp)", None, "broadcasts of vectors"),
    ("options = {'hasElse': True}\nscf.IfOp(c, **options)", None, "if `**` passes it"),
    ("from mlir.dialects import tensor\ntensor.pack(x), tensor.PackOp(x)", None, "`linalg.pack`", "`linalg.pack`"),
    ("from mlir.dialects.bufferization import to_memref", None, "`bufferization.to_buffer`"),
    ("import struct\nstruct.pack(x), x.reshape(2), stablehlo.reshape(x), memref.ReshapeOp(x)", None),
    ("from mlir.dialects import (\n  scf,\n  std)\nfrom mlir.dialects.std import *", None, "`std`", "`std`"),
    ("import mlir.dialects.std as standard, numpy", None, "`std`"),
    ("import mlir.all_passes_registration", None, "drop this import"),
    ("from numpy import std", None),
    ("from mlir.dialects._ods_common import extend_opview_class", None, "subclass the generated op"),
)
def test_renames(case):
    holds("renames", case)


def test_a_rename_waits_for_its_release():
    holds("renames", ("arith.MaxFOp, vector.splat", "arith.MaximumFOp, vector.splat"), target=21)
