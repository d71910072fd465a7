import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

rule = load_rule("fold-adaptor")

OPS = """
def D : Dialect { let name = "d"; }
def D_NegOp : Op<D, "neg"> { let arguments = (ins AnyType:$input); let hasFolder = 1; }
"""
OLD = "OpFoldResult NegOp::fold(ArrayRef<Attribute> in) { return in[0]; }\n"
NAMED = "OpFoldResult NegOp::fold(FoldAdaptor adaptor) { return adaptor.getInput(); }\n"
INDEXED = "OpFoldResult NegOp::fold(FoldAdaptor adaptor) { return adaptor.getOperands()[0]; }\n"


def test_without_a_definition_the_index_stays():
    check(rule, OLD, INDEXED)


def test_a_class_written_by_hand_in_a_header_stays():
    check(rule, OLD, others={"Neg.h": "struct NegOp : Op<NegOp> { OpFoldResult fold(ArrayRef<Attribute>); };"})


@pytest.mark.parametrize("arguments", ["Mystery:$first, AnyType:$input", "MysteryOf<I32>:$input"])
def test_an_entry_that_may_be_an_attribute_keeps_the_index(arguments):
    check(rule, OLD, INDEXED, others={"Ops.td": OPS.replace("AnyType:$input", arguments)})


def test_an_unknown_base_class_may_set_the_arguments():
    ops = 'def D_NegOp : Op<D, "neg">, Arguments<(ins AnyType:$input)>, Mystery;'
    check(rule, OLD, INDEXED, others={"Ops.td": ops})


def test_ops_of_one_name_are_told_apart_by_namespace():
    others = {
        "D.td": OPS,
        "E.td": OPS.replace("D", "E").replace("Eialect", "Dialect").replace('"d"', '"e"').replace("$input", "$x"),
    }
    check(rule, "using namespace d;\n" + OLD, "using namespace d;\n" + NAMED, others=others)
    check(rule, OLD, INDEXED, others=others)


def test_the_parameter_type_may_be_an_alias():
    alias = "using Constants = llvm::ArrayRef<mlir::Attribute>;\n"
    check(rule, alias + OLD.replace("ArrayRef<Attribute>", "Constants"), alias + INDEXED)


def test_a_parameter_called_adaptor():
    check(
        rule,
        "OpFoldResult A::fold(ArrayRef<Attribute> adaptor) { return f(adaptor); }",
        "OpFoldResult A::fold(FoldAdaptor foldAdaptor) { return f(foldAdaptor.getOperands()); }",
    )


def test_an_alias_follows_the_files_line_ends_and_tabs():
    check(
        rule,
        "OpFoldResult A::fold(ArrayRef<Attribute> in) {\r\n\tin = {};\r\n}",
        "OpFoldResult A::fold(FoldAdaptor adaptor) {\r\n\tauto in = adaptor.getOperands();\r\n\tin = {};\r\n}",
    )


@pytest.mark.parametrize("call", ["op.fold({})", "op.fold(in)", "cast<NegOp>(other).fold(in)"])
def test_a_direct_call_is_a_finding(call):
    code = f"auto peek(NegOp op, Operation *other, ArrayRef<Attribute> in) {{ return {call}; }}"
    check(rule, code, others={"Ops.td": OPS}, findings=["now takes a FoldAdaptor"])


@pytest.mark.parametrize("call", ["op.fold(adaptor)", "op.fold(NegOp::FoldAdaptor(in, op))", "op->fold(in, out)"])
def test_calls_that_still_work(call):
    check(rule, f"auto peek(NegOp op, NegOp::FoldAdaptor adaptor) {{ return {call}; }}", others={"Ops.td": OPS})


def test_a_macro_that_is_only_a_signature_is_a_finding():
    code = "#define FOLD(Op) OpFoldResult Op::fold(ArrayRef<Attribute> in)\nFOLD(NegOp) { return in[0]; }\n"
    check(rule, code, findings=["leaves the folder's body"])


def test_a_macro_for_both_kinds_of_op_is_a_finding():
    code = """
    struct Raw { OpFoldResult fold(ArrayRef<Attribute>); };
    #define FOLD(Op) OpFoldResult Op::fold(ArrayRef<Attribute>) { return {}; }
    FOLD(Raw) FOLD(NegOp)
    """
    check(rule, code, others={"Ops.td": OPS}, findings=["serves both"])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "def D : Dialect { let a = 1; }",
            "def D : Dialect { let a = 1; let useFoldAPI = kEmitFoldAdaptorFolder; }",
        ),
        ("def D : Dialect;", "def D : Dialect {\n  let useFoldAPI = kEmitFoldAdaptorFolder;\n}"),
        (
            "def D : Dialect { let useFoldAPI = kEmitRawAttributesFolder; }",
            "def D : Dialect { let useFoldAPI = kEmitFoldAdaptorFolder; }",
        ),
        (
            "class B : Dialect { let useFoldAPI = kEmitRawAttributesFolder; }\ndef D : B;",
            "class B : Dialect { let useFoldAPI = kEmitFoldAdaptorFolder; }\ndef D : B;",
        ),
    ],
)
def test_16_switches_the_dialect(before, after):
    check(rule, before, after, path="D.td", target=16)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("def D : Dialect {\n  let useFoldAPI = kEmitFoldAdaptorFolder;\n}", "def D : Dialect {\n}"),
        ("let useFoldAPI = kEmitFoldAdaptorFolder in\ndef D : Dialect;", "def D : Dialect;"),
        (
            "let a = 1, useFoldAPI = kEmitFoldAdaptorFolder in def D : Dialect;",
            "let a = 1 in def D : Dialect;",
        ),
    ],
)
def test_17_has_no_switch(before, after):
    check(rule, before, after, path="D.td", target=17)


@pytest.mark.parametrize(("named", "reported"), [("lib", "include/Ops.td"), ("include", "lib/Ops.cpp")])
def test_the_half_of_the_switch_outside_the_named_paths_is_a_finding(named, reported, tree, migrate):
    root = tree({".git/HEAD": "", "include/Ops.td": OPS, "lib/Ops.cpp": OLD})
    result = migrate("--rule", "fold-adaptor", "--to", 16, "--output-format", "json", named)
    assert [finding["path"] for finding in result.json["findings"]] == [reported]
    assert result.status == 1
    assert (root / "lib/Ops.cpp").read_text() == (NAMED if named == "lib" else OLD)


def test_include_folders_supply_definitions(tree, migrate):
    base = 'class Unary : Op<D, "u"> { let arguments = (ins AnyType:$input); }'
    root = tree({"other/Base.td": base, "src/Ops.td": 'include "Base.td"\ndef NegOp : Unary;', "src/Ops.cpp": OLD})
    migrate("--rule", "fold-adaptor", "-I", "other", "src")
    assert (root / "src/Ops.cpp").read_text() == NAMED


@pytest.mark.parametrize(
    ("path", "home", "include", "is_seen"),
    [
        ("Folds.cpp", "Macros.h", "", True),
        ("Folds.cpp", "Other.cpp", "", False),
        ("Folds.cpp", "Other.cpp", '#include "Other.cpp"\n', True),
        ("Folds.inc", "Other.cpp", "", True),
    ],
)
def test_a_macro_may_hide_the_parameter_unless_it_is_another_units(path, home, include, is_seen):
    old = "OpFoldResult NegOp::fold(ArrayRef<Attribute> in) { return FIRST; }"
    kept = "auto in = adaptor.getOperands(); " * is_seen
    new = f"OpFoldResult NegOp::fold(FoldAdaptor adaptor) {{ {kept}return FIRST; }}"
    check(rule, include + old, include + new, path=path, others={home: "#define FIRST in[0]\n"})
