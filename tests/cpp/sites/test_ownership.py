"""Only names that are LLVM's are rewritten."""

import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

MLIR, ACME = '#include "mlir/IR/Builders.h"\n', "#include <acme/Text.h>\n"


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        ("renames", 'bool f(acme::Text t) { return t.startswith("a"); }'),
        ("renames", 'bool f(acme::Doc d) { auto p = d.path(); return p.startswith("a"); }'),
        ("renames", "BlockAndValueMapping map;"),
        ("renames", "using namespace mlir;\nusing namespace acme;\nbool b = isa<AndOp>(op);"),
        ("string-equals", 'bool f(acme::Doc d) { return d.name().equals("a"); }'),
        ("std-optional", "int f(acme::Doc d) { return d.size().getValueOr(0); }"),
        ("std-optional", "Pixmap f() { return None; }"),
        ("std-optional", "Optional<int> n;"),
        ("llvm-idioms", 'void f(acme::Table t) { t.Cases("a", "b", 1); }'),
        ("free-casts", "auto f(acme::Any any) { return any.cast<mlir::IntegerType>(); }"),
    ],
)
def test_what_another_library_may_own_is_only_reported(rule, code):
    kind = "h" if rule == "renames" and "Block" in code else "cpp"
    mapping = '#include "mlir/IR/IRMapping.h"\n#include "mlir/Dialect/Arith/IR/Arith.h"\n'
    check(load_rule(rule), MLIR + mapping + ACME + code, path=f"a.{kind}", findings=[""])


@pytest.mark.parametrize(
    ("rule", "code", "old", "new"),
    [
        ("renames", 'bool f(llvm::StringRef s) { return s.%s("a"); }', "startswith", "starts_with"),
        ("renames", 'bool f(mlir::Block b) { return b.odd().%s("a"); }', "startswith", "starts_with"),
        ("std-optional", "using namespace mlir;\n%s<int> n;", "Optional", "std::optional"),
        ("llvm-idioms", 'void f(llvm::StringSwitch<int> s) { s.Case("c", 2).Cases(%s, 1); }', '"a", "b"', '{"a", "b"}'),
        (
            "free-casts",
            "auto f(acme::TextType t) { return %s; }",
            "t.cast<mlir::NoneType>()",
            "llvm::cast<mlir::NoneType>(t)",
        ),
    ],
)
def test_what_resolves_to_llvm_is_rewritten_beside_another_library(rule, code, old, new):
    check(load_rule(rule), MLIR + ACME + code % old, MLIR + ACME + code % new)


def test_x11s_none_wins_over_a_using():
    code = MLIR + "#include <X11/Xlib.h>\nusing namespace mlir;\nPixmap f() { return None; }"
    check(load_rule("std-optional"), code, findings=["another library's"])


def test_a_file_sees_llvm_through_a_library_whose_users_name_its_classes():
    code = '#include "circt/Support/LLVM.h"\nbool f(StringRef s) { return s.%s("a"); }'
    check(load_rule("renames"), code % "startswith", code % "starts_with")


def test_a_header_sees_what_its_includers_see():
    code, user = '#include <string>\nbool b = name().%s("a");', '#include "a.h"\n'
    check(load_rule("renames"), code % "startswith", code % "starts_with", path="a.h", others={"a.cpp": MLIR + user})
    check(load_rule("renames"), code % "startswith", path="a.h", others={"a.cpp": user})


@pytest.mark.parametrize("name", ["BlockAndValueMapping", "IRMapping"])
def test_a_name_follows_the_using_line_that_made_it(name):
    header = {"LLVM.h": f"namespace acme {{ using mlir::{name}; }}"}
    code = '#include "LLVM.h"\nacme::{0} a;\nnamespace acme {{ {0} b; }}'
    check(load_rule("renames"), code.format("BlockAndValueMapping"), code.format("IRMapping"), others=header)


@pytest.mark.parametrize("namespace", ["mlir", "mlir::affine"])
def test_a_name_that_only_moves_stays_under_its_using_line(namespace):
    header = {"LLVM.h": f"namespace acme {{ using {namespace}::AffineForOp; }}"}
    check(
        load_rule("renames"),
        '#include "LLVM.h"\nacme::AffineForOp a;\nnamespace acme { AffineForOp b; }',
        others=header,
    )


def test_optional_follows_a_using_line_that_is_gone_already():
    code = '#include "LLVM.h"\nacme::Optional<int> n = acme::None;'
    after = '#include "LLVM.h"\nstd::optional<int> n = std::nullopt;'
    check(load_rule("std-optional"), code, after, others={"LLVM.h": "#include <optional>\nnamespace acme {}"})
    own = "#include <optional>\nnamespace acme { template <class T> struct Optional {}; enum { None }; }"
    check(load_rule("std-optional"), code, others={"LLVM.h": own})


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        ("renames", "struct TransferReadOp { int getSource(); };\nint f(TransferReadOp op) { return op.getSource(); }"),
        ("string-equals", 'struct StringRef { bool equals(char *); };\nbool f(StringRef s) { return s.equals("a"); }'),
        ("std-optional", "template <class T> struct optional {};\nbool f(optional<int> n) { return n.hasValue(); }"),
    ],
)
def test_a_class_of_the_projects_with_the_name_of_one_of_llvms(rule, code):
    check(load_rule(rule), f"{MLIR}namespace own {{\n{code}\n}}")


def test_a_name_keeps_the_qualifier_that_no_using_spares():
    code = "using namespace mlir::tensor;\nbool b = isa<%sPackOp>(op);"
    check(load_rule("renames"), code % "", code % "mlir::linalg::")


def test_a_receiver_of_no_known_origin_is_llvms_only_for_an_unmistakable_member():
    renames, code = load_rule("renames"), MLIR + ACME + "void f(auto &r, acme::Editor e) { %s; }"
    check(renames, code % "r.updateRootInPlace(op, g)", code % "r.modifyOpInPlace(op, g)")
    check(renames, code % "e.updateRootInPlace(op, g)", findings=["if this is a member"])
    check(renames, code % "acme::editor().updateRootInPlace(op, g)", findings=["if this is a member"])
    check(renames, code % 'r.startswith("a")', findings=["if this is a member"])
