"""Encodings, unreadable files, and what is not parsed."""

import subprocess
import sys

import pytest

CODE = "from mlir.ir import IntegerAttr\né = 'ü'  # ß\nif IntegerAttr.isinstance( é ):  # kept\n\tpass\n"
MIGRATED = CODE.replace("import ", "import BoolAttr, ").replace(
    "IntegerAttr.isinstance( é )", "isinstance( é, (IntegerAttr, BoolAttr) )"
)


@pytest.mark.parametrize(
    "encode",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: f"# coding: latin-1\n{text}".encode("latin-1"),
        lambda text: text.rstrip().encode(),
        lambda text: f"\f\ntry: pass\nexcept E : pass\n{text}".encode(),
        lambda text: f"x = 1 + \\\n  2\nmatch x:\n  case (1 | 2) as y: pass\n{text}".encode(),
    ],
    ids="utf-8 crlf cr bom latin-1 unended odd-spaces continuation".split(),
)
def test_only_the_changed_bytes_change(encode, tree, migrate):
    path = tree({"a.py": encode(CODE)}) / "a.py"
    assert migrate("--to", 22, ".").status == 0
    assert path.read_bytes() == encode(MIGRATED)


@pytest.mark.parametrize("fault", [b"def f(:\n", b"x = '\xff'\n", b"print 'old'\n"])
def test_a_file_that_does_not_parse_is_one_finding(fault, tree, migrate):
    tree({"a.py": b"from mlir import ir\nir.F32Type.isinstance(x.owner.name)\n" + fault})
    result = migrate("--to", 22, "--output-format", "json", ".")
    assert (result.status, result.json["changed"]) == (1, [])
    assert ["does not parse" in each["message"] for each in result.json["findings"]] == [True]


def test_libcst_is_not_imported_without_a_trigger_and_the_bindings(tree):
    unrelated = (
        "from . import ir\nfor a in op.attributes: a.name, a.attr\nT.isinstance(v.owner.name)\nvector.splat(-1)\n"
        "if not key.verify(): Module.run(m)\ndef broken(:\n"
    )
    tree({"unrelated.py": unrelated, "ir.py": "", "new.py": "from mlir import ir  # ir.F32Type.isinstance(x)\ndef f(:"})
    program = (
        "import sys; from codemods.cli.main import main; print(main(['--to', '22', '.']), 'libcst' in sys.modules)"
    )
    output = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert output.splitlines()[-1] == "0 False"
    assert "warning[" not in output


def test_a_statement_that_only_libcst_refuses_is_a_finding(tree, migrate):
    tree({"a.py": "from mlir import ir\nir.F16Type.isinstance(x)\n(y): bool = ir.F32Type.isinstance(x)\n"})
    result = migrate("--to", 22, "--output-format", "json", ".")
    assert (result.status, result.json["changed"]) == (1, [])
    assert ["line 3 of a.py" in each["message"] for each in result.json["findings"]] == [True]
