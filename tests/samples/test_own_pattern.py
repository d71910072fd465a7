from pathlib import Path

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "samples/own-pattern"


def test_the_samples_work(tree, migrate):
    code = "bool f(mlir::Value v, mlir::Block *b) { return %s && %s; }"
    root = tree({"a.cpp": code % ("llvm::hasSingleElement(v.getUses())", "b->getOperations().size()==0")})
    own = "--table", SAMPLE / "one-use.toml", "--load", SAMPLE / "empty_block.py"
    assert migrate(*own, "--rule", "renames", "--rule", "empty-block", ".").status == 0
    assert (root / "a.cpp").read_text() == code % ("v.hasOneUse()", "b->empty()")


def test_the_guide_shows_them():
    guide = (ROOT / "docs/writing-rules.md").read_text()
    assert all((SAMPLE / name).read_text() in guide for name in ("one-use.toml", "empty_block.py"))
