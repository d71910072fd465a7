"""Parses types in IR text with the type model. The model is imported on first use, since most runs never need it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codemods.ir import Piece

if TYPE_CHECKING:
    from codemods.model import MemRefType, VectorType
    from codemods.model.types import ShapedType


def shaped(written: Piece) -> ShapedType | None:
    """The shaped type that a piece spells. None for any other type, and for a FileCheck pattern."""
    from codemods.model import InvalidType, parse_type

    try:
        return parse_type(written.expanded)
    except InvalidType:
        return None


def vector(written: Piece) -> VectorType | None:
    """Like `shaped`, for vectors only."""
    from codemods.model import VectorType

    type = shaped(written)
    return type if isinstance(type, VectorType) else None


def memref(written: Piece) -> MemRefType | None:
    """Like `shaped`, for ranked memrefs only."""
    from codemods.model import MemRefType

    type = shaped(written)
    return type if isinstance(type, MemRefType) else None
