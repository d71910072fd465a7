include "mlir/IR/OpBase.td"

def Mill_Dialect : Dialect {
  let name = "mill";
  let emitAccessorPrefix = kEmitAccessorPrefix_Raw;
}

class Mill_Op<string mnemonic> : Op<Mill_Dialect, mnemonic> {
  let extraClassDeclaration = [{
    ::mlir::Type grainType() { return raw_grain().getType(); }
  }];
}

def Mill_GrindOp : Mill_Op<"grind"> {
  let arguments = (ins AnyType:$raw_grain, Variadic<AnyType>:$value, OptionalAttr<I64Attr>:$mesh_size, I64Attr:$index);
  let results = (outs AnyType:$flour);
  let regions = (region AnyRegion:$body);
  let hasVerifier = 1;
}
def Mill_SiftOp : Mill_Op<"sift"> { let arguments = (ins AnyType:$raw_grain, AnyType:$sieve_0); }
