#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"

using namespace mlir;

Type carriedOver(MemRefType t, ArrayRef<int64_t> sizes, AffineExpr expr) {
  Type type = MemRefType::get(sizes, t.getElementType());
  type = MemRefType::get(t.getShape(), t.getElementType());
  type = MemRefType::get(t.getShape(), t.getElementType(), AffineMap::get(1, 0, expr));
  type = MemRefType::get(sizes, t.getElementType(), AffineMap(), t.getMemorySpaceAsInt());
  // These two drop the space on purpose.
  type = MemRefType::get(sizes, t.getElementType(), AffineMap(), 0);
  return MemRefType::get(t.getShape(), t.getElementType(), t.getLayout());
}
