// MLIR is an optional back end: the file must also build where it is not installed.
#include <string>
#ifndef DEMO_WITHOUT_MLIR
#include "mlir/InitAllDialects.h"
#endif

std::string version() { return "1"; }

#ifndef DEMO_WITHOUT_MLIR
void load(mlir::DialectRegistry &registry) { registry.insert<mlir::ub::UBDialect>(); }
#elif defined(MLIR_DIALECT_UB_IR_OPS_H)
#error an MLIR header was included in the build without MLIR
#endif
