"""A reference model of MLIR's shaped types. It knows nothing of source text."""

from codemods.model.builder import Builder
from codemods.model.clones import clone, clone_result_class
from codemods.model.equivalence import Counterexample, Term, counterexample, variable
from codemods.model.layouts import AffineLayout, StridedLayout
from codemods.model.reshapes import (
    Reinterpretation,
    check_reassociation,
    collapsed_type,
    expand_reshape,
    expanded_type,
    group_of,
    subview_layout,
    verify_reinterpret_cast,
)
from codemods.model.strides import strides_and_offset
from codemods.model.syntax import parse_layout, parse_type
from codemods.model.types import (
    InvalidType,
    MemRefType,
    RankedTensorType,
    ShapedType,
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
    "Reinterpretation",
    "ShapedType",
    "StridedLayout",
    "Term",
    "UnrankedMemRefType",
    "UnrankedTensorType",
    "VectorType",
    "check_reassociation",
    "clone",
    "clone_result_class",
    "collapsed_type",
    "counterexample",
    "expand_reshape",
    "expanded_type",
    "group_of",
    "parse_layout",
    "parse_type",
    "strides_and_offset",
    "subview_layout",
    "variable",
    "verify_reinterpret_cast",
]
