#include "mlir/IR/BuiltinTypes.h"
using namespace mlir;

RankedTensorType element(RankedTensorType t, Type e) { return RankedTensorType::get(t.getShape(), e, t.getEncoding()); }

Type shape(RankedTensorType t, SmallVector<int64_t> s) {
  return RankedTensorType::get(s, t.getElementType(), t.getEncoding());
}

Type everyKind(Type type, Type e) {
  if (auto t = type.dyn_cast<RankedTensorType>())
    return RankedTensorType::get(t.getShape(), e, t.getEncoding());
  if (auto v = type.dyn_cast<VectorType>())
    return VectorType::get(v.getShape(), e, v.getNumScalableDims());
  return e;
}
