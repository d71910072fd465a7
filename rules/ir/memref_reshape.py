"""Expand `memref.reshape` into loads, stride products and a `memref.reinterpret_cast`.

Only a reshape whose shape has a static length can be expanded; the others stay. A size or a stride is literal wherever
the result type is static, which the verifier requires from 20.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from codemods import Change, Edit, Example, Fix, Results, Rule, error, ir, warning
from codemods.ir import Op, Piece

from ._types import memref, shaped

if TYPE_CHECKING:
    from codemods.model import Reinterpretation

rule = Rule(
    "memref-reshape",
    __doc__,
    available=14,
    example=Example(
        """
        %r = memref.reshape %m(%shape) : (memref<*xi8>, memref<1xindex>) -> memref<?xi8>
        """,
        """
        %c0 = arith.constant 0 : index
        %size0 = memref.load %shape[%c0] : memref<1xindex>
        %r = memref.reinterpret_cast %m to offset: [0], sizes: [%size0], strides: [1] : memref<*xi8> to memref<?xi8>
        """,
        path="example.mlir",
    ),
)

EMPTY_MEMREF_STRIDES = Change(
    "empty-memref-strides", 16, advice="before 16 the verifier miscounts the strides of an empty memref: leave this"
)

UNREAD = "this reshape could not be read: write it in its custom form, with its types"
IN_CHECK = "a reshape with a shape of static length becomes a `memref.reinterpret_cast`: check for that"
UNRANKED = "this reshape's result is unranked: give it a ranked type and a `memref.cast`, and run again"


@rule.on(ir.Ops("memref.reshape", "memref_reshape"))
def expand(op: Op) -> Results:
    from codemods import model

    parts = op.read("% ( % ) {}? : ( T , T ) -> T")
    shape_type = memref(parts[9]) if parts else None
    if shape_type and shape_type.shape == (None,):
        return
    if op.view.is_check or not parts or not shape_type:
        yield warning(op.name.start, IN_CHECK if op.view.is_check else UNREAD)
        return
    source, _, shape, _, attributes, _, _, written_source, _, written_shape, _, _, written_result = parts
    source_type, result_type = shaped(written_source), memref(written_result)
    if not result_type or not isinstance(source_type, model.MemRefType | model.UnrankedMemRefType):
        yield warning(op.name.start, UNREAD if result_type else UNRANKED)
        return
    try:
        cast = model.expand_reshape(source_type, shape_type, result_type)
        model.verify_reinterpret_cast(source_type, cast, result_type, op.project.target)
    except model.InvalidType as invalid:
        yield error(op.name.start, "this reshape is not valid: correct its types", str(invalid))
        return
    if 0 in result_type.shape and not op.project.has(EMPTY_MEMREF_STRIDES):
        yield EMPTY_MEMREF_STRIDES.report(op.name.start, severity="warning")
        return
    values = _Values(op, shape, written_shape, shape_type.element)
    sizes, strides = values.operands(cast)
    operands = f" to offset: [0], sizes: [{', '.join(sizes)}], strides: [{', '.join(strides)}]"
    if attributes:
        operands += f" {attributes.text}"
    yield op.view.fix(
        op.insert_before(values.ops),
        op.name.becomes("memref.reinterpret_cast"),
        Edit(source.end, written_result.start, f"{operands} : {written_source.text} to "),
    )


@rule.on(ir.Ops("memref_reinterpret_cast"))
def respell(op: Op) -> Results:
    yield Fix(op.name.becomes("memref.reinterpret_cast"))


class _Values:
    """The ops that compute the dynamic sizes and strides."""

    def __init__(self, op: Op, shape: Piece, shape_type: Piece, element: str) -> None:
        self._view, self._shape, self._shape_type, self._element = op.view, shape.text, shape_type.text, element
        self._constants: dict[str, str] = {}
        self.ops: list[str] = []

    def operands(self, cast: Reinterpretation) -> tuple[list[str], list[str]]:
        sizes = [self._load(index) if size is None else str(size) for index, size in enumerate(cast.sizes)]
        strides = [str(stride) for stride in cast.strides]
        for index in reversed(range(len(strides))):
            if cast.strides[index] is None:
                strides[index] = self._product(f"stride{index}", sizes[index + 1], strides[index + 1])
        return sizes, strides

    def _load(self, index: int) -> str:
        load = f"memref.load {self._shape}[{self._value(str(index))}] : {self._shape_type}"
        if self._element == "index":
            return self._define(f"size{index}", load)
        return self._define(f"size{index}", f"arith.index_cast {self._define('size', load)} : {self._element} to index")

    def _product(self, wish: str, left: str, right: str) -> str:
        if "1" in (left, right):
            return self._value(right if left == "1" else left)
        return self._define(wish, f"arith.muli {self._value(left)}, {self._value(right)} : index")

    def _value(self, operand: str) -> str:
        if operand.isdecimal() and operand not in self._constants:
            self._constants[operand] = self._define(f"c{operand}", f"arith.constant {operand} : index")
        return self._constants.get(operand, operand)

    def _define(self, wish: str, text: str) -> str:
        name = self._view.fresh_value(wish)
        self.ops.append(f"{name} = {text}")
        return name
