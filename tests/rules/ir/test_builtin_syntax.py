"""The rule `builtin-syntax`."""

import pytest

from tests.rules.lit import assert_reported, assert_rewritten, migrated


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            '"a.b"() {operand_segment_sizes = dense<1> : vector<2xi32>}\n',
            '"a.b"() {operandSegmentSizes = array<i32: 1, 1>}\n',
        ),
        (
            '"a.b"() {result_segment_sizes = dense<[1,0]> : tensor<2xi32>}\n',
            '"a.b"() {resultSegmentSizes = array<i32: 1,0>}\n',
        ),
        ('a.b opaque<"_", "0xDEADBEEF"> : T\n', "a.b dense_resource<__elided__> : T\n"),
    ],
)
def test_rewrites(old, new):
    assert_rewritten(old, new)


@pytest.mark.parametrize("text", ["a.b {my_operand_segment_sizes = dense<1> : vector<2xi32>}\n", "!t = !my.type\n"])
def test_stays(text):
    assert migrated(text) == (text, [])


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        ('%0 = arith.constant opaque<"tf", "0x01"> : tensor<i8>\n', "dense_resource"),
        ("a.b {operand_segment_sizes = dense<1> : vector<2xi64>}\n", "array<i32"),
    ],
)
def test_is_reported(text, finding):
    assert_reported(text, finding)


@pytest.mark.parametrize(("result", "findings"), [("i + s", 1), ("i * 2 + s", 0)])
def test_a_map_that_was_the_same_type_as_strides_is_reported(result, findings, tree, migrate):
    types = f"memref<4xf32, affine_map<(i)[s] -> ({result})>>, memref<4xf32, offset: ?, strides: [1]>"
    tree({"a.mlir": f"func.func private @f({types})\n"})
    assert len(migrate("--to", 22, "--output-format", "json", ".").json["findings"]) == findings
