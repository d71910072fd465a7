"""Runs Python programs on real bindings: the old ones before the migration, and the new ones after."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from codemods.engine.catalogue import load_rule
from tools.mlir_sdk import Unavailable
from tools.python_bindings import NEW, OLD, fetch

SAMPLE = Path(__file__).parents[2] / "samples/bindings"


@pytest.fixture(scope="module")
def run_on():
    try:
        folders = {version: fetch(version) for version in (OLD, NEW)}
    except Unavailable as reason:
        (pytest.fail if os.environ.get("REQUIRE_MLIR") else pytest.skip)(str(reason))

    def run(version, program):
        environment = {**os.environ, "PYTHONPATH": str(folders[version])}
        return subprocess.run([sys.executable, "-B", program], env=environment, capture_output=True, text=True)

    return run


@pytest.mark.parametrize("program", sorted(path.name for path in SAMPLE.glob("*.py")))
def test_prints_the_same_before_and_after(program, run_on, migrate, tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "sample")
    before = run_on(OLD, folder / program)
    assert (before.returncode, bool(before.stdout)) == (0, True), before.stderr
    assert run_on(NEW, folder / program).returncode != 0

    assert migrate("--to", 22, "--output-format", "json", folder).json["findings"] == []
    after = run_on(NEW, folder / program)
    assert (after.returncode, after.stdout) == (0, before.stdout), after.stderr
    assert migrate("--to", 22, "--check", folder).status == 0


def test_each_class_that_is_rewritten_answers_as_before(run_on, migrate, tree):
    load_rule("python-isinstance")
    concrete = sys.modules["mlir_migrate_rules.python.python_isinstance"].CONCRETE
    listing = tree({"list.py": "from jaxlib.mlir import ir\nprint(*dir(ir))"}) / "list.py"
    classes = [name for name in run_on(OLD, listing).stdout.split() if re.fullmatch(concrete, f"mlir.ir.{name}")]
    types = (
        "i1 si8 index f16 bf16 tf32 f32 f64 f80 f128 f8E5M2 f8E4M3FN f8E4M3 f8E3M4 f8E4M3FNUZ f8E5M2FNUZ f8E4M3B11FNUZ "
        "f8E8M0FNU f6E2M3FN f6E3M2FN f4E2M1FN none complex<f32> tuple<> ()->() vector<2xf32> tensor<2xf32> "
        "tensor<*xf32> memref<2xf32> memref<*xf32> !other.type"
    ).split()
    attributes = (
        'true 1 1.0 "a" @a @a::@b [1] {a} unit i32 dense<1>:tensor<2xi32> dense<1.0>:tensor<2xf32> array<i1> '
        "array<i8> array<i16> array<i32> array<i64> array<f32> array<f64> strided<[1]> affine_map<(d0)->(d0)> "
        "affine_set<(d0):(d0>=0)> #other.attribute "
        'dense<"a">:tensor<2x!other.type>'
    ).split()
    lines = [
        "from jaxlib.mlir import ir",
        "context = ir.Context()",
        "context.allow_unregistered_dialects = True",
        f"Type = [ir.Type.parse(text, context) for text in {types}]",
        f"Attr = [ir.Attribute.parse(text, context) for text in {attributes}]",
        *(f"print('{name}', [ir.{name}.isinstance(x) for x in {name[-4:]}])" for name in classes),
    ]
    program = tree({"classes.py": "\n".join(lines)}) / "classes.py"
    before = run_on(OLD, program).stdout.splitlines()
    assert len(before) == len(classes) > 50
    assert all("True" in line for line in before)
    findings = migrate("--rule", "python-isinstance", "--output-format", "json", program).json["findings"]
    reported = {classes[each["line"] - 6] for each in findings}
    assert reported == {"DenseElementsAttr", "FloatType", "ShapedType"}
    assert migrate("--rule", "python-isinstance", "--unsafe-fixes", program).status == 0
    after = run_on(NEW, program).stdout.splitlines()
    changed = {old.split()[0] for old, new in zip(before, after, strict=True) if old != new}
    assert changed == reported - {"ShapedType"}  # These bindings have no dialect with a shaped type.
