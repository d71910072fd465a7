import pytest
from mlir_migrate_rules.refactorings.memref_builder import memref_setters

from codemods.engine.catalogue import load_rule
from codemods.testing import check

rule = load_rule("memref-builder")


def function(body):
    return f"Type f(MemRefType t, ArrayRef<int64_t> s, unsigned n) {{ {body} }}"


FLATTEN = function("return MemRefType::get(s, t.getElementType(), AffineMap(), t.getMemorySpace());")


def test_a_rewrite_that_loses_the_layout_reset_is_refused(monkeypatch):
    check(rule, FLATTEN, function("return MemRefType::Builder(t).setShape(s).setLayout({});"))
    monkeypatch.setattr(memref_setters, "RESET", memref_setters.RESET._replace(setters=[]))
    check(rule, FLATTEN, findings=["no equal builder"])


def test_before_16_the_setter_takes_an_integer():
    check(
        rule,
        function("return MemRefType::get(s, t.getElementType(), {}, n);"),
        function("return MemRefType::Builder(t).setShape(s).setLayout({}).setMemorySpace(n);"),
        target=15,
    )


@pytest.mark.parametrize(
    "between",
    [
        "t = other;",
        "parser.parseType(t);",
        "auto &alias = t;",
        "refine(&t);",
        "e = other;",
        "MemRefType t = other;",
    ],
)
def test_a_local_that_may_no_longer_hold_is_passed_on(between):
    start = f"Type e = t.getElementType(); {{ {between} return "
    check(
        rule,
        function(start + "MemRefType::get(t.getShape(), e, t.getLayout(), t.getMemorySpace()); }"),
        function(start + "MemRefType::Builder(t).setElementType(e); }"),
    )


def test_inside_tablegen():
    op = 'def A : Op<D, "a"> { let arguments = (ins AnyMemRef:$in); let extraClassDeclaration = [{ %s }]; }'
    method = "::mlir::Type f(::mlir::Type e) { auto t = getIn().getType(); return %s; }"
    check(
        rule,
        op % method % "::mlir::MemRefType::get(t.getShape(), e, t.getLayout(), t.getMemorySpace())",
        op % method % "::mlir::MemRefType::Builder(t).setElementType(e)",
        path="Ops.td",
    )


def test_a_list_of_maps_that_is_not_written_out_is_a_finding():
    check(rule, function("return MemRefType::Builder(t).setAffineMaps(maps);"), findings=["setLayout"])


@pytest.mark.parametrize("rest", ["", ", rest...", ", t.getElementType(), __VA_ARGS__"])
def test_arguments_that_cannot_be_counted(rest):
    code = f"auto f(mlir::MemRefType t) {{ return mlir::MemRefType::get(t.getShape(){rest}); }}"
    check(rule, code, findings=["no equal builder"], unsafe_fixes=True)


def test_a_source_that_is_taken_from_a_list_is_not_taken_fewer_times():
    get = "MemRefType::get(all.pop_back_val().getShape(), all.pop_back_val().getElementType(), {}, space)"
    check(
        rule, f"void f(SmallVector<MemRefType> all, Attribute space) {{ use({get}); }}", findings=["no equal builder"]
    )
