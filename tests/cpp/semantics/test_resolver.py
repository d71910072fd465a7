import pytest

from codemods import Project, Source
from codemods.cpp import Resolver, Span, is_project_method

OPS = """
def D : Dialect { let name = "d"; let cppNamespace = "::d"; }
def D_Box : TypeDef<D, "Box"> { let parameters = (ins "::mlir::Type":$content); }
def D_PackOp : Op<D, "pack"> {
  let arguments = (ins AnyMemRef:$from, Variadic<AnyType>:$rest, OptionalAttr<StrAttr>:$the_label);
  let results = (outs D_Box:$box);
  let regions = (region AnyRegion:$body);
  let extraClassDeclaration = [{ ::mlir::IntegerType getIndexType(); }];
}
"""
HEADER = """
namespace d {
struct Base { mlir::Value held; mlir::Block *block(); };
template <typename T> struct Cell : Base { using Kind = T; T get() const; };
using Ops = llvm::SmallVector<PackOp, 4>;
mlir::FailureOr<BoxType> boxOf(mlir::Value);
}
"""


@pytest.fixture
def resolve(tree):
    """The type of the expression between « and »."""

    def resolve(text):
        root = tree({"Ops.td": OPS, "d/D.h": HEADER})
        project = Project([str(root / "Ops.td"), str(root / "d/D.h")])
        text = '#include "d/D.h"\nusing namespace mlir;\nusing namespace d;\n' + text
        source = Source(project, str(root / "a.cpp"), text.replace("«", "").replace("»", ""))
        type = source.derived(Resolver).type_at(Span(text.index("«"), text.index("»") - 1))
        return type and type.short_name + "*" * type.pointers

    return resolve


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("void f(const Value &v) { «v»; }", "Value"),
        ("void f() { Type a, *b, c; «b»; }", "Type*"),
        ("void f(Type v) { { Value v; } «v»; }", "Type"),
        ("void f(Type v) { if (Value v = g()) a(); else «v»; }", "Value"),
        ("void f(Type v) { for (Value v : r) a(); «v»; }", "Type"),
        ("void f(Type v) { g([](Value v) {}, «v»); }", "Type"),
        ("void f(Type v) { g([w = v] { «w»; }); }", "Type"),
        ("void f(Type v, int a) { g(a * v); x = a & v; if (a && v) «v»; }", "Type"),
        ("void f(Value v) { LLVM_DEBUG({ auto t = v.getType(); «t»; }); }", "Type"),
        ("void f(Value v) {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n} }\nvoid g() { «v»; }", None),
        ("S::S(Type t) : a{1}, b(«t») {}", "Type"),
        ("void f(Operation *op) { auto pack = dyn_cast<PackOp>(op); «pack»; }", "PackOp"),
        ("void f(Value v) { «v.getDefiningOp()»; }", "Operation*"),
        ("void f(Value v) { «v.getDefiningOp<PackOp>()->getResult(0)»; }", "OpResult"),
        ("void f(OpBuilder &b) { «b.create<PackOp>(loc).getType().getContent()»; }", "Type"),
        ("void f(PackOp op) { «op.getFrom().getType()»; }", "MemRefType"),
        ("void f(PackOp op) { «op.the_labelAttr()»; }", "StringAttr"),
        ("void f(PackOp op) { «*op.getTheLabel()»; }", "StringRef"),
        ("void f(PackOp op) { for (auto &each : op.getBody().front()) «each»; }", "Operation"),
        ("void f(Ops ops) { for (auto it : llvm::enumerate(ops)) «it.value()»; }", "PackOp"),
        ("void f(Ops a, TypeRange b) { for (auto [op, type] : llvm::zip(a, b)) «type»; }", "Type"),
        ("void f(DenseMap<Value, PackOp> map) { «map[v]»; }", "PackOp"),
        ("void f(Value v) { «boxOf(v)->getContent()»; }", "Type"),
        ("void f(Cell<Attribute> c) { «c.get()»; }", "Attribute"),
        ("void f(Cell<Attribute>::Kind k) { «k»; }", "Attribute"),
        ("void f(std::unique_ptr<Cell<int>> c) { «c->block()»; }", "Block*"),
        ("void f() { using T = IntegerType; «T::get(c, 1)»; }", "IntegerType"),
        ("void f() { auto make = [&]() -> BoxType { return {}; }; «make()»; }", "BoxType"),
        ("void f(Value v) { auto g = [&] { struct S { int h() { return 1; } }; return v; }; «g()»; }", "Value"),
        ("struct S : Base { void f() { «held»; } };", "Value"),
        ("void PackOp::f() { «getIndexType()»; }", "IntegerType"),
        ("struct P : OpConversionPattern<PackOp> { void f(OpAdaptor a) { «a.getRest()[0]»; } };", "Value"),
        ("void f() { sw.Case<PackOp>([&](auto op) { «op»; }); }", "PackOp"),
        ("template <typename Value> void f(Value v) { «v»; }", None),
        ("#define M(Type) Type t; «t»\n", None),
        ("void f(Value v) { auto x = x.get(); «x»; }", None),
        ("void f() { «memrefType»; }", None),
        ("void f(Value v) { «c ? v : unknown»; }", None),
    ],
)
def test_type(code, expected, resolve):
    assert resolve(code) == expected


@pytest.mark.parametrize(
    ("text", "is_method"),
    [
        ("struct A { int *ring(); };", True),
        ("struct A { int &ring (); };", True),
        ("struct A { int\nring(); };", True),
        ("struct A { int string(); int f() { return 2 * ring(); } };", False),
        ("int *ring();", False),
    ],
)
def test_a_method_of_the_project_is_found_however_it_is_spaced(tree, text, is_method):
    assert is_project_method(Project([str(tree({"A.h": text}) / "A.h")]), "ring") is is_method
