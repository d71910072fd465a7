"""A project for MLIR 15 builds and passes its lit tests there, and on 22 after one run with no hand edit."""

import os
import shutil
import sys
from pathlib import Path

SAMPLE = Path(__file__).parents[2] / "samples/ledger"
RUNS = [("--round-amounts", "round.mlir"), ("--lower-ledger", "lower.mlir")]


def build_and_test(real, source, build, monkeypatch):
    real.build(source, build)
    with monkeypatch.context() as patch:
        patch.setenv("PATH", f"{build}:{Path(sys.executable).parent}:{os.environ['PATH']}")
        assert "Passed: 3" in real.run("lit", "--verbose", shutil.copytree(source / "test", build / "test"))
    return [real.run(build / "ledger-opt", flag, source / "test" / file).strip() for flag, file in RUNS]


def test_from_15_to_22(mlir, migrate, tmp_path, monkeypatch):
    old, new = mlir(15), mlir(22)
    source = shutil.copytree(SAMPLE, tmp_path / "source")
    before = build_and_test(old, source, tmp_path / "old", monkeypatch)
    assert migrate("--to", 22, "--output-format", "json", source).json["findings"] == []
    assert migrate("--to", 22, "--check", source).status == 0
    assert build_and_test(new, source, tmp_path / "new", monkeypatch) == before
