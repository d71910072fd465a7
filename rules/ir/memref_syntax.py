"""Update the ops between tensors and memrefs in `.mlir` files.

From 18, `memref.tensor_store` is `bufferization.materialize_in_destination`, and the atomic kinds `maxf` and `minf`
are `maximumf` and `minimumf`. From 20, `to_tensor` and `to_memref` name both types. From 21 a slice that is known to
end outside its source is refused, which is reported.
"""

from contextlib import suppress

from codemods import Change, Edit, Example, Results, Rule, ir
from codemods.ir import Op, Piece

from ._forms import NO_TENSOR_STORE, report_unread, reporting_selectors
from ._outdated import report_outdated
from ._types import memref, shaped

rule = Rule(
    "memref-syntax",
    __doc__,
    available=18,
    due=18,
    example=Example(
        "%t = bufferization.to_tensor %m : memref<4x?xf32, 1>\n",
        "%t = bufferization.to_tensor %m : memref<4x?xf32, 1> to tensor<4x?xf32>\n",
        path="example.mlir",
    ),
)

ATOMIC_FLOAT_KINDS = Change("atomic-float-kinds", 18, has="mlir::arith::AtomicRMWKind::maximumf")
EXACT_SUBVIEW_LAYOUT = Change(
    "exact-subview-layout",
    18,
    advice="a subview's layout must be exactly what its operands give: correct its result type",
)
TO_TENSOR_TYPES = Change("to-tensor-types", 20, advice="write `to` and the tensor's type after the memref's")
TO_MEMREF_TYPES = Change("to-memref-types", 20, advice="write the tensor's type and `to` before the memref's")
SLICES_IN_BOUNDS = Change(
    "slices-in-bounds", 21, advice="a slice may not reach past the end of its source, so correct its offsets or sizes"
)

_ATOMIC = r"atomic_rmw(?:(?<![\w.]atomic_rmw)|(?<=\bmemref\.atomic_rmw)|(?<=\bstd\.atomic_rmw))"


@rule.on(ir.Ops("memref.tensor_store", since=NO_TENSOR_STORE))
@reporting_selectors
def materialize(op: Op) -> Results:
    rename, parts = op.name.becomes("bufferization.materialize_in_destination"), op.read("% , % {}? : T")
    if parts and (tensor := _tensor_of(parts[-1])):
        destination = Edit(parts[0].end, parts[2].start, " in writable ")
        yield op.view.fix(rename, destination, parts[-1].prepend(f"({tensor}, "), parts[-1].append(") -> ()"))
    elif op.view.is_check and (parts := op.read("% , %")) and op.rest.end == parts[-1].end:
        yield op.view.fix(rename, Edit(parts[0].end, parts[2].start, " in writable "))
    elif op.view.is_check and not op.rest:
        yield op.view.fix(rename)
    else:
        yield op.report(NO_TENSOR_STORE)


@rule.on(ir.Texts("atomic_rmw", _ATOMIC + r'\s+(?:(?:max|min)f\b|"[\w ]+")', since=ATOMIC_FLOAT_KINDS))
def rename_atomic_kind(start: Piece) -> Results:
    written = start.text.split(None, 1)[1]
    kind = {"maxf": "maximumf", "minf": "minimumf"}.get(written.strip('"'))
    if kind:
        yield start.view.fix(Edit(start.end - len(written), start.end, kind))


@rule.on(ir.Ops("bufferization.to_tensor", since=TO_TENSOR_TYPES))
def name_result_tensor(op: Op) -> Results:
    if op.view.is_check:  # The new text only appends, so the CHECK still matches.
        return
    parts = op.read("% restrict? writable? {}? : T to?")
    if parts and not parts[-1] and (tensor := _tensor_of(parts[-2])):
        yield op.view.fix(parts[-2].append(f" to {tensor}"))
    elif not (parts and parts[-1]):
        yield from report_unread(op, TO_TENSOR_TYPES)


@rule.on(ir.Ops("bufferization.to_memref", "bufferization.to_buffer", since=TO_MEMREF_TYPES))
def name_source_tensor(op: Op) -> Results:
    parts = op.read("% read_only? {}? : T to?")
    if parts and not parts[-1] and (tensor := _tensor_of(parts[-2])):
        yield op.view.fix(parts[-2].prepend(f"{tensor} to "))
    elif parts and not parts[-1] and op.view.is_check and parts[-2].text.startswith("memref"):
        yield op.view.fix(parts[-2].prepend("{{.*}} to "))
    elif not (parts and (parts[-1] or op.view.is_check)):
        yield from report_unread(op, TO_MEMREF_TYPES, new="tensor<")


@rule.on(ir.Ops("tensor.extract_slice", "tensor.insert_slice", "memref.subview", since=SLICES_IN_BOUNDS))
def report_slice_out_of_bounds(op: Op) -> Results:
    is_insert = "insert" in op.name.text
    parts = op.read("% into % [] [] [] {}? : T into T" if is_insert else "% [] [] [] {}? : T")
    if not parts or op.view.is_check:
        return
    lists = [[item.text for item in part.items] for part in (parts[3:6] if is_insert else parts[1:4])]
    for bound, *numbers in zip(getattr(shaped(parts[-1]), "shape", ()), *lists, strict=False):
        offset, size, stride = (int(number) if number.isdecimal() else None for number in numbers)
        if bound is not None and offset is not None:
            last = offset + (size - 1) * stride if size and stride else offset
            if last >= bound:
                yield op.report(SLICES_IN_BOUNDS)
                return


@rule.on(ir.Ops("memref.subview", since=EXACT_SUBVIEW_LAYOUT))
def report_stale_layout_map(op: Op) -> Results:
    """Old releases accepted a layout map that was more or less static than the operands."""
    parts = op.read("% [] [] [] {}? : T to T")
    if not parts or op.view.is_check or "affine_map" not in parts[-1].expanded:
        return
    from codemods.model import InvalidType, strides_and_offset, subview_layout

    source, result = memref(parts[-3]), memref(parts[-1])
    offsets, strides = ([int(n.text) if n.text.isdecimal() else None for n in parts[index].items] for index in (1, 3))
    if source and result and len(offsets) == len(strides) == len(source.shape):
        with suppress(InvalidType):
            expected, written = subview_layout(source, offsets, strides), strides_and_offset(result)
            if expected.offset != written.offset or (expected.rank == written.rank and expected != written):
                yield EXACT_SUBVIEW_LAYOUT.report(parts[-1].start, f"they give {expected}")


def _tensor_of(written: Piece) -> str | None:
    """The tensor type with a memref's shape and element type."""
    from codemods.model import MemRefType, RankedTensorType, UnrankedMemRefType, UnrankedTensorType

    type = shaped(written)
    if isinstance(type, MemRefType):
        return str(RankedTensorType.get(type.shape, type.element))
    return str(UnrankedTensorType.get(type.element)) if isinstance(type, UnrankedMemRefType) else None


report_outdated(rule)
