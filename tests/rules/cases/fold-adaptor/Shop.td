include "mlir/IR/OpBase.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
}

class Shop_Op<string mnemonic, dag extra = (ins)> : Op<Shop_Dialect, mnemonic> {
  let arguments = !con((ins StrAttr:$label, Arg<AnyType, "what is sold">:$item), extra);
  let results = (outs AnyType);
  let hasFolder = 1;
}

def Shop_PriceOp : Shop_Op<"price", (ins OptionalAttr<I64Attr>:$cap, Index:$unit_count)>;
def Shop_BasketOp : Shop_Op<"basket", (ins Variadic<AnyType>:$more, AnyType:$bag)>;
def Shop_CouponOp : Shop_Op<"coupon", (ins Optional<AnyType>:$code)>;
def Shop_NamelessOp : Shop_Op<"nameless", (ins AnyType)>;
foreach name = ["Tax", "Tip", "Fee", "Tag", "Swap", "Copy", "Clash", "Hidden", "View", "Quiet", "Mute", "Ask"] in
  def Shop_ # name # Op : Shop_Op<name>;

def Shop_RefundOp : Shop_Op<"refund"> {
  let results = (outs);
}

def Shop_InlineOp : Shop_Op<"inline"> {
  let extraClassDefinition = [{
    ::mlir::OpFoldResult $cppClass::fold(::llvm::ArrayRef<::mlir::Attribute> known) {
      return known[0];
    }
  }];
}

def Shop_RawOp : Shop_Op<"raw"> {
  let hasFolder = 0;
  let extraClassDeclaration = [{
    ::mlir::OpFoldResult fold(::llvm::ArrayRef<::mlir::Attribute> known);
  }];
}
