include "mlir/IR/OpBase.td"

def Gate_Dialect : Dialect {
  let name = "gate";
  let cppNamespace = "::mlir::gate";
}

def Gate_OpenOp : Op<Gate_Dialect, "open"> {
  let parser = [{ return parser.parseOptionalAttrDict(result.attributes); }];
  let printer = [{
    if (!(*this)->getAttrs().empty())
      p.printOptionalAttrDict((*this)->getAttrs());
  }];
  let verifier = [{ return ::verify(*this); }];
}
