#include "mlir/IR/BuiltinTypes.h"
using namespace mlir;

RankedTensorType element(RankedTensorType t, Type e) { return RankedTensorType::get(t.getShape(), e, t.getEncoding()); }

RankedTensorType both(RankedTensorType t, ArrayRef<int64_t> s, Type e) {
  return RankedTensorType::get(s, e, t.getEncoding());
}

int64_t shape(RankedTensorType t, SmallVector<int64_t> s) {
  return RankedTensorType::get(s, t.getElementType(), t.getEncoding()).getRank();
}

Type braced(RankedTensorType t) { return RankedTensorType::get({0}, t.getElementType(), t.getEncoding()); }

Type constant(const RankedTensorType &t, Type e) { return RankedTensorType::get(t.getShape(), e, t.getEncoding()); }

Type copied(VectorType v, Type e) {
  return [=]() -> Type { return VectorType::get(v.getShape(), e, v.getScalableDims()); }();
}

VectorType lanes(VectorType v) { return VectorType::get({2, 4}, v.getElementType(), v.getScalableDims()); }

Type throughLocals(RankedTensorType t, Type e) {
  auto sizes = t.getShape();
  Attribute encoding = t.getEncoding();
  return RankedTensorType::get(sizes, /* kept */ e, encoding);
}

Type everyKind(Type type, Type e) {
  if (auto t = dyn_cast<RankedTensorType>(type))
    return RankedTensorType::get(t.getShape(), e, t.getEncoding());
  if (isa<UnrankedTensorType>(type)) {
    return UnrankedTensorType::get(e);
  } else if (auto m = dyn_cast<MemRefType>(type))
    return MemRefType::get(m.getShape(), e, m.getLayout(), m.getMemorySpace());
  return e;
}

Type oneKindLosesItsSpace(Type type, Type e) {
  if (isa<UnrankedTensorType>(type))
    return UnrankedTensorType::get(e);
  if (auto m = dyn_cast<MemRefType>(type))
    return MemRefType::get(m.getShape(), e, m.getLayout());
  return e;
}

Type otherElements(Type type, Type e, Type f) {
  if (isa<UnrankedTensorType>(type))
    return UnrankedTensorType::get(e);
  if (auto v = dyn_cast<VectorType>(type))
    return v.clone(f);
  return e;
}

Type drops(RankedTensorType t, VectorType v, ShapedType any, Type e) {
  t = RankedTensorType::get(t.getShape(), e);          // want: let --unsafe-fixes
  t = RankedTensorType::get({4}, t.getElementType());  // want: fits the new shape
  t = RankedTensorType::get(any.getShape(), e);        // want: may be a tensor
  return VectorType::get(v.getShape(), e);             // want: for v = vector<[4]xf32> this gives vector<4xi8>
}

RankedTensorType next();

Type stays(RankedTensorType t, RankedTensorType u, VectorType v, Type e, Attribute other) {
  t = RankedTensorType::get(t.getShape(), t.getElementType());
  t = RankedTensorType::get(t.getShape(), e, other);
  t = RankedTensorType::get(t.getShape(), e, u.getEncoding());
  t = RankedTensorType::get(v.getShape(), e);
  return RankedTensorType::get(next().getShape(), e, next().getEncoding()); // want: no equal `clone`
}
