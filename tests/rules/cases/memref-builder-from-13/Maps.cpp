#include "mlir/IR/AffineMap.h"
#include "mlir/IR/BuiltinTypes.h"

using namespace mlir;

Type listsOfMaps(MemRefType t, ArrayRef<int64_t> sizes, Type element, ArrayRef<int64_t> strides) {
  Type type = MemRefType::get(t.getShape(), element, t.getAffineMaps(), t.getMemorySpace());
  // An empty list fits any rank, and an identity layout only its own.
  type = MemRefType::get(sizes, t.getElementType(), t.getAffineMaps(), t.getMemorySpace());
  type = MemRefType::get(sizes, t.getElementType(), {}, 2);
  return MemRefType::get(sizes, t.getElementType(), {makeStridedLinearLayoutMap(strides, 0, t.getContext())}, t.getMemorySpace());
}

Type oldSetters(MemRefType t, AffineMap map, Attribute space) {
  Type type = MemRefType::Builder(t).setAffineMaps({}).setMemorySpace(3);
  type = MemRefType::Builder(t).setMemorySpace(space).setAffineMaps({map});
  return MemRefType::Builder(t).setMemorySpace(0);
}
