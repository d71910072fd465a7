import pytest

from codemods.indexer import read_api
from codemods.upstream import History, listed_successors

SHIPPED = History.open()


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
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
        ("spv.IMul", "mnemonic", "spirv.IMul"),
        ("loop-coalescing", "flag", "affine-loop-coalescing"),
    ],
)
def test_ops_and_passes_of_real_releases(word, evidence, new):
    found = [each for step in SHIPPED.differences_under(word) for each in listed_successors(step)]
    assert (evidence, new) in [(each.evidence, each.new) for each in found]
