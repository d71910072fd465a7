"""The work for one site does not grow with the file."""

import pytest

from tests.counting import calls_at
from tools.benchmark.shapes import SHAPES


@pytest.mark.parametrize("label", SHAPES)
def test_twice_the_sites_add_twice_the_work(label, tree, migrate):
    def run(sites):
        SHAPES[label].write(tree({}), sites)
        assert migrate("--to", 22, "--dry-run", ".").status < 2

    few, more, most = calls_at((60, 120, 240), run)
    assert most - more < 2.1 * (more - few)
