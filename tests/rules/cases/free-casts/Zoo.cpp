#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/PatternMatch.h"

#include "ZooDialect.h.inc"
#define GET_OP_CLASSES
#include "Zoo.h.inc"
#define GET_OP_CLASSES
#include "Zoo.cpp.inc"

template <typename... T> void use(T...);

bool outsideAnyNamespace(mlir::Value v) { return v.isa<mlir::OpResult>(); }

namespace mlir::zoo {
bool insideMlir(Value v) { return v.isa<OpResult>(); }
} // namespace mlir::zoo

using namespace mlir;

#define ELEMENT_OF(t)                                                          \
  (t).cast<ShapedType>().getElementType()

void misreadByTheParser(Type t, int n, bool done) {
  for (int i = 0; i < t.cast<ShapedType>().getRank(); ++i)
    if (done || (i < n && t.cast<ShapedType>().getRank() >= n))
      use(ELEMENT_OF(t), n > (t).cast<ShapedType>().getRank());
  if (done) (t).cast<ShapedType>().dump();
  use((bool)t.dyn_cast<IntegerType>(), !t.template isa<IntegerType, FloatType>());
  use(done ? true :t.isa< IndexType >());
  use(
#ifdef ZOO_VECTORS
      t.isa<VectorType>() ||
#endif
      t.isa<IntegerType>());
}

Type receivers(Operation *op, ArrayAttr all, FailureOr<Type> maybe, Value *p, AffineExpr e, bool c) {
  use(all[0].cast<TypeAttr>().getValue().dyn_cast_or_null<ShapedType>());
  use(maybe->isa<IndexType>(), (c ? *maybe : p->getType()).isa<IndexType>());
  use(op->getLoc().isa<NameLoc>(), op->getLoc()->isa<FusedLoc>(), e.isa<AffineDimExpr>());
  use([&] { return p->getType(); }().isa<IndexType>());
  auto shaped = p->getType() // checked by the verifier
                    .cast<ShapedType>();
  return(*p).getType().cast<ShapedType>();
}

template <typename OpT, typename T> bool dependent(OpT op, T unknown) {
  use(unknown.template dyn_cast<Attribute>()); // want: not known
  use(unknown.template cast<T>()); // want: not known
  return op.getType().template isa<IntegerType>();
}

void shadowed(Type t) {
  auto cast = t.cast<ShapedType>();
  use(t.cast<TensorType>(), t.isa<TensorType>());
}

struct CageType : Type {
  Type getContent() const;
  bool isIndex() const { return isa<IndexType>() || this->isa<NoneType>() || Type::isa<TupleType>(); }
  bool holdsInteger() const;
};
bool CageType::holdsInteger() const { return getContent().isa<IntegerType>(); }

void unions(OpFoldResult folded) {
  use(folded.is<Value>(), folded.get<Attribute>().cast<IntegerAttr>());
  use(folded.dyn_cast<Attribute>());
}

// None of these changes.
struct Ticket {
  template <typename T> T cast() const;
  template <typename T> T get() const;
  int twice() const { return cast<int>() * 2; }
};
void lookAlikes(Ticket ticket, ArrayRef<PDLValue> values) {
  use(ticket.cast<IntegerType>(), ticket.get<Value>(), values[0].cast<Value>());
  use("t.cast<ShapedType>()", R"(t.isa<IndexType>())"); // t.cast<ShapedType>()
}
