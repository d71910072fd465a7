#include "mlir/IR/OpDefinition.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#define GET_OP_CLASSES
#include "Ops.h.inc"
using namespace mlir;

void shop::OnceOp::getSuccessorRegions(std::optional<unsigned> index, ArrayRef<Attribute> operands,
                                       SmallVectorImpl<RegionSuccessor> &next) {
  if (!index) {
    next.push_back(RegionSuccessor(&getBody()));
  } else if (*index == 0) {
    next.emplace_back(getResults());
    next.push_back(RegionSuccessor(getResults()));
  } else {
    next.push_back(RegionSuccessor());
  }
}
