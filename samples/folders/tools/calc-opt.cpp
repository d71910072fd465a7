#include "Calc/Calc.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"

int main(int argc, char **argv) {
  mlir::registerCanonicalizerPass();
  mlir::DialectRegistry registry;
  registry.insert<calc::CalcDialect, mlir::func::FuncDialect>();
  return mlir::failed(mlir::MlirOptMain(argc, argv, "calc-opt", registry));
}
