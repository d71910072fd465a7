"""Checks a Python rule on cases: code, what it becomes (None if it stays), and a part of each finding."""

import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check

IMPORTS = """\
from mlir import ir
from mlir.dialects import arith, llvm, memref, scf, stablehlo, vector
from mlir.passmanager import PassManager
"""
DYNAMIC = "ir.ShapedType.get_dynamic_size()"


def cases(*rows):
    return pytest.mark.parametrize("case", rows, ids=lambda row: row[0][:60])


def holds(rule, case, **options):
    before, after, *findings = case
    after = after and f"{IMPORTS}{after}\n"
    check(load_rule(f"python-{rule}"), f"{IMPORTS}{before}\n", after, findings=findings, path="a.py", **options)
