#pragma once

#include "Ledger/Passes.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir {
class AffineDialect;

namespace arith {
class ArithmeticDialect;
} // namespace arith

namespace ledger {
#define GEN_PASS_CLASSES
#include "Ledger/Passes.h.inc"
} // namespace ledger
} // namespace mlir
