#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/LoopUtils.h"
#include "mlir/Dialect/Arithmetic/IR/Arithmetic.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/BlockAndValueMapping.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Support/MathExtras.h"
#include "mlir/Tools/mlir-translate/Translation.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlir {
class AffineIfOp;
class BlockAndValueMapping;
} // namespace mlir

using namespace mlir;
template <typename... T> void use(T...) {}

void names(AffineForOp loop, ::mlir::AffineApplyOp apply, AffineMap stays, BlockAndValueMapping &map, int64_t n) {
  use(loopUnrollFull(loop), loop.getStep(), &loop.getLoopBody(), ShapedType::kDynamicSize, ceilDiv(n, 2));
  use(llvm::makeArrayRef(&n, 0), makeArrayRef(SmallVector<int>()), llvm::countPopulation(7u), APInt::getNullValue(8).isNullValue());
  SmallVector<int64_t> sizes;
  ArrayRef<int64_t> copy(llvm::makeArrayRef(sizes));
  for (auto &each : llvm::enumerate(copy))
    llvm::erase_value(sizes, each.value());
}

void calls(PatternRewriter &rewriter, Operation *op, MemRefType *type, Attribute attr, Type plain, StringRef name) {
  SmallVector<int64_t> strides;
  int64_t offset;
  use(getStridesAndOffset(*type, strides, offset), isStrided(*type), FloatType::getF32(op->getContext()));
  use(attr.getType().cast<IntegerType>(), DenseElementsAttr::get(plain, attr));
  use(name.equals("a") + 1, !name.equals(offset ? "b" : "c"), name.startswith("d"), op->getAttr("operand_segment_sizes"));
  use(llvm::StringSwitch<int>(name).Cases("e", "f", 1).Default(0));
  bool all;
  rewriter.replaceOpWithIf(op, op->getOperands(), &all, [](OpOperand &) { return true; });
  PassManager manager(op->getContext(), PassManager::Nesting::Implicit);
}

void builders(PatternRewriter &rewriter, Operation *op, Location loc, Attribute attr, Type type, Value flag) {
  auto constant = rewriter.create<arith::ConstantOp>(loc, attr, type);
  rewriter.create<arith::ConstantIntOp>(loc, 1, type);
  rewriter.create<arith::ConstantIntOp>(loc, 1, 32);
  auto yield = [&](OpBuilder &b, Location loc) { b.create<scf::YieldOp>(loc); };
  rewriter.create<scf::IfOp>(loc, TypeRange(), flag, yield);
  rewriter.replaceOp(op, {constant});
}

struct Inliner : DialectInlinerInterface {
  void handleTerminator(Operation *op, ArrayRef<Value> replaced) const override;
};

struct Watcher : RewriterBase {
  void startRootUpdate(Operation *op) override { RewriterBase::startRootUpdate(op); }
};

static LogicalResult emit(Operation *, raw_ostream &);
static TranslateFromMLIRRegistration registration("emit", [](auto op, raw_ostream &os) { return emit(op, os); });

// The project's own are never renamed.
namespace own {
struct AffineLoadOp {};
bool isStrided(int);
struct Text { bool equals(const char *); int getLoopBody(); };
void lookAlikes(AffineLoadOp op, Text text) { use(isStrided(1), text.equals("a"), text.getLoopBody()); }
} // namespace own
