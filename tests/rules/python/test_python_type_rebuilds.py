"""The rule `python-type-rebuilds`."""

import pytest

from tests.rules.bindings import cases, holds


@pytest.mark.parametrize(
    ("kind", "arguments", "carried", "example"),
    [
        (
            "MemRefType",
            "s, t.element_type",
            "memory_space=t.memory_space",
            "memref<4xf32, 3> this gives memref<2x2xf32>",
        ),
        ("RankedTensorType", "t.shape, e", "encoding=t.encoding", "#sparse> this gives tensor<4x?xi8>"),
        ("VectorType", "t.shape, e", "scalable=t.scalable_dims", "vector<[4]xf32> this gives vector<4xi8>"),
        ("VectorType", "s, t.element_type", None, "scalable sizes"),
        ("RankedTensorType", "s, t.element_type", None, "encoding"),
    ],
)
def test_a_rebuild_that_loses_a_part(kind, arguments, carried, example):
    code = f"def f(t: ir.{kind}): return ir.{kind}.get({arguments})"
    holds("type-rebuilds", (code, None, example))
    holds("type-rebuilds", (code, f"{code[:-1]}, {carried})") if carried else (code, None, example), unsafe_fixes=True)


@cases(
    ("def f(t: ir.MemRefType): ir.MemRefType.get(s, t.element_type, memory_space=m)", None),
    ("def f(t: ir.MemRefType): ir.MemRefType.get(t.shape, t.element_type, t.layout)", None),
    ("def f(t: ir.VectorType): ir.MemRefType.get(t.shape, t.element_type)", None),
    ("def f(array): ir.RankedTensorType.get(array.shape, e)", None),
    ("def f(t): ir.MemRefType.get(s, t.element_type)", None, "type is not known"),
)
def test_other_types_are_no_rebuilds(case):
    holds("type-rebuilds", case, unsafe_fixes=True)
