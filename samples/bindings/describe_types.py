"""Sorts types and attributes by kind."""

from jaxlib.mlir.ir import Attribute, IntegerAttr, SymbolRefAttr
from toolkit import ir, session


def kind_of_type(type):
    if any(each.isinstance(type) for each in (ir.MemRefType, ir.UnrankedTensorType, ir.VectorType)):
        container = "memref" if ir.MemRefType.isinstance(type) else "value"
        return f"{container} of {kind_of_type(ir.ShapedType(type).element_type)}"
    if any(each.isinstance(type) for each in (ir.F16Type, ir.BF16Type)):
        return "half"
    if ir.IntegerType.get_signless(8).isinstance(type):
        return "integer"
    return "float" if ir.F64Type.isinstance(type) else "other"


def kind_of_attribute(attribute):
    if IntegerAttr.isinstance(attribute):
        return "integer"
    if SymbolRefAttr.isinstance(attribute):
        return "symbol"
    return "elements" if ir.DenseIntElementsAttr.isinstance(attribute) else "other"


with session():
    for text in ("i1", "i32", "index", "bf16", "f64", "vector<4xf16>", "memref<?xi8>", "tensor<*xf32>"):
        print(text, kind_of_type(ir.Type.parse(text)))
    for text in ("true", "3", "@a", "@a::@b", "dense<1> : tensor<2xi32>", '"text"'):
        print(text, kind_of_attribute(Attribute.parse(text)))
