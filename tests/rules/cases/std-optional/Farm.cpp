#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/None.h"
#include "llvm/ADT/Optional.h"

#include "FarmDialect.h.inc"
#define GET_OP_CLASSES
#include "Farm.h.inc"

using namespace mlir;
using namespace farm;
using llvm::None;
using llvm::Optional;

template <typename... T> void use(T...) {}
void plant(ArrayRef<int> rows = None, Optional<int> depth = None);
FailureOr<IntegerAttr> harvest();

mlir::Optional<int> methods(SowOp op, Optional<IntegerAttr> attr, OpAsmParser &parser, Type type) {
  auto depth = op.getDepth();
  use(depth.hasValue(), depth.getValue(), op.getDepth().getValueOr(1));
  use(attr.getValue().getValue(), attr->getValue());
  use(harvest().hasValue(), !harvest().hasValue(), harvest().getValue());
  use(parser.parseOptionalType(type).hasValue());
  use([]() -> Optional<Type> { return llvm::None; });
  return None;
}

ValueRange emptyRanges(PatternRewriter &rewriter, Operation *op) {
  plant(None, None);
  ArrayRef<Type> types = llvm::None;
  use(rewriter.getFunctionType(None, types));
  rewriter.create<RestOp>(op->getLoc(), None);
  rewriter.replaceOp(op, None);
  return None;
}

template <typename T> int unknown(T box) {
  return box.getValue(); // want: if it is an optional
}

namespace soil {
enum Kind { None, Clay };
enum class Water { None };
template <typename T> struct Optional { T getValue(); };
int lookAlikes(Optional<int> own, NoneType type) { return Water::None == Water() ? None : own.getValue(); }
} // namespace soil
