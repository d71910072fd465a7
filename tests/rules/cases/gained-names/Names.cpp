#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
namespace shop {
struct ExpOp {
  int base;
};
} // namespace shop
using namespace mlir;
using namespace mlir::arith;
using namespace mlir::linalg;
using namespace shop;

Value condition(SelectOp op) { return op.getCondition(); }
int base(ExpOp op) { return op.base; }
template <class SelectOp> int size(SelectOp) { return sizeof(SelectOp); }

namespace shop {
int own(ExpOp op) { return op.base; }
} // namespace shop

namespace mlir {
int64_t number(ConstantIndexOp op) { return op.getValue().cast<IntegerAttr>().getInt(); }
} // namespace mlir
