include "mlir/IR/OpBase.td"

def Zoo_Dialect : Dialect { let name = "zoo"; }

class HasElement<string cpp> : CPred<"$_self.cast<::mlir::ShapedType>()"
                                     ".getElementType().isa<" # cpp # ">()">;
def Pen : Type<And<[CPred<"$_self.isa<::mlir::TensorType>()">, HasElement<"::mlir::FloatType">]>,
               "passes t.isa<TensorType>()">;

def Zoo_FeedOp : Op<Zoo_Dialect, "feed", [TypesMatchWith<"is pen.cast<ShapedType>()'s element", "pen", "food",
                                                         "$_self.cast<::mlir::ShapedType>().getElementType()">]> {
  let description = [{ Like `pen.cast<ShapedType>()`. }];
  let arguments = (ins Pen:$pen, AnyType:$food);
  let extraClassDeclaration = [{
    // Not getFood().cast<X>().
    bool isGiven() { return getFood().isa<::mlir::BlockArgument>(); }
  }];
}
