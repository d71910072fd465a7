include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy : Dialect { let name = "toy"; let cppNamespace = "::toy"; }
def Toy_ZeroOp : Op<Toy, "zero", [NoSideEffect]> { let results = (outs I32); }
def Toy_PrintOp : Op<Toy, "print">;
def Toy_ScopeOp : Op<Toy, "scope", [NoTerminator, RecursiveSideEffects]> { let regions = (region AnyRegion:$body); }
def Toy_LazyOp : Op<Toy, "lazy", [NoTerminator, NoSideEffect, RecursiveSideEffects]> {
  let regions = (region AnyRegion:$body);
}
