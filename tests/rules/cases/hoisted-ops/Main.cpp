#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/LoopInvariantCodeMotionUtils.h"
#include "OpsDialect.h.inc"
#define GET_OP_CLASSES
#include "Ops.h.inc"
#include "OpsDialect.cpp.inc"
#define GET_OP_CLASSES
#include "Ops.cpp.inc"

void toy::Toy::initialize() { addOperations<ZeroOp, PrintOp, ScopeOp, LazyOp>(); }

int main() {
  mlir::MLIRContext context;
  context.loadDialect<toy::Toy, mlir::scf::SCFDialect>();
  auto module = mlir::parseSourceString<mlir::ModuleOp>(R"(
    %n = arith.constant 4 : index
    scf.for %i = %n to %n step %n {
      %0 = "toy.zero"() : () -> i32
      "toy.scope"() ({ %1 = "toy.zero"() : () -> i32 }) : () -> ()
      "toy.scope"() ({ "toy.print"() : () -> () }) : () -> ()
      "toy.lazy"() ({ %1 = "toy.zero"() : () -> i32 }) : () -> ()
    })", &context);
  module->walk([](mlir::LoopLikeOpInterface loop) { llvm::outs() << mlir::moveLoopInvariantCode(loop) << " hoisted\n"; });
}
