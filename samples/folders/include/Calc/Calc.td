include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Calc_Dialect : Dialect {
  let name = "calc";
  let cppNamespace = "::calc";
  let hasConstantMaterializer = 1;
}

class Calc_Op<string mnemonic, list<Trait> traits = []>
    : Op<Calc_Dialect, mnemonic, traits # [Pure]> {
  let hasFolder = 1;
}

def Calc_ConstantOp : Calc_Op<"constant", [ConstantLike]> {
  let arguments = (ins I32Attr:$value);
  let results = (outs I32);
  let assemblyFormat = "$value attr-dict";
}

def Calc_SubOp : Calc_Op<"sub"> {
  let arguments = (ins UnitAttr:$exact, I32:$lhs, I32:$rhs);
  let results = (outs I32);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
}

def Calc_SumOp : Calc_Op<"sum"> {
  let arguments = (ins Variadic<I32>:$terms);
  let results = (outs I32);
  let assemblyFormat = "$terms attr-dict";
}

def Calc_SwapOp : Calc_Op<"swap"> {
  let arguments = (ins I32:$first, I32:$second);
  let results = (outs I32:$was_second, I32:$was_first);
  let assemblyFormat = "$first `,` $second attr-dict";
}

def Calc_FlattenOp : Op<Calc_Dialect, "flatten"> {
  let arguments = (ins AnyStaticShapeMemRef:$source);
  let results = (outs AnyStaticShapeMemRef);
  let hasVerifier = 1;
}
