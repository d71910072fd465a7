"""Memrefs, tensors and vectors. Element types and attributes are opaque: their text in MLIR's syntax.

`get` mirrors MLIR's, and raises InvalidType where MLIR's verifier would refuse.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from codemods.model.layouts import AffineLayout, Layout, Size, size_text


class InvalidType(ValueError):
    """MLIR would refuse this type or operation."""


class MemRefType(NamedTuple):
    """A ranked memref."""

    shape: tuple[Size, ...]
    element: str
    layout: Layout
    """Never absent: the default is the identity map of this rank."""
    space: str | None

    @staticmethod
    def get(shape: Sequence[Size], element: str, layout: Layout | None = None, space: str | None = None) -> MemRefType:
        """Makes the type, as MLIR's `get` does."""
        layout = layout or AffineLayout.identity(len(shape))
        if layout.rank != len(shape):
            raise InvalidType(f"a layout of rank {layout.rank} on a memref of rank {len(shape)}")
        return MemRefType(_checked(shape), element, layout, _memory_space(space))

    def __str__(self) -> str:
        is_default = isinstance(self.layout, AffineLayout) and self.layout.is_identity
        return _text(
            "memref",
            map(size_text, self.shape),
            self.element,
            None if is_default else self.layout,
            self.space,
        )


class UnrankedMemRefType(NamedTuple):
    """A `memref<*x...>`."""

    element: str
    space: str | None

    @staticmethod
    def get(element: str, space: str | None = None) -> UnrankedMemRefType:
        """Makes the type, as MLIR's `get` does."""
        return UnrankedMemRefType(element, _memory_space(space))

    def __str__(self) -> str:
        return _text("memref", "*", self.element, self.space)


class RankedTensorType(NamedTuple):
    """A ranked tensor."""

    shape: tuple[Size, ...]
    element: str
    encoding: str | None

    @staticmethod
    def get(shape: Sequence[Size], element: str, encoding: str | None = None) -> RankedTensorType:
        """Makes the type, as MLIR's `get` does."""
        return RankedTensorType(_checked(shape), element, encoding)

    def __str__(self) -> str:
        return _text("tensor", map(size_text, self.shape), self.element, self.encoding)


class UnrankedTensorType(NamedTuple):
    """A `tensor<*x...>`."""

    element: str

    @staticmethod
    def get(element: str) -> UnrankedTensorType:
        """Makes the type, as MLIR's `get` does."""
        return UnrankedTensorType(element)

    def __str__(self) -> str:
        return _text("tensor", "*", self.element)


class VectorType(NamedTuple):
    """A vector, with a flag for each dimension that says whether it is scalable."""

    shape: tuple[Size, ...]
    element: str
    scalable: tuple[bool, ...]

    @staticmethod
    def get(shape: Sequence[Size], element: str, scalable: Sequence[bool] | None = None) -> VectorType:
        """Makes the type, as MLIR's `get` does."""
        if not all(size and size > 0 for size in shape):
            raise InvalidType("a vector needs positive, static sizes")
        if scalable and len(scalable) != len(shape):
            raise InvalidType(f"{len(scalable)} scalable flags on a vector of rank {len(shape)}")
        return VectorType(tuple(shape), element, tuple(scalable or [False] * len(shape)))

    def __str__(self) -> str:
        sizes = (f"[{size}]" if flag else str(size) for size, flag in zip(self.shape, self.scalable, strict=True))
        return _text("vector", sizes, self.element)


ShapedType = MemRefType | UnrankedMemRefType | RankedTensorType | UnrankedTensorType | VectorType
"""Any memref, tensor or vector."""


def _checked(shape: Sequence[Size]) -> tuple[Size, ...]:
    if any(size is not None and size < 0 for size in shape):
        raise InvalidType("a negative size")
    return tuple(shape)


def _memory_space(space: str | None) -> str | None:
    """A zero of any integer type is the default space."""
    return None if space and space.partition(" ")[0] == "0" else space


def _text(kind: str, sizes: Iterable[str], element: str, *attributes: object) -> str:
    return f"{kind}<{'x'.join((*sizes, element))}{''.join(f', {each}' for each in attributes if each)}>"
