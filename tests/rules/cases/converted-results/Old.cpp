#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Builders.h"
using namespace mlir;

Type floats(Builder &b, MLIRContext *context, bool isWide) {
  auto chosen = FloatType::getF16(context);
  chosen = FloatType::getBF16(context);
  Type element = isWide ? FloatType::getF64(context) : FloatType::getF32(context);
  if (FloatType::getF80(context).getWidth() > 64)
    return VectorType::get({2}, FloatType::getF32(context));
  return b.getFloat8E5M2Type();
}

unsigned carried(scf::ForOp loop) { return std::min(loop.getNumIterOperands(), 2u); }

bool passed(Builder &b, Type type) {
  auto single = FloatType::getF32(b.getContext());
  return type == FloatType::getF16(b.getContext()) || single != type || b.getFloatAttr(single, 0);
}
