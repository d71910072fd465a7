include "mlir/IR/OpBase.td"
include "mlir/Interfaces/CallInterfaces.td"

def Phone_Dialect : Dialect { let name = "phone"; }

class Alike<Type type> : Type<type.predicate, "alike", type.cppClassName>;
class Dial<string mnemonic, list<Trait> traits> : Op<Phone_Dialect, mnemonic, traits> {
  let arguments = (ins SymbolRefAttr:$callee, Variadic<Alike<AnyVector>>:$arg_operands);
}

def Phone_CallOp : Dial<"call", [CallOpInterface]> {
  let extraClassDeclaration = [{
    ::mlir::CallInterfaceCallable getCallableForCallee();
    void setCalleeFromCallable(::mlir::CallInterfaceCallable);
  }];
}
