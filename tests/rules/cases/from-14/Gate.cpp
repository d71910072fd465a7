#include "mlir/Dialect/Arithmetic/IR/Arithmetic.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"

#include "GateDialect.h.inc"
#define GET_OP_CLASSES
#include "Gate.h.inc"

using namespace mlir;

static LogicalResult verify(gate::OpenOp op) { return success(op->getParentOp()); }

#define GET_OP_CLASSES
#include "Gate.cpp.inc"

Value asIndex(OpBuilder &b, Location loc, Value number) {
  return b.create<arith::IndexCastOp>(loc, number, b.getIndexType());
}

void sum(OpBuilder &b, Location loc, ValueRange inputs, ValueRange outputs, ArrayRef<AffineMap> maps) {
  SmallVector<StringRef, 2> loops{getParallelIteratorTypeName()};
  loops.push_back(getReductionIteratorTypeName());
  b.create<linalg::GenericOp>(loc, inputs, outputs, maps, loops);
}
