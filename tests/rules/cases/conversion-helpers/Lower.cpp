#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/DialectConversion.h"
using namespace mlir;

static bool isKept(TypeConverter &types, Type type);
static Type lower(TypeConverter *types, Type type) { return isKept(*types, type) ? type : types->convertType(type); }
static bool isKept(TypeConverter &types, Type type) { return types.isLegal(type); }

struct Check : ConversionPattern {
  LogicalResult matchAndRewrite(Operation *op, ArrayRef<Value>, ConversionPatternRewriter &) const override {
    TypeConverter *types = getTypeConverter();
    return success(lower(types, op->getResult(0).getType()) != nullptr);
  }
};

bool leavesOps(Operation *op, ConversionTarget &config, const FrozenRewritePatternSet &patterns) {
  DenseSet<Operation *> left;
  return failed(applyPartialConversion(op, config, patterns, &left)) || !left.empty();
}

void nest(PassManager &pm, std::unique_ptr<Pass> pass) { pm.addNestedPass<func::FuncOp>(std::move(pass)); }
