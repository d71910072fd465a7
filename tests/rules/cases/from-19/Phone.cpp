#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/ADT/ScopeExit.h"

#include "PhoneDialect.h.inc"
#define GET_OP_CLASSES
#include "Phone.h.inc"
#define GET_OP_CLASSES
#include "Phone.cpp.inc"

using namespace mlir;

class ToneType : public Type::TypeBase<ToneType, Type, TypeStorage> {
public:
  static constexpr StringLiteral name = "phone.tone";
};

bool floats(Builder &b, Type *type) { return type->isFloat8E5M2() && b.getFloat8E4M3FNType(); }

Value moved(tensor::PackOp pack, bufferization::ToMemrefOp cast, vector::TransferReadOp read) {
  auto done = llvm::make_scope_exit([] {});
  return pack ? Value(cast.getMemref()) : Value(read.getSource());
}

int64_t greedy(GreedyRewriteConfig *config, Region &region) {
  config->scope = &region;
  config->strictMode = GreedyRewriteStrictness::ExistingOps;
  return config->maxIterations;
}
