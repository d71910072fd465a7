"""Report IR of the dialects that changed too much to be rewritten: SPIR-V, TOSA, OpenMP, transforms, sparse tensors.

Each part of a file gets one finding, at its first old form. Each OpenMP loop and transform gets its own.
"""

import re

from codemods import Example, Results, Rule, error, ir, warning
from codemods.ir import Op, Piece

from ..ir._outdated import report_outdated

rule = Rule(
    "reworked-dialects",
    __doc__,
    available=16,
    due=16,
    example=Example("%0 = spv.IAdd %a, %b : i32\n", path="example.mlir", finding="`spirv`"),
)

SPIRV = "the `spv` dialect is `spirv` from 16, and many of its attributes have a new syntax: port this by hand"
SPARSE = "a sparse encoding is a `map` from 18, such as `map = (i, j) -> (i : dense, j : compressed)`: write that"
TOSA = "TOSA's attributes changed type from 16, and many became operands in 20 and 21: check these ops with mlir-opt"
_RENAMED_TRANSFORMS = {
    "masked_vectorize": "vectorize",
    "tile": "tile_using_for",
    "tile_to_forall_op": "tile_using_forall",
    "tile_to_scf_for": "tile_using_for",
}


@rule.on(ir.Texts("spv.", r"spv\.(?<![\w.%@]spv\.)", since=16, once_per_section=True))
def report_spirv(prefix: Piece) -> Results:
    yield error(prefix.start, SPIRV)


@rule.on(ir.Texts("sparse_tensor.encoding", r"\b(?:dimLevelType|lvlTypes)\b", since=18, once_per_section=True))
def report_sparse_encoding(key: Piece) -> Results:
    yield error(key.start, SPARSE)


@rule.on(ir.Texts('"tosa.', r'"tosa\.\w+"\([^():]*\)\s*(?:\{(?!\s*values\b)|:)', since=16, once_per_section=True))
def report_tosa(op: Piece) -> Results:
    """Only from 18 do these ops have a custom form, so the generic one marks old IR."""
    yield warning(op.start, TOSA)


@rule.on(ir.Ops("omp.wsloop", "omp.simdloop", since=19, only_code=True))
def report_loop_with_bounds(op: Op) -> Results:
    if re.search(r"\)\s*:\s*\w+\s*=\s*\(", op.rest.masked):
        yield op.left(19, "move its bounds and its body into an `omp.loop_nest` inside it")


@rule.on(ir.Ops("omp.terminator", since=20, only_code=True))
def report_terminator_of_loop(op: Op) -> Results:
    if op.view.parent(op.name.start) in ("omp.wsloop", "omp.simd", "omp.distribute", "omp.taskloop"):
        yield op.left(20, "remove it, since only the `omp.loop_nest` may stand in the op around it")


@rule.on(ir.Ops(*(f"transform.structured.{name}" for name in _RENAMED_TRANSFORMS), since=19, only_code=True))
def report_transform(op: Op) -> Results:
    yield op.left(19, f"use `{_RENAMED_TRANSFORMS[op.name.text.rpartition('.')[2]]}`, whose syntax differs")


report_outdated(rule)
