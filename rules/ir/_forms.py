"""What the rules for the syntax of several dialects have in common."""

import re

from codemods import Edit, Finding, Results, Source, warning
from codemods.ir import PATTERN, Op, Piece

MERGED_OPS = {
    "linalg.conv_2d_input_nhwc_filter_hwcf": (14, "linalg.conv_2d_nhwc_hwcf"),
    "linalg.depthwise_conv_2d_input_nhwc_filter_hwc": (14, "linalg.depthwise_conv_2d_nhwc_hwc"),
    "llvm.mlir.null": (18, "llvm.mlir.zero"),
    "memref.tensor_store": (18, "bufferization.materialize_in_destination"),
    "linalg.elemwise_binary": (21, "linalg.elementwise"),
    "linalg.elemwise_unary": (21, "linalg.elementwise"),
    "linalg.batch_matmul_transpose_a": (22, "linalg.batch_matmul"),
    "linalg.batch_matmul_transpose_b": (22, "linalg.batch_matmul"),
    "linalg.matmul_transpose_a": (22, "linalg.matmul"),
    "linalg.matmul_transpose_b": (22, "linalg.matmul"),
    "vector.extractelement": (22, "vector.extract"),
    "vector.insertelement": (22, "vector.insert"),
    "vector.splat": (22, "vector.broadcast"),
}
"""Ops that became one case of another, with the release. A test for the new name takes in more than the old did."""


def merged(name: str, offset: int) -> Finding:
    release, new = MERGED_OPS[name]
    return warning(offset, f"`{name}` is one case of `{new}` from {release}: test for that, and for its operands")


def before_the_run(source: Source) -> Source:
    """The file as it was read. For a finding about what the run itself changes."""
    return source.project.files.get(source.path, source)


def unread(op: Op, release: int, cure: str, *, new: str = "", changes_after: str = ":") -> Results:
    """Reports the op, unless it has `new` in it, or is a CHECK that stops short of the part that changes."""
    rest = op.rest.masked
    if op.is_generic or (new and new in rest):
        return
    if not op.view.is_check:
        yield op.left(release, cure)
    elif changes_after in rest and rest.partition(changes_after)[2].strip(PATTERN + " "):
        yield warning(op.name.start, f"`{op.name.text}` is printed differently from {release}: {cure}")


def generic_attributes(op: Op) -> list[Piece]:
    """The properties and attributes of an op in the generic form, each with its value."""
    parts = op.read('" () []? <>? ()? {}?') if op.is_generic else None
    if not parts:
        return []
    properties = op.view.read(parts[3].start + 1, "{}") if parts[3] else None
    return [item for each in (*(properties or ()), parts[5]) if each for item in each.items]


def untype_position(op: Op) -> Results:
    """For an op that extracts from an aggregate, or inserts into one."""
    parts = op.read("% []") or op.read("% , % []")
    if parts and (edits := untyped(parts[-1])):
        yield op.view.fix(*edits)


def untyped(position: Piece) -> list[Edit]:
    """`[0]` for `[0 : i32]`."""
    typed = (item for item in position.items if re.fullmatch(r"\d+\s*:\s*\w+", item.text))
    return [item.becomes(item.text.partition(":")[0].strip()) for item in typed]
