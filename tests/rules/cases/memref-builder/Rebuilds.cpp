#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Builders.h"

using namespace mlir;
using Shape = ArrayRef<int64_t>;
void take(TypeRange);
MemRefType next();

Type onlyNeededSetters(MemRefType t, Shape shape, Type element, Attribute space, StridedLayoutAttr strided) {
  Type type = MemRefType::get(t.getShape(), element, t.getLayout(), t.getMemorySpace());
  type = MemRefType::get(t.getShape(), t.getElementType(), strided, t.getMemorySpace());
  type = MemRefType::get(t.getShape(), t.getElementType(), t.getLayout(), space);
  type = MemRefType::get(shape, t.getElementType(), t.getLayout(), Attribute());
  return MemRefType::get({2, 2}, t.getElementType(), AffineMap(),
                         /*memorySpace=*/t.getMemorySpace());
}

// Nothing else changes, so dropping the space is the point.
Type withoutSpace(MemRefType t) {
  return MemRefType::get(t.getShape(), t.getElementType(), t.getLayout());
}

void maps(MemRefType t, AffineMap maybeNull, Builder &b, unsigned space) {
  AffineMap identity = b.getMultiDimIdentityMap(2);
  auto made = MemRefType::get(t.getShape(), t.getElementType(), identity, t.getMemorySpace());
  auto given = MemRefType::get(t.getShape(), t.getElementType(), maybeNull, t.getMemorySpace());
  auto lowered = MemRefType::get(t.getShape(), t.getElementType(), t.getLayout().getAffineMap(), space);
}

FailureOr<MemRefType> contexts(MemRefType t, Shape s, OpBuilder &b, Location loc) {
  take({MemRefType::get(s, t.getElementType(), t.getLayout(), t.getMemorySpace())});
  b.create<memref::AllocOp>(loc, MemRefType::get(s, t.getElementType(), t.getLayout(), t.getMemorySpace()));
  auto &&bound = MemRefType::get(s, t.getElementType(), t.getLayout(), t.getMemorySpace());
  ShapedType shaped = MemRefType::get(s, t.getElementType(), t.getLayout(), t.getMemorySpace());
  MemRefType same(MemRefType::get(t.getShape(), t.getElementType(), t.getLayout(), t.getMemorySpace()));
  auto first = t, second = MemRefType::get(s, t.getElementType(), t.getLayout(), t.getMemorySpace());
  auto doubled = [&](MemRefType old) {
    SmallVector<int64_t> shape(old.getRank() + 1, 2);
    return MemRefType::get(shape, old.getElementType(), AffineMap(), old.getMemorySpace());
  };
  return ::mlir::MemRefType::get(s, t.getElementType(), t.getLayout(), t.getMemorySpace());
}

#define RETYPE(element) MemRefType::get(shape, element, layout, space)

Type sources(memref::AllocOp alloc, MemRefType *pointer, ShapedType shaped, Type e) {
  Type type = MemRefType::get(alloc.getType().getShape(), e, alloc.getType().getLayout(), alloc.getType().getMemorySpace());
  type = MemRefType::get(pointer->getShape(), e, pointer->getLayout(), pointer->getMemorySpace());
  type = MemRefType::get(shaped.getShape(), e, cast<MemRefType>(shaped).getLayout(), cast<MemRefType>(shaped).getMemorySpace());
  return MemRefType::get(next().getShape(), e, next().getLayout(), next().getMemorySpace()); // want: no equal builder
}

Type locals(MemRefType t, MemRefType other, Shape s) {
  Type element = t.getElementType();
  Attribute space = t.getMemorySpace();
  Type type = MemRefType::get(s, element, t.getLayout(), space);
  type = MemRefType::get(t.getShape(), element, AffineMap(), space);
  SmallVector<int64_t> copy(t.getShape());
  copy[0] = 1;
  type = MemRefType::get(copy, t.getElementType(), t.getLayout(), space);
  Type stale = other.getElementType();
  std::swap(other, t);
  return MemRefType::get(s, stale, other.getLayout(), other.getMemorySpace());
}

Type localsThatHold(MemRefType t, Shape s) {
  Type element = t.getElementType();
  auto space = t.getMemorySpace();
  Type type = MemRefType::get(s, element, t.getLayout(), space);
  type = MemRefType::get(t.getShape(), element, AffineMap(), space);
  return space ? type : Type();
}

template <typename T> Type left(MemRefType t, UnrankedMemRefType unranked, T unknown, TensorType tensor, Shape s) {
  Type type = MemRefType::get(s, t.getElementType()); // want: for t = memref<4xf32, 3> this gives memref<2x2xf32>
  type = MemRefType::get(s, t.getElementType(), AffineMap(), t.getMemorySpaceAsInt()); // want: memref<4xf32, 3 : i32>
  type = MemRefType::get(s, unranked.getElementType()); // want: memory space
  type = MemRefType::get(s, unknown.getElementType()); // want: type is not known
  type = MemRefType::get(tensor.getShape(), tensor.getElementType());
  type = MemRefType::get(s, type, AffineMap(), t.getMemorySpace());
  return UnrankedMemRefType::get(t.getElementType(), 0);
}
