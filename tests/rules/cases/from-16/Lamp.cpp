#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/FunctionInterfaces.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace mlir {
struct LogicalResult;
}

#include "LampDialect.h.inc"
#define GET_OP_CLASSES
#include "Lamp.h.inc"
#define GET_OP_CLASSES
#include "Lamp.cpp.inc"

using namespace mlir;

void lamp::LampDialect::initialize() { addOperations<SceneOp, EndOp, DimOp, MoodOp, PlayOp>(); }

void lamp::DimOp::getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  effects.emplace_back(MemoryEffects::Read::get(), getLevel());
  effects.emplace_back(MemoryEffects::Allocate::get(), getDimmed());
}

ShapedType shapeOf(Value value) { return value.getType(); }

int64_t rankOf(ElementsAttr levels) { return levels.getType().getRank(); }

LogicalResult tidy(Operation *op, const FrozenRewritePatternSet &patterns) {
  return applyPatternsAndFoldGreedily(op->getRegions(), patterns);
}

Operation *shell(Operation *op) {
  return Operation::create(op->getLoc(), op->getName(), op->getResultTypes(), op->getOperands(),
                           op->getAttrDictionary(), op->getSuccessors());
}

void repeat(OpBuilder &b, Location loc, Value n) {
  b.create<scf::ForOp>(loc, n, n, n, std::nullopt, [](OpBuilder &, Location, Value, ValueRange) {});
}

SmallVector<Value> parts(DestinationStyleOpInterface op) {
  SmallVector<Value> all = op.getDpsInputOperands();
  SmallVector<Value> inits = op.getDpsInitOperands();
  for (OpOperand *input : op.getDpsInputOperands())
    all.push_back(input->get());
  for (OpOperand *init : op.getDpsInitOperands())
    all.push_back(init->get());
  all.push_back(op.getDpsInitOperands()[inits.size() - 1]->get());
  return all;
}

Region *lamp::MoodOp::getCallableRegion() { return &getBody(); }
ArrayRef<Type> lamp::MoodOp::getCallableResults() { return getResultTypes(); }

CallInterfaceCallable lamp::PlayOp::getCallableForCallee() { return getMoodAttr(); }
Operation::operand_range lamp::PlayOp::getArgOperands() { return getLevels(); }

void retype(lamp::PlayOp play, Type type) { play.getResult().setType(type); }
