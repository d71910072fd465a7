#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/LoopUtils.h"
#include "mlir/Dialect/SCF/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/CodeGen.h"
using namespace mlir;

void run(int argc, char **argv, DialectRegistry &registry, bool preload) {
  MlirOptMain(argc, argv, "x", registry, /*preloadDialectsInContext=*/false);
  MlirOptMain(argc, argv, "x", registry, /*preloadDialectsInContext=*/true); // want: no longer preloads
  MlirOptMain(argc, argv, "x", registry, preload); // want: no longer preloads
}

void loops(OpBuilder &b, Location loc, AffineMap map, SmallVector<Value> values, scf::ForOp loop) {
  makeComposedAffineApply(b, loc, map, values); // want: it takes `OpFoldResult`s
  promoteIfSingleIteration(loop); // want: call its member
}

bool optimizes(unsigned level) { return level > llvm::CodeGenOpt::None; } // want: no longer converts
