include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Farm_Dialect : Dialect { let name = "farm"; }
def None : I32EnumAttrCase<"None", 0>;

def Farm_SowOp : Op<Farm_Dialect, "sow"> {
  let summary = "Optional<seed>, or None";
  let arguments = (ins Optional<AnyType>:$seed);
  let builders = [OpBuilder<(ins "int":$rows, CArg<"::llvm::Optional<int>", "::llvm::None">:$depth)>];
  let extraClassDeclaration = [{ llvm::Optional<int> getDepth(); }];
}
def Farm_RestOp : Op<Farm_Dialect, "rest"> { let arguments = (ins Variadic<AnyType>:$fields); }
