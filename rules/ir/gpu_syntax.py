"""Update the gpu dialect's ops in `.mlir` files.

From 14 the dimension of an id or a size is an enumeration, and not a string. From 18 a reduction by `min` or `max`
says how it compares, which is reported.
"""

import re

from codemods import Edit, Example, Results, Rule, ir
from codemods.ir import Op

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


@rule.on(ir.Ops("gpu.thread_id", "gpu.block_id", "gpu.block_dim", "gpu.grid_dim", since=14))
def unquote_dimension(op: Op) -> Results:
    if not op.is_generic:
        return
    parts = op.read('" () {} : () -> index') or (op.read('" () {}') if op.view.is_check else None)
    if parts and (dimension := re.fullmatch(r'\{\s*dimension\s*=\s*"([xyz])"\s*\}', parts[2].text)):
        yield op.view.fix(Edit(op.name.start - 1, parts[-1].end, f"{op.name.text} {dimension[1]}"))
    elif re.search(r'dimension\s*=\s*"', op.rest.masked):
        yield op.left(14, f"write `{op.name.text} x`")


@rule.on(ir.Ops("gpu.all_reduce", "gpu.subgroup_reduce", since=18))
def report_comparing_reduction(op: Op) -> Results:
    if kind := op.read("min") or op.read("max"):
        yield op.left(18, "write `{0}si`, `{0}ui`, or for floats `{0}numf` or `{0}imumf`".format(kind[0].text))


report_outdated(rule)
