"""The rule `printed-forms`."""

import pytest

from tests.rules.lit import assert_reported, assert_rewritten, migrated


@pytest.mark.parametrize(
    ("old", "new"), [("// CHECK: %[[A:[0-9]+]] = tensor.pad\n", "// CHECK: %[[A:[a-z_0-9]+]] = tensor.pad\n")]
)
def test_rewrites(old, new):
    assert_rewritten(old, new)


@pytest.mark.parametrize("text", ["// CHECK: %[[A:[0-9]+]] = memref.load\n", "// CHECK: %[[A:.*]] = memref.alloc()\n"])
def test_stays(text):
    assert migrated(text) == (text, [])


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        ("// CHECK: %0 = memref.alloc()\n", "printed with a name"),
        ("// CHECK: linalg.generic\n// CHECK: ^bb0(%arg1: f32)\n", "printed with a name"),
        ("// CHECK: memref.subview {{.*}} to memref<4xf32, #[[MAP]]>\n", "no map"),
    ],
)
def test_is_reported(text, finding):
    assert_reported(text, finding)
