"""`clone` and `cloneWith`, as they are from release 14 on."""

from collections.abc import Sequence

from codemods.model.layouts import Size
from codemods.model.types import (
    MemRefType,
    RankedTensorType,
    ShapedType,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
)


def clone(source: ShapedType, shape: Sequence[Size] | None = None, element: str | None = None) -> ShapedType:
    """The type with a new shape or element type. All else stays, even a layout that no longer fits the shape."""
    element = element or source.element
    if isinstance(source, UnrankedTensorType):
        return UnrankedTensorType.get(element) if shape is None else RankedTensorType.get(shape, element)
    if isinstance(source, UnrankedMemRefType):
        space = source.space
        return UnrankedMemRefType.get(element, space) if shape is None else MemRefType.get(shape, element, None, space)
    shape = source.shape if shape is None else shape
    if isinstance(source, MemRefType):
        return MemRefType.get(shape, element, source.layout, source.space)
    if isinstance(source, RankedTensorType):
        return RankedTensorType.get(shape, element, source.encoding)
    return VectorType.get(shape, element, source.scalable)


def clone_result_class(receiver: str, method: str, takes_shape: bool, release: int) -> str | None:
    """The C++ class that `clone` or `cloneWith` is declared to return. None if the call does not compile."""
    if release < 14 or receiver == "ShapedType":
        return "ShapedType" if release >= 14 or method == "clone" else None
    if receiver == "VectorType":
        return None if method == "clone" and takes_shape and release >= 17 else receiver
    base, ranked = ("TensorType", "RankedTensorType") if "Tensor" in receiver else ("BaseMemRefType", "MemRefType")
    is_ranked = takes_shape or receiver in ("RankedTensorType", "UnrankedMemRefType")
    return ranked if method == "clone" and release >= 17 and is_ranked else base
