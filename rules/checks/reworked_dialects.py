"""Report IR of the dialects that changed too much to be rewritten: SPIR-V, TOSA, OpenMP, transforms, sparse tensors.

Each part of a file gets one finding, at its first old form. Each OpenMP loop and transform gets its own.
"""

from codemods import Change, Example, Rule, ir

from ..ir._outdated import report_outdated

rule = Rule(
    "reworked-dialects",
    __doc__,
    available=16,
    due=16,
    example=Example("%0 = spv.IAdd %a, %b : i32\n", path="example.mlir", finding="`spirv`"),
)

SPIRV_PREFIX = Change(
    "spirv-prefix",
    16,
    has="op::spirv.IAdd",
    advice="the `spv` dialect is `spirv` from 16, and many of its attributes have a new syntax: port this by hand",
)
TOSA_ATTRIBUTES = Change(
    "tosa-attributes",
    16,
    advice="TOSA's attributes changed type from 16, and many became operands in 20 and 21: check these ops with "
    "mlir-opt",
)
SPARSE_MAPS = Change(
    "sparse-maps",
    18,
    has="mlir::sparse_tensor::SparseTensorEncodingAttr::getLvlToDim",
    advice="a sparse encoding is a `map` from 18, such as `map = (i, j) -> (i : dense, j : compressed)`: write that",
)
LOOP_NESTS = Change(
    "omp-loop-nests",
    19,
    has="op::omp.loop_nest",
    advice="move its bounds and its body into an `omp.loop_nest` inside it",
)
NO_LOOP_TERMINATORS = Change(
    "no-omp-loop-terminators", 20, advice="remove it, since only the `omp.loop_nest` may stand in the op around it"
)
TILE_USING_FOR = Change(
    "tile-using-for",
    19,
    has="op::transform.structured.tile_using_for",
    advice="use `tile_using_for`, whose syntax differs",
)
TILE_USING_FORALL = Change(
    "tile-using-forall",
    19,
    has="op::transform.structured.tile_using_forall",
    advice="use `tile_using_forall`, whose syntax differs",
)
NO_MASKED_VECTORIZE = Change(
    "no-masked-vectorize",
    19,
    has="op::transform.structured.tile_using_for",
    lacks="op::transform.structured.masked_vectorize",
    advice="use `vectorize`, whose syntax differs",
)

_LOOP_WRAPPERS = ("omp.wsloop", "omp.simd", "omp.distribute", "omp.taskloop")
# TOSA's ops have a custom form only from 18, so the generic form marks old IR.
_GENERIC_TOSA = r'"tosa\.\w+"\([^():]*\)\s*(?:\{(?!\s*values\b)|:)'
_OLD_SPARSE_KEY = r"\b(?:dimLevelType|lvlTypes)\b"

rule.add(ir.Report(ir.Texts("spv.", r"spv\.(?<![\w.%@]spv\.)", since=SPIRV_PREFIX, once_per_section=True)))
rule.add(ir.Report(ir.Texts("sparse_tensor.encoding", _OLD_SPARSE_KEY, since=SPARSE_MAPS, once_per_section=True)))
rule.add(ir.Report(ir.Texts('"tosa.', _GENERIC_TOSA, since=TOSA_ATTRIBUTES, once_per_section=True), severity="warning"))
rule.add(ir.Report(ir.Ops("omp.wsloop", "omp.simdloop", since=LOOP_NESTS, only_code=True), forms=["... ) : T = ("]))
rule.add(ir.Report(ir.Ops("omp.terminator", since=NO_LOOP_TERMINATORS, only_code=True), parents=_LOOP_WRAPPERS))
for name, change in {
    "masked_vectorize": NO_MASKED_VECTORIZE,
    "tile": TILE_USING_FOR,
    "tile_to_forall_op": TILE_USING_FORALL,
    "tile_to_scf_for": TILE_USING_FOR,
}.items():
    rule.add(ir.Report(ir.Ops(f"transform.structured.{name}", since=change, only_code=True)))

report_outdated(rule)
