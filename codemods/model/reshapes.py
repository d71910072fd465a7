"""`collapse_shape`, `expand_shape`, `reinterpret_cast` and `reshape`. What MLIR would refuse raises InvalidType."""

from collections.abc import Sequence
from typing import NamedTuple

from codemods.model.layouts import AffineLayout, Size, StridedLayout, size_text
from codemods.model.strides import product, strides_and_offset
from codemods.model.types import InvalidType, MemRefType, RankedTensorType, UnrankedMemRefType

Groups = Sequence[Sequence[int]]
Ranked = MemRefType | RankedTensorType


def check_reassociation(groups: Groups, expanded_shape: Sequence[Size]) -> None:
    """Raises InvalidType unless the groups list each dimension of the expanded shape once, in order."""
    if not groups and any(size != 1 for size in expanded_shape):
        raise InvalidType("only dimensions of size 1 collapse to rank 0")
    if groups and (not all(groups) or [n for group in groups for n in group] != list(range(len(expanded_shape)))):
        raise InvalidType(f"the groups must list each of the {len(expanded_shape)} dimensions once, in order")


def collapsed_type(source: Ranked, groups: Groups, release: int) -> Ranked:
    """The result type of a `collapse_shape` in a release."""
    shape = _collapsed_shape(source.shape, groups, release)
    if isinstance(source, RankedTensorType):
        return RankedTensorType.get(shape, source.element, source.encoding)
    if source.layout.is_identity:
        return MemRefType.get(shape, source.element, None, source.space)
    layout = strides_and_offset(source)
    strides = tuple(_collapsed_stride(source.shape, layout.strides, group, release) for group in groups)
    return MemRefType.get(shape, source.element, StridedLayout(strides, layout.offset), source.space)


def _collapsed_shape(shape: Sequence[Size], groups: Groups, release: int) -> tuple[Size, ...]:
    check_reassociation(groups, shape)
    if len(groups) == len(shape) and release < 19:
        raise InvalidType("the ranks are equal")
    return tuple(product(shape[index] for index in group) for group in groups)


def _collapsed_stride(shape: Sequence[Size], strides: Sequence[Size], group: Sequence[int], release: int) -> Size:
    last = next((index for index in reversed(group[1:]) if shape[index] != 1), group[0])
    result = running = strides[last] if shape[last] is not None or last == group[0] else None
    for index in reversed(group[1:]):
        running, outer = product((running, shape[index])), strides[index - 1]
        is_exempt = release >= 20 and shape[index - 1] == 1
        if not is_exempt and None not in (running, outer) and running != outer:
            raise InvalidType("the collapsed dimensions are not contiguous")
    return result


def expanded_type(source: Ranked, groups: Groups, shape: Sequence[Size], release: int) -> Ranked:
    """The result type of an `expand_shape` to this shape in a release."""
    if _collapsed_shape(shape, groups, release) != source.shape:
        raise InvalidType(f"these groups of {'x'.join(map(size_text, shape))} do not give the source's shape")
    if release < 19 and any([shape[index] for index in group].count(None) > 1 for group in groups):
        raise InvalidType("a group has two dynamic sizes")
    if isinstance(source, RankedTensorType):
        return RankedTensorType.get(shape, source.element, source.encoding)
    if source.layout.is_identity:
        return MemRefType.get(shape, source.element, None, source.space)
    layout = strides_and_offset(source)
    strides = tuple(
        product((stride, *shape[index + 1 : group[-1] + 1]))
        for group, stride in zip(groups, layout.strides, strict=True)
        for index in group
    )
    return MemRefType.get(
        shape, source.element, StridedLayout(strides or (1,) * len(shape), layout.offset), source.space
    )


def subview_layout(source: MemRefType, offsets: Sequence[Size], strides: Sequence[Size]) -> StridedLayout:
    """The layout of a subview's result, before any dimension is dropped."""
    layout = strides_and_offset(source)
    steps = (0 if 0 in pair else product(pair) for pair in zip(offsets, layout.strides, strict=True))
    terms = [layout.offset, *steps]
    offset = None if None in terms else sum(term or 0 for term in terms)
    return StridedLayout(tuple(map(product, zip(strides, layout.strides, strict=True))), offset)


class Reinterpretation(NamedTuple):
    """The operands of a `reinterpret_cast`. None is an SSA value."""

    offset: Size
    sizes: tuple[Size, ...]
    strides: tuple[Size, ...]


def verify_reinterpret_cast(
    source: MemRefType | UnrankedMemRefType, operands: Reinterpretation, result: MemRefType, release: int
) -> None:
    """Raises InvalidType if the release's verifier would refuse this `reinterpret_cast`."""
    if (source.element, source.space) != (result.element, result.space):
        raise InvalidType("the element type or the memory space changes")
    if not len(operands.sizes) == len(operands.strides) == len(result.shape):
        raise InvalidType("there must be a size and a stride for each dimension")
    layout = strides_and_offset(result)
    given = operands.offset, *operands.sizes, *operands.strides
    for operand, declared in zip(given, (layout.offset, *result.shape, *layout.strides), strict=True):
        if declared is not None and operand != declared and (operand is not None or release >= 20):
            raise InvalidType(f"the result type has {declared} where the operand is {size_text(operand)}")


def expand_reshape(source: MemRefType | UnrankedMemRefType, shape: MemRefType, result: MemRefType) -> Reinterpretation:
    """The `reinterpret_cast` that does what a `reshape` does. It is literal wherever the result type is static."""
    for memref in (source, result):
        if isinstance(memref, MemRefType) and not memref.layout.is_identity:
            raise InvalidType(f"{memref} does not have the identity layout")
    if shape.shape != (len(result.shape),):
        raise InvalidType(f"{shape} does not hold the sizes of {result}")
    return Reinterpretation(0, result.shape, strides_and_offset(result).strides)


def group_of(map: AffineLayout) -> list[int]:
    """The dimensions that one map of an old reassociation list selects."""
    if map.symbols or not all(result[0] == "d" and result[1:].isdecimal() for result in map.results):
        raise InvalidType(f"{map} does not just select dimensions")
    return [int(result[1:]) for result in map.results]
