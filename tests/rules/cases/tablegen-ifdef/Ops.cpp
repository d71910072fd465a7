using namespace mlir;
OpFoldResult my::SubOp::fold(ArrayRef<Attribute> operands) {
  return operands[0];
}
