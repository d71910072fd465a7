#include "Calc/Calc.h"

using namespace mlir;
using namespace calc;

#include "CalcDialect.cpp.inc"
#define GET_OP_CLASSES
#include "CalcOps.cpp.inc"

void CalcDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "CalcOps.cpp.inc"
      >();
}

Operation *CalcDialect::materializeConstant(OpBuilder &builder, Attribute value,
                                            Type type, Location loc) {
  return builder.create<ConstantOp>(loc, type, value.cast<IntegerAttr>());
}

static Attribute addAll(Type type, ArrayRef<Attribute> terms) {
  int64_t total = 0;
  for (Attribute term : terms) {
    if (!term)
      return {};
    total += term.cast<IntegerAttr>().getInt();
  }
  return IntegerAttr::get(type, total);
}

OpFoldResult ConstantOp::fold(ArrayRef<Attribute>) { return getValueAttr(); }

OpFoldResult SubOp::fold(ArrayRef<Attribute> operands) {
  auto lhs = operands[0].dyn_cast_or_null<IntegerAttr>();
  auto rhs = operands[1].dyn_cast_or_null<IntegerAttr>();
  if (!lhs || !rhs)
    return {};
  return IntegerAttr::get(getType(), lhs.getInt() - rhs.getInt());
}

OpFoldResult SumOp::fold(ArrayRef<Attribute> operands) {
  return addAll(getType(), operands);
}

LogicalResult SwapOp::fold(ArrayRef<Attribute> operands,
                           SmallVectorImpl<OpFoldResult> &results) {
  results.append({getSecond(), getFirst()});
  return success();
}

LogicalResult FlattenOp::verify() {
  auto source = getSource().getType().cast<MemRefType>();
  int64_t size = source.getNumElements();
  auto flat = MemRefType::get(size, source.getElementType(), AffineMap(),
                              source.getMemorySpace());
  if (getType() != flat)
    return emitOpError("must give ") << flat;
  return success();
}
