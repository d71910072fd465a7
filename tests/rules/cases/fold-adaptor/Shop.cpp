#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/FoldInterfaces.h"

#include "ShopDialect.h.inc"
#define GET_OP_CLASSES
#include "Shop.h.inc"
#define GET_OP_CLASSES
#include "Shop.cpp.inc"

using namespace mlir;
using namespace shop;

template <typename OpT> static Attribute last(OpT op, ArrayRef<Attribute> known) { return known.back(); }
static void skipOne(ArrayRef<Attribute> &known) { known = known.drop_front(); }

OpFoldResult PriceOp::fold(ArrayRef<Attribute> known) {
  assert(known.size() == 2 && "known[0] and known[1]");
  if (!known[0] || getItem() == getUnitCount())
    return last<PriceOp>(*this, known);
  for (Attribute each : known)
    if (each == known[/*count*/ 1])
      return each;
  return known[known.size() - 1];
}

OpFoldResult shop::BasketOp::fold(const llvm::ArrayRef<mlir::Attribute> known) {
  return known[0] ? known[1] : known[2];
}

OpFoldResult CouponOp::fold(ArrayRef<Attribute> known) { return known[1]; }
OpFoldResult NamelessOp::fold(ArrayRef<Attribute> known) { return known[1]; }
OpFoldResult QuietOp::fold(ArrayRef<Attribute> /*known*/) { return {}; }
auto MuteOp::fold(ArrayRef<Attribute>) -> OpFoldResult { return {}; }

LogicalResult
RefundOp::fold(
    ArrayRef<Attribute> cstOperands, SmallVectorImpl<OpFoldResult> &results) {
  return failure();
}

OpFoldResult SwapOp::fold(ArrayRef<Attribute> known) { // Changed by a helper.
  skipOne(known);
  return known[0];
}

OpFoldResult CopyOp::fold(ArrayRef<Attribute> known) {
  return [=] { return known[0]; }();
}

OpFoldResult ClashOp::fold(ArrayRef<Attribute> known) {
  struct { Attribute known; } adaptor{known[0]};
  {
    SmallVector<Attribute> known = {adaptor.known};
    adaptor.known = known[0];
  }
  return adaptor.known;
}

#define FIRST_KNOWN known[0]
#define RETURN_FIRST return FIRST_KNOWN
OpFoldResult HiddenOp::fold(ArrayRef<Attribute> known) {
  RETURN_FIRST;
}

OpFoldResult ViewOp::fold(ArrayRef<Attribute> known) {
  ArrayRef<Attribute> one = known[0];
  const Attribute *first = &known[0];
  return one.empty() ? Attribute() : *first;
}

#define SURCHARGE(Kind)                                                        \
  OpFoldResult Kind##Op::fold(ArrayRef<Attribute> known) {                     \
    return known[0];                                                           \
  }
SURCHARGE(Tax)
SURCHARGE(Tip)

#define FOLD_TO(Op, result)                                                    \
  OpFoldResult Op::fold(ArrayRef<Attribute> known) {                           \
    return result;                                                             \
  }
FOLD_TO(FeeOp, known.front())
FOLD_TO(TagOp, Attribute())

OpFoldResult AskOp::fold(ArrayRef<Attribute> known) {
  SmallVector<OpFoldResult> results;
  auto tax = getItem().getDefiningOp<TaxOp>();
  if (succeeded(tax->fold(known, results)))
    return results[0];
  return getItem().getDefiningOp<RawOp>().fold(known);
}

// None of these changes.
OpFoldResult RawOp::fold(ArrayRef<Attribute> known) { return known[0]; }

class LLVM_EXTERNAL_VISIBILITY ByHandOp : public Op<ByHandOp, OpTrait::OneResult> {
public:
  OpFoldResult fold(ArrayRef<Attribute> known);
};
OpFoldResult ByHandOp::fold(ArrayRef<Attribute> known) { return known[0]; }

struct ShopFolds : DialectFoldInterface {
  LogicalResult fold(Operation *, ArrayRef<Attribute>, SmallVectorImpl<OpFoldResult> &) const final;
};

template <typename T> struct Discounted : OpTrait::TraitBase<T, Discounted> {
  static OpFoldResult foldTrait(Operation *op, ArrayRef<Attribute> known) { return known[0]; }
};

namespace helpers {
Attribute fold(ArrayRef<Attribute> known);
}
Attribute helpers::fold(ArrayRef<Attribute> known) { return known[0]; }
