import pytest

from codemods.indexer import read_api
from codemods.upstream import History, listed_successors

SHIPPED = History.open()


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("int g(int); int f(int a) { return g(a + 1); }", "int g(int);", [("inline", "g(a + 1)")]),
        ("int g(int); int f(int a) { return g(a); }", "int g(bool);", []),
        ("int g(int); int f(int a) { return g(a); }", "", []),
        ("class C { int n; public: int f() { return n; } };", "class C { int n; };", []),
        ("class C {}; using f = C;", "class C {};", [("alias", "C")]),
        ("class C {}; using f = C;", "", []),
        ('void g(int); [[deprecated("Use g instead")]] void f(int);', "void g(int);", [("deprecation", "mlir::g")]),
        ('void g(long); [[deprecated("Use g instead")]] void f(int);', "void g(long);", []),
        ("void f(int);", "namespace a { void f(int); }", [("namespace", "mlir::a::f")]),
        ("void f(int);", "namespace a { void f(int); } namespace b { void f(int); }", []),
        ("void f(int);", "namespace a { void f(char); }", []),
        ("struct f { int a, b; };", "namespace a { struct f { int c; }; }", []),
        ("void f(int a, char b);", "void f(char b, int a);", [("parameters", "b, a")]),
        ("void f(int a);", "void f(std::optional<int> limit, int a);", [("parameters", "std::nullopt, a")]),
        ("void f(int a);", "void f(int a, bool strict);", []),
        ("void f(int a);", "void f(int a, bool strict = false);", []),
        ("void f(int a, bool strict);", "void f(int a);", []),
    ],
)
def test_evidence_and_its_near_misses(tree, old, new, expected):
    root = tree({f"{side}/include/mlir/A.h": f"namespace mlir {{ {code} }}" for side, code in enumerate((old, new))})
    history = History().followed_by({side + 1: read_api(str(side), root / str(side)) for side in (0, 1)})
    found = [each for step in history.differences_under("f") for each in listed_successors(step)]
    assert [(each.evidence, each.new) for each in found] == expected


@pytest.mark.parametrize(
    ("word", "evidence", "new"),
    [
        ("vector.insert_strided_slice", "part", "source valueToStore"),
        ("spv.IMul", "mnemonic", "spirv.IMul"),
        ("omp.wsloop", "op class", "omp::WsloopOp"),
        ("arith-expand", "factory", "mlir::arith::createArithExpandOpsPass"),
        ("loop-coalescing", "flag", "affine-loop-coalescing"),
    ],
)
def test_ops_and_passes_of_real_releases(word, evidence, new):
    found = [each for step in SHIPPED.differences_under(word) for each in listed_successors(step)]
    assert (evidence, new) in [(each.evidence, each.new) for each in found]


def test_an_op_of_another_dialect_is_no_successor():
    steps = [each for each in SHIPPED.differences_under("ReturnOp") if each.owner == "mlir::quant"]
    assert "removed" in [each.kind for each in steps]
    assert not [each for step in steps for each in listed_successors(step)]
