import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

RULE = load_rule("renames")
USING = "using namespace mlir;\n"
COPY = '#include "mlir/Interfaces/CopyOpInterface.h"\n'
OPS = '#include "mlir/IR/OpDefinition.h"\n'


@pytest.mark.parametrize(
    ("code", "old", "new"),
    [
        ("void f(vector::ExtractOp op) { op.%s(); }", "getVector", "getSource"),
        ("void f(vector::ExtractOp::Adaptor op) { op.%s(); }", "getVector", "getSource"),
        ("void f(Operation *op) { cast<tosa::ConstOp>(op).%s(a); }", "setValueAttr", "setValuesAttr"),
        ("void f(vector::TransferWriteOpAdaptor op) { op.%s(); }", "getVector", "getValueToStore"),
        ("void f(VectorTransferOpInterface op) { op.%s(); }", "source", "getBase"),
        ("auto size = llvm::TypeSize::%s(1);", "Fixed", "getFixed"),
        ("void f(%s range, Location loc);", "lsp::Range", "llvm::lsp::Range"),
        ("auto order = omp::ClauseOrderKind::%s;", "concurrent", "Concurrent"),
        ("void f() { mlir::%s(context, 0, 4, body); }", "parallelForEachN", "parallelFor"),
        ("using namespace mlir::%s;", "mesh", "shard"),
        ("namespace m = mlir::%s;", "mesh", "shard"),
    ],
)
def test_a_derived_successor_is_applied(code, old, new):
    check(RULE, USING + code % old, USING + code % new)


def test_a_member_follows_its_class():
    code = USING + "void f(%s::AllGatherOp op) { op.%s(); }"
    check(RULE, code % ("mesh", "getMesh"), code % ("shard", "getGrid"))


def test_a_member_follows_a_class_that_another_file_names():
    header = {"a.h": "mlir::mesh::AllGatherOp gather();"}
    code = '#include "a.h"\nusing namespace mlir::%s;\nauto axes = gather().%s();'
    check(RULE, code % ("mesh", "getMeshAxes"), code % ("shard", "getGridAxes"), others=header)


@pytest.mark.parametrize(
    "code",
    [
        "void f(vector::TransferWriteOp op) { op.getVector(); }",
        "void f(vector::InsertOp a, vector::BroadcastOp b) { b.getSource(); }",
        "namespace own::vector { struct ExtractOp { int getVector(); }; void f(ExtractOp op) { op.getVector(); } }",
        "struct Mine : vector::ExtractOp { int getVector(); }; void f(Mine op) { op.getVector(); }",
        "template <class T> void f(T op, vector::ExtractOp) { op.getVector(); }",
        "namespace own { struct Range {}; namespace lsp { Range r; } }",
        "void f(int mesh) { int n = mesh; }",
        "auto spec = mesh::getMeshSharding(result);",
        "namespace own { namespace mesh {} using namespace own::mesh; }",
    ],
)
def test_namesakes_stay(code):
    check(RULE, USING + code)


def test_a_run_that_does_not_cross_the_release_renames_nothing():
    code = USING + "void f(vector::ExtractOp op) { op.getVector(); }"
    check(RULE, code, target=21)


def test_a_successor_that_is_only_likely_is_an_unsafe_fix():
    code = USING + "void f(affine::AffineDelinearizeIndexOp op) { op.%s(); }"
    check(RULE, code % "getBasis", findings=["`getDynamicBasis` looks like its successor"])
    check(RULE, code % "getBasis", code % "getDynamicBasis", unsafe_fixes=True)


def test_a_member_that_changed_its_type_on_the_way_is_not_renamed_in_silence():
    code = USING + "ArrayAttr f(OffsetSizeAndStrideOpInterface op) { return op.%s(); }"
    check(RULE, code % "static_sizes", findings=["`getStaticSizes` looks like its successor"], origin=15)
    check(RULE, code % "static_sizes", code % "getStaticSizes", origin=16)


def test_a_value_that_became_typed_on_the_way_is_renamed():
    code = USING + "Value f(vector::ExtractOp op) { return op.%s(); }"
    check(RULE, code % "getVector", code % "getSource", origin=15)


def test_a_table_overrides_a_derived_successor():
    code = "auto n = llvm::%s(3);"
    check(RULE, code % "PowerOf2Floor", code % "bit_floor<uint64_t>", unsafe_fixes=True)


def test_an_unused_header_that_is_gone_is_dropped():
    check(RULE, OPS + COPY, OPS)


def test_what_a_dropped_header_brought_in_stays():
    check(RULE, COPY + "mlir::Operation *op;", OPS + "mlir::Operation *op;")


@pytest.mark.parametrize(
    "others",
    [
        {"user.cpp": '#include "a.h"\nmlir::CopyOpInterface copy;'},
        {"user.cpp": '#include "a.h"\n#include "b.h"', "b.h": "mlir::CopyOpInterface copy;"},
        {"Ops.td": "def MoveOp : Op<D, [CopyOpInterface]>;"},
    ],
)
def test_a_header_that_another_file_relies_on_stays(others):
    check(RULE, OPS + COPY, path="a.h", others=others)


def test_an_unrelated_file_does_not_keep_a_header():
    check(RULE, OPS + COPY, OPS, path="a.h", others={"other.cpp": "mlir::CopyOpInterface copy;"})


def test_a_forward_declaration_in_a_namespace_that_the_class_left_becomes_an_include():
    code = "%snamespace mlir::lsp {\n%s}\nvoid serve(%s::lsp::JSONTransport &);\n"
    transport = '#include "llvm/Support/LSP/Transport.h"\n'
    check(RULE, code % (OPS, "class JSONTransport;\n", "mlir"), code % (OPS + transport, "", "llvm"))
    check(RULE, code % (transport, "class JSONTransport;\n", "llvm"))


def test_a_name_that_left_mlir_brings_its_header():
    code = "%svoid log(%s::lsp::Logger::Level);\n"
    check(RULE, code % (OPS, "mlir"), code % (OPS + '#include "llvm/Support/LSP/Logging.h"\n', "llvm"))


def test_a_namespace_that_remains_is_renamed_only_where_no_header_declares_it():
    code = '#include "llvm/Support/LSP/Protocol.h"\n%susing namespace %s::lsp;'
    check(RULE, code % ("namespace own::lsp {}\n", "mlir"), code % ("namespace own::lsp {}\n", "llvm"))
    check(RULE, code % ('#include "mlir/Tools/lsp-server-support/SourceMgrUtils.h"\n', "mlir"))
    check(RULE, code % ("namespace mlir::lsp { void own(); }\n", "mlir"))


def test_an_op_keeps_its_own_getter_of_callable_attributes():
    check(RULE, USING + "struct F : CallableOpInterface { ArrayAttr getCallableArgAttrs(); };")
