#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Dialect/Mesh/IR/MeshDialect.h"
#include "mlir/Dialect/Mesh/IR/MeshOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/CopyOpInterface.h"
#include "mlir/Tools/lsp-server-support/Protocol.h"

using namespace mlir;

static void printExpandedOps(MLIRContext *context) {
  RewritePatternSet patterns(context);
  populateExpandAcoshPattern(patterns);
  populateExpandAsinhPattern(patterns);
  populateExpandAtanhPattern(patterns);
  populateExpandCeilFPattern(patterns);
  populateExpandCoshPattern(patterns);
  populateExpandCtlzPattern(patterns);
  populateExpandExp2FPattern(patterns);
  populateExpandFPowIPattern(patterns);
  populateExpandFmaFPattern(patterns);
  populateExpandPowFPattern(patterns);
  populateExpandRoundEvenPattern(patterns);
  populateExpandRoundFPattern(patterns);
  populateExpandRsqrtPattern(patterns);
  populateExpandSinhPattern(patterns);
  populateExpandTanPattern(patterns);
  populateExpandTanhPattern(patterns);
  for (auto &pattern : patterns.getNativePatterns())
    llvm::outs() << *pattern->getRootKind() << "\n";
}

int main() {
  MLIRContext context;
  context.loadDialect<math::MathDialect, mesh::MeshDialect, vector::VectorDialect>();
  printExpandedOps(&context);

  OpBuilder builder(&context);
  Location loc = builder.getUnknownLoc();
  Block block;
  Value whole = block.addArgument(VectorType::get({4}, builder.getF32Type()), loc);
  builder.setInsertionPointToStart(&block);
  auto extract = vector::ExtractOp::create(builder, loc, whole, ArrayRef<int64_t>{1});
  llvm::outs() << (extract.getVector() == whole) << vector::ExtractOp::Adaptor(extract).getVector().getType() << "\n";

  auto index = mesh::ProcessLinearIndexOp::create(builder, loc, builder.getIndexType(), "all");
  llvm::outs() << index.getMesh() << mesh::stringifyReductionKind(mesh::ReductionKind::Max) << "\n";

  lsp::Range range(lsp::Position(1, 2), lsp::Position(3, 4));
  llvm::outs() << range.contains(lsp::Position(2, 0)) << "\n";
}
