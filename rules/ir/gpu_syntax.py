"""Update the gpu dialect's ops in `.mlir` files.

From 14 the dimension of an id or a size is an enumeration, and not a string. From 18 a reduction by `min` or `max`
says how it compares, which is reported.
"""

from codemods import Change, Example, Rule, ir

from ._outdated import report_outdated

rule = Rule(
    "gpu-syntax",
    __doc__,
    available=14,
    due=14,
    example=Example(
        '%i = "gpu.thread_id"() {dimension = "x"} : () -> index\n', "%i = gpu.thread_id x\n", path="example.mlir"
    ),
)

DIMENSION_ENUM = Change(
    "gpu-dimension-enum", 14, has="td::GPU_Dimension", advice="write the custom form, as in `gpu.thread_id x`"
)
TYPED_GPU_REDUCTIONS = Change(
    "typed-gpu-reductions",
    18,
    has="mlir::gpu::AllReduceOperation::MINSI",
    advice="write `maxsi`, `maxui`, or for floats `maxnumf` or `maximumf`, and likewise for `min`",
)


rule.add(
    ir.Rewrite(
        ir.Ops("gpu.thread_id", "gpu.block_id", "gpu.block_dim", "gpu.grid_dim", since=DIMENSION_ENUM),
        {f'" () {{ dimension = "{axis}" }} : () -> index': f"$OP {axis}" for axis in "xyz"},
        otherwise='" ... dimension = "',
    )
)
rule.add(ir.Report(ir.Ops("gpu.all_reduce", "gpu.subgroup_reduce", since=TYPED_GPU_REDUCTIONS), forms=["min", "max"]))
report_outdated(rule)
