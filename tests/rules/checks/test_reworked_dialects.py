"""The rule `reworked-dialects`."""

import pytest

from tests.rules.lit import assert_reported, migrated


@pytest.mark.parametrize(
    "text",
    [
        "omp.parallel {\n  omp.terminator\n}\n",
        "omp.wsloop {\n  omp.loop_nest (%i) : i32 = (%a) to (%b) step (%c) {}\n}\n",
        "%0 = spirv.IAdd %spv.a, %b : i32\n",
    ],
)
def test_stays(text):
    assert migrated(text) == (text, [])


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        ("#e = #sparse_tensor.encoding<{dimLevelType = []}>\n", "`map`"),
        ('%0 = "tosa.concat"(%a) {axis = 0} : (T) -> T\n', "TOSA"),
        ("omp.wsloop for (%i) : i32 = (%a) to (%b) step (%c) {}\n", "loop_nest"),
        ("omp.simd {\n  omp.terminator\n}\n", "remove it"),
        ("transform.structured.tile %0\n", "tile_using_for"),
    ],
)
def test_is_reported(text, finding):
    assert_reported(text, finding)
