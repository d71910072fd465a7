include "mlir/IR/FunctionInterfaces.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Lamp_Dialect : Dialect {
  let name = "lamp";
  let cppNamespace = "::mlir::lamp";
}

def Lamp_SceneOp : Op<Lamp_Dialect, "scene", [FunctionOpInterface, Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let extraClassDeclaration = [{
    ArrayRef<Type> getArgumentTypes() { return getFunctionType().getInputs(); }
    ArrayRef<Type> getResultTypes() { return getFunctionType().getResults(); }
  }];
}

def Lamp_EndOp : Op<Lamp_Dialect, "end", [Terminator]> {
  let arguments = (ins Variadic<AnyType>:$levels);
  let builders = [OpBuilder<(ins), [{ build($_builder, $_state, std::nullopt); }]>];
}

def Lamp_GroupOp : Op<Lamp_Dialect, "group"> {
  let arguments = (ins Variadic<AnyType>:$lamps);
  let builders = [OpBuilder<(ins "int":$room, CArg<"ValueRange", "std::nullopt">:$lamps), [{
    $_state.addOperands(lamps);
  }]>];
}

def Lamp_DimOp : Op<Lamp_Dialect, "dim", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let arguments = (ins AnyType:$level);
  let results = (outs AnyType:$dimmed);
}

def Lamp_MoodOp : Op<Lamp_Dialect, "mood", [DeclareOpInterfaceMethods<CallableOpInterface>, FunctionOpInterface]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let extraClassDeclaration = [{
    ArrayRef<Type> getArgumentTypes() { return getFunctionType().getInputs(); }
    ArrayRef<Type> getResultTypes() { return getFunctionType().getResults(); }
  }];
}

def Lamp_PlayOp : Op<Lamp_Dialect, "play", [DeclareOpInterfaceMethods<CallOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$mood, Variadic<AnyType>:$levels);
  let results = (outs AnyTensor);
}
