include "mlir/IR/OpBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
}
def OnceOp : Op<Shop_Dialect, "once", [DeclareOpInterfaceMethods<RegionBranchOpInterface>]> {
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region AnyRegion:$body);
}
