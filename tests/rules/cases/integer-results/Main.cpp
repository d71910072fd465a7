#include "mlir/Support/LLVM.h"
#include "mlir/Support/MathExtras.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>
#include <cstdio>
using namespace mlir;

int64_t padded(int rows, int columns) { return ceilDiv(rows, 16) * ceilDiv(columns, 16) * 1024; }
int64_t words(unsigned bits, int by) { return mlir::ceilDiv(bits, 64) + floorDiv(bits, by) + mod(by, 5u); }
int64_t wide(int64_t size) { return ceilDiv(size, 2) + floorDiv(size, 2ul); }

int64_t bits(uint64_t x) {
  unsigned ones = llvm::countPopulation(x);
  int64_t wrapped = llvm::countTrailingOnes(x) - 1;
  return ones + wrapped + llvm::countLeadingOnes(x) + std::min(llvm::countTrailingZeros(x), 4u) +
         llvm::countLeadingZeros(x, llvm::ZB_Undefined);
}

int main() { printf("%ld %ld %ld %ld\n", padded(32768, 32768), words(3000000000u, -7), wide(-9), bits(96)); }
