"""The rule `gpu-syntax`."""

import pytest

from tests.rules.lit import assert_reported, assert_rewritten, migrated


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('%0 = "gpu.block_id"() { dimension="z" } : () -> index\n', "%0 = gpu.block_id z\n"),
        ('// CHECK: "gpu.grid_dim"() {dimension = "y"}\n', "// CHECK: gpu.grid_dim y\n"),
    ],
)
def test_rewrites(old, new):
    assert_rewritten(old, new)


@pytest.mark.parametrize(
    "text",
    [
        "%0 = gpu.thread_id x\n",
        '%0 = "gpu.thread_id"() {dimension = #gpu<dim x>} : () -> index\n',
        "%0 = gpu.all_reduce maxsi %v {} : (i32) -> (i32)\n",
    ],
)
def test_stays(text):
    assert migrated(text) == (text, [])


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        ("%0 = gpu.all_reduce max %v uniform {} : (i32) -> (i32)\n", "maxsi"),
        ('%0 = "gpu.thread_id"() {dimension = "x", a} : () -> index\n', "custom form"),
        ('%0 = "gpu.thread_id"() {dimension = "x"}\n', "custom form"),
    ],
)
def test_is_reported(text, finding):
    assert_reported(text, finding)
