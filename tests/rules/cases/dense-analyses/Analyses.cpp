#include "mlir/Analysis/DataFlow/DenseAnalysis.h"
using namespace mlir;

struct Seen : dataflow::AbstractDenseLattice {
  Seen(ProgramPoint point) : AbstractDenseLattice(point) {}
  void print(raw_ostream &) const override {}
};

struct Down : dataflow::DenseForwardDataFlowAnalysis<Seen> {
  bool same(Operation *op) { return getLattice(op) == getLattice(ProgramPoint(op->getBlock())); }
};

struct Up : dataflow::DenseBackwardDataFlowAnalysis<Seen> {
  bool same(Operation *op) { return getLattice(op) == getLattice(op->getBlock()); }
};

CallInterfaceCallable callee(CallOpInterface call, SymbolTableCollection &tables) {
  return call.resolveCallable(&tables) ? call.getCallableForCallee() : nullptr;
}
