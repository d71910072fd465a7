"""Report IR of the dialects that changed too much to be rewritten: SPIR-V, TOSA and sparse tensors.

Each part of a file gets one finding, at its first old form.
"""

from codemods import Example, Results, Rule, error, ir, warning
from codemods.ir import Piece

from .shared.outdated import report_outdated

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


report_outdated(rule)
