"""The rule `memref-syntax`."""

import pytest

from tests.rules.lit import assert_reported, assert_rewritten, migrated


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "%0 = bufferization.to_tensor %m : memref<4xf32>\n",
            "%0 = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>\n",
        )
    ],
)
def test_rewrites(old, new):
    assert_rewritten(old, new)


@pytest.mark.parametrize("text", ['%0 = my.atomic_rmw maxf %a, %m[] : !my.ptr<opaque<"FILE">>\n'])
def test_stays(text):
    assert migrated(text) == (text, [])


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        (
            "%0 = memref.subview %m[%i] [2] [1] : memref<4xf32> to memref<2xf32, affine_map<(i) -> (i + 1)>>\n",
            "offset: ?",
        )
    ],
)
def test_is_reported(text, finding):
    assert_reported(text, finding)
