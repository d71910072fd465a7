import shutil
from pathlib import Path

import pytest

SAMPLE = Path(__file__).parents[2] / "samples/folders"


@pytest.mark.parametrize("target", [None, 16, 17], ids=["before on 16", "after on 16", "after on 17"])
def test_builds_and_folds(target, mlir, migrate, tmp_path):
    real = mlir(target or 16)
    source = shutil.copytree(SAMPLE, tmp_path / "source")
    if target:
        result = migrate("--rule", "fold-adaptor", "--rule", "memref-builder", "--to", target, source)
        folds = {16: 5, 17: 4}[target]  # On 16 the dialect also gets `useFoldAPI`.
        assert (result.status, result.out.splitlines()[-3]) == (0, f"Fixes: fold-adaptor {folds}, memref-builder 1")
    build = real.build(source, tmp_path / "build")
    folded = real.run(build / "calc-opt", "--canonicalize", source / "test/fold.mlir")
    assert sorted(line.split()[-1] for line in folded.splitlines() if "calc.constant" in line) == ["18", "7"]
    assert "calc.s" not in folded
