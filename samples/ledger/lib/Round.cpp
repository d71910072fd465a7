#include "Ledger/Ledger.h"
#include "PassDetail.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;
using namespace mlir::ledger;

namespace {
struct RoundDown : OpRewritePattern<AmountOp> {
  RoundDown(MLIRContext *context, int64_t unit) : OpRewritePattern(context), unit(unit) {}

  LogicalResult matchAndRewrite(AmountOp op, PatternRewriter &rewriter) const override {
    int64_t rest = op.in_cents() % unit;
    if (!rest)
      return failure();
    rewriter.updateRootInPlace(op, [&] { op.in_centsAttr(rewriter.getI64IntegerAttr(op.in_cents() - rest)); });
    return success();
  }

  int64_t unit;
};

struct RoundAmounts : RoundAmountsBase<RoundAmounts> {
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns.add<RoundDown>(&getContext(), unit);
    GreedyRewriteConfig config;
    config.useTopDownTraversal = true;
    config.enableRegionSimplification = false;
    if (failed(applyPatternsAndFoldGreedily(getOperation(), std::move(patterns), config)))
      signalPassFailure();
  }
};
} // namespace

std::unique_ptr<Pass> mlir::ledger::createRoundAmountsPass() { return std::make_unique<RoundAmounts>(); }
