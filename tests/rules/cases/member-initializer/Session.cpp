// `mod` is the member, not the mlir::mod that went in 18 or 19.
#include "mlir/IR/BuiltinOps.h"
using namespace mlir;

namespace ledger {
struct Session {
  Session();
  int count;
  OwningOpRef<ModuleOp> mod;
};

Session::Session() : count(), mod() {}
} // namespace ledger
