"""Asks the type model about types in IR text. It is imported late, since most runs never need it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codemods.ir import Piece

if TYPE_CHECKING:
    from codemods.model import MemRefType, VectorType
    from codemods.model.types import ShapedType


def shaped(written: Piece) -> ShapedType | None:
    """None also for a type that a CHECK line gives as a pattern."""
    from codemods.model import InvalidType, parse_type

    try:
        return parse_type(written.expanded)
    except InvalidType:
        return None


def vector(written: Piece) -> VectorType | None:
    from codemods.model import VectorType

    type = shaped(written)
    return type if isinstance(type, VectorType) else None


def memref(written: Piece) -> MemRefType | None:
    from codemods.model import MemRefType

    type = shaped(written)
    return type if isinstance(type, MemRefType) else None


def part_of_vector(written: Piece, indices: int) -> str | None:
    """The type of what that many indices select."""
    type = vector(written)
    if type is None or indices >= len(type.shape):
        return type.element if type else None
    return str(type.get(type.shape[indices:], type.element, type.scalable[indices:]))


def tensor_of(written: Piece) -> str | None:
    """The tensor type with a memref's shape and element type."""
    from codemods.model import MemRefType, RankedTensorType, UnrankedMemRefType, UnrankedTensorType

    type = shaped(written)
    if isinstance(type, MemRefType):
        return str(RankedTensorType.get(type.shape, type.element))
    return str(UnrankedTensorType.get(type.element)) if isinstance(type, UnrankedMemRefType) else None
