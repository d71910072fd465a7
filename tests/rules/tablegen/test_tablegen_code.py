from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("tablegen-code")
USING = "using namespace mlir;\n"


def includes(*headers):
    return "".join(f'#include "{header}"\n' for header in headers)


def test_a_predicate_is_generated_outside_mlirs_namespace():
    code = 'def IsRanked : CPred<"::llvm::isa<%sRankedTensorType>($_self)">;'
    user = '#define GET_OP_CLASSES\n#include "Ops.cpp.inc"\n'
    check(RULE, code % "", code % "::mlir::", path="Ops.td", others={"Ops.cpp": user})
    check(RULE, code % "", path="Ops.td", others={"Ops.cpp": USING + user})
    own = {"Ops.cpp": user, "Types.h": "namespace own { class TokenType : public mlir::Type {}; }"}
    code = code.replace("RankedTensor", "Token")
    check(RULE, code % "", code % "::own::", path="Ops.td", others=own)


def test_a_dialect_keeps_its_generated_type_parser():
    code = 'def D : Dialect {\n%s}\ndef D_Bit : TypeDef<D, "Bit"> { let mnemonic = "bit"; }'
    before = code % ""
    check(RULE, before, code % "  let useDefaultTypePrinterParser = 1;\n", path="D.td", origin=14)
    check(RULE, before, path="D.td", origin=14, others={"D.cpp": "Type D::parseType(DialectAsmParser &) const {}"})
    check(RULE, before, path="D.td", others={"D.cpp": includes("mlir/Parser.h")}, findings=["is now off"])
    check(RULE, before, path="D.td", origin=15)


def test_a_constraint_of_mlirs_that_names_a_bare_class():
    code = "defvar sizes = DenseArrayNonNegative<DenseI64ArrayAttr>;"
    user = '#define GET_OP_CLASSES\n#include "Ops.cpp.inc"\n'
    check(RULE, code, path="Ops.td", others={"Ops.cpp": user}, findings=["using namespace mlir"])
    check(RULE, code, path="Ops.td", others={"Ops.cpp": USING + user})
    check(RULE, code, path="Ops.td", others={"Ops.cpp": user}, target=21)


def test_a_predicate_may_be_a_code_block():
    code = "def IsRanked : CPred<[{ ::llvm::isa<%sRankedTensorType>($_self) }]>;"
    user = {"Ops.cpp": '#define GET_OP_CLASSES\n#include "Ops.cpp.inc"\n'}
    check(RULE, code % "", code % "::mlir::", path="Ops.td", others=user)
    check(RULE, code.replace("CPred", "NativeCodeCall") % "", path="Ops.td", others=user)
