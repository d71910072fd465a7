#include "mlir/IR/BuiltinTypes.h"
using namespace mlir;

Type maskFor(Type type, Type i1) {
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    return RankedTensorType::get(tensor.getShape(), i1);
  if (isa<UnrankedTensorType>(type))
    return UnrankedTensorType::get(i1);
  if (auto vector = dyn_cast<VectorType>(type))
    return VectorType::get(vector.getShape(), i1);
  return i1;
}

Type flat(RankedTensorType t) { return RankedTensorType::get({8}, t.getElementType()); } // want: fits the new shape
