#include "mlir/IR/Attributes.h"
#include "mlir/Transforms/Passes.h"
using namespace mlir;

Attribute attributes(NamedAttribute &named, Attribute other) {
  named.second = other; // want: needs a setter
  std::swap(named.second, other); // want: needs a setter
  Attribute &place = named.second; // want: needs a setter
  const Attribute &seen = named.second;
  return named.second == other ? seen : named.second;
}

void passes() {
  createPromoteBuffersToStackPass(512, 64, 2);
  createPromoteBuffersToStackPass(512, 32); // want: takes no index width
}
