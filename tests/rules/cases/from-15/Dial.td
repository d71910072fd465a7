include "mlir/IR/OpBase.td"

def Dial_Dialect : Dialect {
  let name = "dial";
  let cppNamespace = "::mlir::dial";
}

def Dial_TurnOp : Op<Dial_Dialect, "turn", [TypesMatchWith<"it keeps its type", "angle", "turned", "$_self">]> {
  let arguments = (ins AnyType:$angle);
  let results = (outs AnyType:$turned);
  let builders = [OpBuilder<(ins "Value":$angle), [{ build($_builder, $_state, angle.getType(), angle); }]>];
}
