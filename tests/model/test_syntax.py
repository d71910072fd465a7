import doctest

import pytest

from codemods.model import InvalidType, StridedLayout, parse_type, strides_and_offset


@pytest.mark.parametrize(
    "text",
    [
        "tensor<*xcomplex<f32>>",
        'tensor<0x?x!my.pair<a, b>, "x,>">',
        "vector<f32>",
        "vector<2x[4]xindex>",
        "memref<*xf32, 3>",
        "memref<4xvector<2xf32>, strided<[?], offset: -2>, #gpu.address_space<workgroup>>",
        "memref<2x2xf32, affine_map<(d0, d1)[s0] -> (d1 + s0, d0)>>",
    ],
)
def test_round_trip(text):
    assert str(parse_type(text)) == text


@pytest.mark.parametrize(
    "text", ["f32", "tensor<4x>", "vector<?xf32>", "tensor<[4]xf32>", "memref<4xf32, strided<[]>>"]
)
def test_invalid(text):
    with pytest.raises(InvalidType):
        parse_type(text)


def test_strides():
    mapped = parse_type("memref<2x3xf32, affine_map<(i, j)[n] -> (i * n + (j + 1) * 2 - 1)>>")
    assert strides_and_offset(mapped) == StridedLayout((None, 2), 1)
    assert strides_and_offset(parse_type("memref<2x0x4xf32>")) == StridedLayout((None, 4, 1))
    with pytest.raises(InvalidType):
        strides_and_offset(parse_type("memref<4xf32, affine_map<(i) -> (i mod 2)>>"))


def test_the_documented_session():
    failed, attempted = doctest.testfile("../../docs/type-model.md")
    assert attempted and not failed
