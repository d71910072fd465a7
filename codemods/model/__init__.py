"""A reference model of MLIR's shaped types. It knows nothing of source text."""

from codemods.model.builder import Builder
from codemods.model.equivalence import Counterexample, Term, counterexample, variable
from codemods.model.layouts import AffineLayout, StridedLayout
from codemods.model.types import (
    InvalidType,
    MemRefType,
    RankedTensorType,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
)

__all__ = [
    "AffineLayout",
    "Builder",
    "Counterexample",
    "InvalidType",
    "MemRefType",
    "RankedTensorType",
    "StridedLayout",
    "Term",
    "UnrankedMemRefType",
    "UnrankedTensorType",
    "VectorType",
    "counterexample",
    "variable",
]
