#include "mlir/Dialect/Linalg/IR/LinalgOps.h"
using namespace mlir;

int64_t ranks(linalg::ReshapeOp op) { // want: was split
  Value source = op.view();
  return op.getViewType().getRank() - op.getResult().getType().cast<MemRefType>().getRank();
}

Type halfway(tensor::ExpandShapeOp op, memref::ViewOp other, Picture picture) {
  use(op.view(), picture.view(), op.getType().cast<ShapedType>(), cast<RankedTensorType>(op.getType()));
  return op.getType().cast<RankedTensorType>();
}

Value build(OpBuilder &b, Location loc, Type type, Value v, ArrayRef<ReassociationExprs> groups) {
  v = b.create<linalg::TensorReshapeOp>(loc, type, v, groups); // want: if the rank falls
  v = b.create<tosa::ReshapeOp>(loc, v, groups);
  return b.create<linalg::ReshapeOp>(loc, v, groups);
}
