"""Single files with any number of sites, each dense in a way of its own. Their time must keep in step with it."""

from pathlib import Path
from typing import NamedTuple

_CPP = '#include "mlir/IR/Builders.h"\nusing namespace mlir;\n'
_TABLEGEN = 'include "mlir/IR/OpBase.td"\ndef D : Dialect { let name = "d"; }\n'


class Shape(NamedTuple):
    site: str
    """`§` is its number."""
    head: str = _CPP
    tail: str = ""
    file: str = "a.cpp"
    records: str = ""
    """The text of `Ops.td`, if the file needs one."""

    def write(self, folder: Path, sites: int) -> None:
        body = "".join(self.site.replace("§", str(number)) for number in range(sites))
        (folder / self.file).write_text(self.head + body + self.tail)
        if self.records:
            (folder / "Ops.td").write_text(self.records)


def _within(opening: str, site: str, closing: str = "}") -> Shape:
    return Shape(site + "\n", _CPP + opening + "\n", closing)


SHAPES = {
    "functions": Shape("bool f§(Type t) {\n  return t.isa<IndexType>();\n}\n"),
    "findings on one line": Shape("bool f§() { return g().isa<Q>(); } "),
    "ignored lines": Shape("bool f§(Type t) { return t.isa<IndexType>(); } // migrate: ignore\n"),
    "overloads": Shape("Type h(A§ a);\nbool f§(A§ a) { return h(a).isa<IndexType>(); }\n"),
    "local usings": Shape("bool f§(Type t) { using namespace llvm; using llvm::isa; return t.isa<IndexType>(); }\n"),
    "namespaces": Shape("namespace n§ { using namespace llvm; using llvm::isa; bool f(Type t) { t.isa<Q>(); } }\n"),
    "macros": Shape("#define M§(x) x\nOpFoldResult A§Op::fold(ArrayRef<Attribute> in) { return M§(in[0]); }\n"),
    "members": _within("struct S {", "Type t§; bool f§() { return t§.isa<IndexType>(); }", "};"),
    "locals": _within("void f(OpBuilder b, Value v) {", "auto t§ = v.getType(); b.create<A>(l, t§.cast<IndexType>());"),
    "temporaries": _within("void f(Operation *op) {", "OpBuilder(op).create<arith::AddIOp>(l, a§);"),
    "uses of a parameter": _within("OpFoldResult AOp::fold(ArrayRef<Attribute> in) {", "h(in[§]);"),
    "one expression": _within("bool f(Type t) { return", "t.isa<IndexType>() ||", "false; }"),
    "one list": _within("void f(Value v) { g({", "v.getType().cast<IndexType>(), v,", "v}); }"),
    "template arguments": _within("void f(RewritePatternSet &p) { p.add<", "P<AffineForOp, A§>,", "Q>(c); }"),
    "generated includes": Shape(
        '#define GET_OP_CLASSES\n#include "Ops.h.inc"\n',
        records=_TABLEGEN + 'def D_AOp : Op<D, "a"> { let arguments = (ins I32Attr:$n); }\n',
    ),
    "ops": Shape('def D_A§ : Op<D, "a", [NoSideEffect, CallOpInterface]>;\n', _TABLEGEN, file="a.td"),
    "classes of ops": Shape(
        'class C§ : Op<D, "a"> { let extraClassDeclaration = [{ bool f() { return getType().isa<IndexType>(); } }]; }\n'
        "def D_A§Op : C§;\n",
        _TABLEGEN,
        file="a.td",
    ),
    "lets": Shape("let useFoldAPI = kEmitFoldAdaptorFolder in def D§ : Dialect;\n", _TABLEGEN, file="a.td"),
    "IR": Shape("// CHECK: func @f§\nfunc @f§(%a: i32) {\n  %0 = addi %a, %a : i32\n  return\n}\n", "", file="a.mlir"),
    "CMake": Shape("add_mlir_library(L§ a.cpp LINK_LIBS MLIRSCF)\n", "", file="CMakeLists.txt"),
    "Python": Shape("def f§(t):\n    return ir.IntegerType.isinstance(t)\n", "from mlir import ir\n", file="a.py"),
    "Python bindings": Shape("t = g(§)\nir.IntegerType.isinstance(t)\n", "from mlir import ir\n", file="a.py"),
}
