#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#define GET_OP_CLASSES
#include "Ops.h.inc"
using namespace mlir;

OperandRange shop::OnceOp::getEntrySuccessorOperands(RegionBranchPoint to) {
  assert(to == getBody() && to.getRegionOrNull() && !to.isParent());
  return getOperation()->getOperands();
}

void shop::OnceOp::getSuccessorRegions(RegionBranchPoint from, SmallVectorImpl<RegionSuccessor> &next) {
  if (from == getBody())
    next.push_back(getResults());
  else if (Region *region = from.getRegionOrNull())
    next.emplace_back(region);
  else
    next.emplace_back();
  RegionSuccessor nothing({});
}

Value lanes(OpBuilder &b, Location loc, Value x, VectorType type, RewritePatternSet &patterns) {
  populateExpandFmaFPattern(patterns);
  Value all = b.create<vector::SplatOp>(loc, x, type);
  auto zero = b.create<arith::ConstantIndexOp>(loc, 0);
  Value one = b.create<arith::ConstantIndexOp>(loc, 1);
  Value first = b.create<vector::ExtractElementOp>(loc, all, zero);
  return b.create<vector::InsertElementOp>(loc, first, all, one);
}
