#pragma once

#include "mlir/Pass/Pass.h"

namespace mlir {
namespace ledger {

std::unique_ptr<Pass> createLowerLedgerPass();
std::unique_ptr<Pass> createRoundAmountsPass();

#define GEN_PASS_REGISTRATION
#include "Ledger/Passes.h.inc"

} // namespace ledger
} // namespace mlir
