#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Transforms/DialectConversion.h"

#include "MillDialect.h.inc"
#define GET_OP_CLASSES
#include "Mill.h.inc"

using namespace mlir;
using namespace mill;

template <typename... T> void use(T...);

LogicalResult GrindOp::verify() {
  for (auto it : llvm::enumerate(value()))
    use(it.index(), it.value(), index(), this->flour());
  auto body = [] { return 0; };
  return success(body() == *mesh_size());
}

void forms(GrindOp op, SiftOp sift, IntegerAttr attr) {
  use(op.mesh_sizeAttr(), op.mesh_sizeAttrName(), GrindOp::indexAttrName(op->getName()), sift.sieve_0());
  op.mesh_sizeAttr(attr);
  op.removeMesh_sizeAttr();
  op.valueMutable().clear();
  use(op.mesh_size().value());
}

void receivers(Operation *any, OpBuilder &b, SmallVector<GrindOp> all) {
  if (auto op = dyn_cast<GrindOp>(any))
    use(op.raw_grain().getDefiningOp<memref::LoadOp>().memref());
  for (auto sift : all.front().body().getOps<SiftOp>())
    use(sift.raw_grain());
  any->walk([](GrindOp op) { use(op.flour()); });
  use(b.create<memref::DimOp>(any->getLoc(), all[0].flour(), 0).source());
}

template <typename OpT> struct Lower : OpConversionPattern<OpT> {
  LogicalResult matchAndRewrite(OpT op, typename OpT::Adaptor adaptor, ConversionPatternRewriter &) const override {
    return success(op.raw_grain() == adaptor.raw_grain());
  }
};
Lower<GrindOp> *lowerGrind;
Lower<SiftOp> *lowerSift;

struct Sack {
  int flour();
};
template <typename T> void others(Sack sack, T unknown) {
  use(sack.flour());
  use(unknown.flour()); // want: not known
}
