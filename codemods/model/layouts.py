"""How a memref's indices map to memory."""

from __future__ import annotations

from typing import NamedTuple

Size = int | None
"""A size, stride or offset. None is dynamic: `?`."""


def size_text(size: Size) -> str:
    return "?" if size is None else str(size)


class AffineLayout(NamedTuple):
    """A layout given by an affine map."""

    rank: int
    results: tuple[str, ...]
    """The map's results in MLIR's syntax, over `d0`, `d1`, ... and `s0`, `s1`, ..."""
    symbols: int = 0

    @staticmethod
    def identity(rank: int) -> AffineLayout:
        """The default layout of a memref of this rank."""
        return AffineLayout(rank, _names("d", rank))

    @property
    def is_identity(self) -> bool:
        """Whether the map returns its dimensions unchanged."""
        return self.results == _names("d", self.rank)

    def __str__(self) -> str:
        symbols = f"[{', '.join(_names('s', self.symbols))}]" if self.symbols else ""
        return f"affine_map<({', '.join(_names('d', self.rank))}){symbols} -> ({', '.join(self.results)})>"


class StridedLayout(NamedTuple):
    """A layout given by strides and an offset."""

    strides: tuple[Size, ...]
    offset: Size = 0

    @property
    def rank(self) -> int:
        """The number of strides."""
        return len(self.strides)

    @property
    def is_identity(self) -> bool:
        """Whether the layout's affine map is the identity. That map has one result, so only rank 1 qualifies."""
        return self.strides == (1,) and self.offset == 0

    def __str__(self) -> str:
        offset = "" if self.offset == 0 else f", offset: {size_text(self.offset)}"
        return f"strided<[{', '.join(map(size_text, self.strides))}]{offset}>"


Layout = AffineLayout | StridedLayout


def _names(prefix: str, count: int) -> tuple[str, ...]:
    return tuple(f"{prefix}{index}" for index in range(count))
