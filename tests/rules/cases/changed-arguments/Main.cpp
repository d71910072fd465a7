// The ops must print the same before and after.
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Verifier.h"
using namespace mlir;

int main() {
  MLIRContext context;
  context.loadDialect<func::FuncDialect, LLVM::LLVMDialect, memref::MemRefDialect, vector::VectorDialect>();
  OpBuilder b(&context);
  Location loc = b.getUnknownLoc();
  Type f32 = b.getF32Type(), pointerType = LLVM::LLVMPointerType::get(&context);
  SmallVector<Type> inputs = {pointerType, VectorType::get({4}, f32), MemRefType::get(std::nullopt, f32), b.getI64Type()};
  auto function = func::FuncOp::create(loc, "f", b.getFunctionType(inputs, {}));
  b.setInsertionPointToStart(function.addEntryBlock());
  Value pointer = function.getArgument(0), lanes = function.getArgument(1), cell = function.getArgument(2);
  ValueRange offsets = function.getArguments().take_back();
  ArrayAttr order = b.getI64ArrayAttr({3, 0});

  Value loaded = b.create<memref::LoadOp>(loc, cell, ValueRange(), b.getBoolAttr(true));
  b.create<LLVM::LoadOp>(loc, f32, pointer, 4, true, false, true, LLVM::AtomicOrdering::acquire, "agent");
  b.create<LLVM::StoreOp>(loc, loaded, pointer, 4, false, true, LLVM::AtomicOrdering::release);
  b.create<vector::ShuffleOp>(loc, lanes, lanes, order);
  b.create<vector::ShuffleOp>(loc, lanes, lanes, b.getI64ArrayAttr({1, 5}));
  for (bool inbounds : {false, true})
    b.create<LLVM::GEPOp>(loc, pointerType, f32, pointer, offsets, /*inbounds=*/inbounds);
  b.create<func::ReturnOp>(loc);

  function.print(llvm::outs());
  return failed(verify(function));
}
