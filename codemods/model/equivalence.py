"""Decides whether two expressions over types are equal, by evaluating both on sample inputs.

The operations only copy, default and replace whole parts, so one sample of each kind of part is enough to
tell any two of them apart.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from codemods.model.builder import Builder
from codemods.model.clones import clone
from codemods.model.layouts import AffineLayout, StridedLayout
from codemods.model.types import (
    InvalidType,
    MemRefType,
    RankedTensorType,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
)


class Term(NamedTuple):
    """An expression over types: an operation and its operands."""

    operation: str
    operands: tuple[Term | str, ...] = ()

    def then(self, operation: str, *others: Term | str) -> Term:
        """The term that applies an operation to this one and to `others`."""
        return Term(operation, (self, *others))


def variable(name: str, kind: str) -> Term:
    """A term that stands for any value of a kind, such as `memref` or `shape`."""
    return Term("variable", (name, kind))


_TRANSPOSED = AffineLayout(2, ("d1", "d0"))
_MAPS = (_TRANSPOSED, AffineLayout(1, ("d0 + 1",)))
_SPACES = (None, "3", "3 : i32", "#gpu.address_space<workgroup>")
_LAYOUTS = (((4,), None), ((4, None), StridedLayout((None, 1), 2)), ((4, 8), _TRANSPOSED))

SAMPLES: Mapping[str, tuple[object, ...]] = {
    "memref": tuple(MemRefType.get(shape, "f32", layout, space) for shape, layout in _LAYOUTS for space in _SPACES),
    "unranked memref": tuple(UnrankedMemRefType.get("f32", space) for space in _SPACES),
    "tensor": (RankedTensorType.get((4,), "f32"), RankedTensorType.get((4, None), "f32", "#sparse")),
    "unranked tensor": (UnrankedTensorType.get("f32"),),
    "vector": (
        VectorType.get((4,), "f32"),
        VectorType.get((4,), "f32", (True,)),
        VectorType.get((2, 4), "f32", (False, True)),
    ),
    "shape": ((2, 2), (8,)),
    "element": ("i8", "f32"),
    "layout": (None, *_MAPS, StridedLayout((8, 2))),
    "map": (None, *_MAPS),
    "non-null map": _MAPS,
    "space": (None, "0", "5"),
    "integer": (0, 5),
}


def _space_as_integer(memref: MemRefType) -> int:
    number = (memref.space or "0").partition(" ")[0]
    if not number.isdecimal():
        raise InvalidType("the memory space is not an integer")
    return int(number)


def _layout_of_map(map: AffineLayout | None) -> AffineLayout:
    if map is None:
        raise InvalidType("a null map in an AffineMapAttr")
    return map


_OPERATIONS: Mapping[str, Callable[..., object]] = {
    "default": lambda: None,
    "part": getattr,
    "memref": MemRefType.get,
    "tensor": RankedTensorType.get,
    "vector": VectorType.get,
    "unranked memref": UnrankedMemRefType.get,
    "unranked tensor": UnrankedTensorType.get,
    "clone": clone,
    "builder": Builder,
    "set": Builder.set,
    "build": Builder.build,
    # Release 13's list of maps. It is empty for the identity, and so fits any rank.
    "affine maps": lambda memref: None if memref.layout.is_identity else memref.layout,
    "layout of map": _layout_of_map,
    "layout of map or default": lambda map: map,
    "space as integer": _space_as_integer,
    "integer as space": str,
}


class Counterexample(NamedTuple):
    """Values of the variables, and the different results that two terms give for them."""

    inputs: dict[str, object]
    old: object
    new: object


@cache
def counterexample(old: Term, new: Term) -> Counterexample | None:
    """Inputs on which `old` is valid, and `new` is invalid or another type."""
    kinds = dict(pair for term in (old, new) for pair in _variables(term))
    for values in product(*(SAMPLES[kind] for kind in kinds.values())):
        inputs = dict(zip(kinds, values, strict=True))
        expected, actual = _outcome(old, inputs), _outcome(new, inputs)
        if not isinstance(expected, InvalidType) and expected != actual:
            return Counterexample(inputs, expected, actual)
    return None


def _variables(term: Term | str) -> Iterator[tuple[str, str]]:
    if isinstance(term, Term) and term.operation == "variable":
        yield str(term.operands[0]), str(term.operands[1])
    elif isinstance(term, Term):
        for operand in term.operands:
            yield from _variables(operand)


def _outcome(term: Term, inputs: Mapping[str, object]) -> object:
    try:
        return _evaluate(term, inputs)
    except InvalidType as invalid:
        return invalid


def _evaluate(term: Term | str, inputs: Mapping[Any, object]) -> object:
    if isinstance(term, str):
        return term
    if term.operation == "variable":
        return inputs[term.operands[0]]
    return _OPERATIONS[term.operation](*(_evaluate(operand, inputs) for operand in term.operands))
