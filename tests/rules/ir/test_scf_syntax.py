"""The rule `scf-syntax`."""

import pytest

from tests.rules.lit import assert_reported, assert_rewritten, migrated


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "scf.parallel (%i) {\n  scf.if %c {\n    scf.yield\n  }\n  scf.yield\n}\n",
            "scf.parallel (%i) {\n  scf.if %c {\n    scf.yield\n  }\n  scf.reduce\n}\n",
        )
    ],
)
def test_rewrites(old, new):
    assert_rewritten(old, new)


@pytest.mark.parametrize("text", ["scf.for %i = %a to %b step %c {\n  scf.yield\n}\n"])
def test_stays(text):
    assert migrated(text) == (text, [])


@pytest.mark.parametrize(("text", "finding"), [("%0 = scf.forall (%i) in (%n) -> T {}\n", "shared_outs")])
def test_is_reported(text, finding):
    assert_reported(text, finding)
