"""The strides and the offset of a memref, whichever way its layout is written."""

import ast
from collections.abc import Iterable, Sequence
from math import prod

from codemods.model.layouts import Size, StridedLayout
from codemods.model.types import InvalidType, MemRefType


def product(sizes: Iterable[Size]) -> Size:
    """The product of sizes. It is dynamic if any factor is, even next to a zero."""
    factors = list(sizes)
    return None if None in factors else prod(factor or 0 for factor in factors)


def row_major_strides(shape: Sequence[Size]) -> tuple[Size, ...]:
    """The strides of the identity layout. As in MLIR, those outside a dimension of size 0 are dynamic."""
    return tuple(product(shape[index + 1 :]) or None for index in range(len(shape)))


def strides_and_offset(memref: MemRefType) -> StridedLayout:
    """A memref's layout as strides and an offset. Raises InvalidType if the layout is not strided."""
    layout = memref.layout
    if isinstance(layout, StridedLayout):
        return layout
    if layout.is_identity:
        return StridedLayout(row_major_strides(memref.shape))
    try:
        (result,) = layout.results
        terms = _linear_terms(ast.parse(result, mode="eval").body)
    except (SyntaxError, ValueError):
        raise InvalidType(f"{layout} is not strided") from None
    return StridedLayout(tuple(terms.get(f"d{index}", 0) for index in range(layout.rank)), terms.get("", 0))


def _linear_terms(node: ast.expr) -> dict[str, Size]:
    """The factor of each dimension, and under the empty name the constant. A symbol is dynamic."""
    match node:
        case ast.Constant(value=int(value)):
            return {"": value}
        case ast.Name(id=name):
            return {name: 1} if name.startswith("d") else {"": None}
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return _scaled(_linear_terms(operand), -1)
        case ast.BinOp(left=left, op=ast.Add() | ast.Sub() as sign, right=right):
            terms = _linear_terms(left)
            for name, factor in _scaled(_linear_terms(right), -1 if isinstance(sign, ast.Sub) else 1).items():
                other = terms.get(name, 0)
                terms[name] = None if factor is None or other is None else factor + other
            return terms
        case ast.BinOp(left=left, op=ast.Mult(), right=right):
            constant, terms = sorted((_linear_terms(left), _linear_terms(right)), key=lambda each: list(each) != [""])
            if list(constant) == [""]:
                return _scaled(terms, constant[""])
    raise ValueError


def _scaled(terms: dict[str, Size], factor: Size) -> dict[str, Size]:
    return {name: product((value, factor)) for name, value in terms.items()}
