#include "llvm/Config/llvm-config.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#if LLVM_VERSION_MAJOR < 20
#include "mlir/Transforms/OneToNTypeConversion.h"
#endif
using namespace mlir;
LogicalResult run(Operation *op, RewritePatternSet &&p) {
  GreedyRewriteConfig config;
#if LLVM_VERSION_MAJOR >= 21
  config.setUseTopDownTraversal(true);
#else
  config.useTopDownTraversal = true;
#endif
#if LLVM_VERSION_MAJOR >= 20
  return applyPatternsGreedily(op, std::move(p), config);
#else
  return applyPatternsAndFoldGreedily(op, std::move(p), config);
#endif
}
