"""Our reader and `llvm-tblgen --dump-json` read MLIR's own dialects alike."""

import json

import pytest

from codemods import Project
from codemods.tablegen import OpDefinition
from codemods.tablegen.library import records_in

DIALECTS = [
    "MemRef/IR/MemRefOps.td",
    "LLVMIR/LLVMOps.td",
    "Vector/IR/VectorOps.td",
    "Tosa/IR/TosaOps.td",
    "GPU/IR/GPUOps.td",
]


def their_slot(dump, constraint, name):
    record = dump[constraint["def"]]
    if "OpVariable" in record["!superclasses"]:
        record = dump[record["constraint"]["def"]]
    kinds = set(record["!superclasses"])
    arity = "variadic" if "Variadic" in kinds else "optional" if "Optional" in kinds else "one"
    return name or "", "attribute" if kinds & {"Attr", "Property"} else "operand", arity


@pytest.mark.parametrize("release", [16, 22])
@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("with_includes", [True, False], ids=["with -I", "on shipped facts"])
def test_ops(release, dialect, with_includes, mlir):
    real = mlir(release)
    path = (real.include / "mlir/Dialect" / dialect).resolve()
    dump = json.loads(real.run("llvm-tblgen", "--dump-json", "-I", real.include, path))
    siblings = [str(sibling) for sibling in path.parent.glob("*.td")]
    project = Project(siblings, include_folders=[str(real.include)] if with_includes else [])

    ops = [record for record in records_in(project.files[str(path)]) if "Op" in record.ancestors]
    assert len(ops) > 20
    for op in ops:
        theirs = dump[op.name]
        expected = [their_slot(dump, *argument) for argument in theirs["arguments"]["args"]]
        assert [slot[:3] for slot in OpDefinition(op).arguments] == expected, op.name
        assert (op["hasFolder"], op["cppNamespace"]) == (theirs["hasFolder"], theirs["cppNamespace"]), op.name
