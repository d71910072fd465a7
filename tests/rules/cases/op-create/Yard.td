include "mlir/IR/OpBase.td"

def Yard_Dialect : Dialect { let name = "yard"; }
def Yard_ZeroOp : Op<Yard_Dialect, "zero">;
def Yard_LinkOp : Op<Yard_Dialect, "link"> {
  let arguments = (ins Variadic<AnyType>:$links);
  let extraClassDeclaration = [{
    static void build(::mlir::OpBuilder &, ::mlir::OperationState &, int, int, int);
    void addZero(::mlir::OpBuilder &b) { b.create<::mlir::arith::ConstantIndexOp>(getLoc(), 0); }
  }];
}
