#include "Ledger/Ledger.h"
#include "Ledger/Passes.h"
#include "mlir/Dialect/Arithmetic/IR/Arithmetic.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"

int main(int argc, char **argv) {
  mlir::registerCanonicalizerPass();
  mlir::ledger::registerLedgerPasses();
  mlir::DialectRegistry registry;
  registry.insert<mlir::ledger::LedgerDialect, mlir::arith::ArithmeticDialect, mlir::func::FuncDialect>();
  return mlir::failed(mlir::MlirOptMain(argc, argv, "ledger-opt", registry, /*preloadDialectsInContext=*/false));
}
