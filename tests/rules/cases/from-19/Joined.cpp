#include "mlir/IR/BuiltinOps.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;

namespace {
struct EraseUnused : OpRewritePattern<UnrealizedConversionCastOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult match(UnrealizedConversionCastOp op) const override { return success(op->use_empty()); }
  void rewrite(UnrealizedConversionCastOp op, PatternRewriter &rewriter) const final;
};

class Forward : public OpConversionPattern<UnrealizedConversionCastOp> {
public:
  using OpConversionPattern::OpConversionPattern;

private:
  LogicalResult match(UnrealizedConversionCastOp) const override { return success(); }
  void rewrite(UnrealizedConversionCastOp cast, OpAdaptor /*adaptor*/,
               ConversionPatternRewriter &r) const override {
    r.eraseOp(cast);
  }
};
} // namespace

void EraseUnused::rewrite(UnrealizedConversionCastOp op, PatternRewriter &rewriter) const { rewriter.eraseOp(op); }

void populate(RewritePatternSet &patterns, TypeConverter &converter) {
  patterns.add<EraseUnused, Forward>(patterns.getContext());
  auto first = [](OpBuilder &, Type, ValueRange inputs, Location) {
    if (inputs.empty())
      return std::optional<Value>();
    return std::optional<Value>(inputs[0]);
  };
  converter.addSourceMaterialization(first);
  converter.addTargetMaterialization(first);
}
