"""Work is counted in calls, which no other load on the machine changes."""

import cProfile
import gc
import re

import pytest

from tools.benchmark.shapes import SHAPES


@pytest.mark.parametrize("label", SHAPES)
def test_twice_the_sites_add_twice_the_work(label, tree, migrate):
    def calls(sites):
        SHAPES[label].write(tree({}), sites)
        gc.collect()  # The finalizers of earlier garbage would count as calls.
        with cProfile.Profile() as profile:
            assert migrate("--to", 22, "--dry-run", ".").status < 2
        return sum(entry.callcount for entry in profile.getstats())

    re.purge()  # A full cache would drop and compile patterns in the runs that are counted.
    calls(240)  # This fills the caches that outlive a run.
    few, more, most = map(calls, (60, 120, 240))
    assert most - more < 2.1 * (more - few)
