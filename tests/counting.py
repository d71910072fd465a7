"""Work is counted in calls, which no other load on the machine changes."""

import cProfile
import gc
import re


def calls_at(sizes, work):
    """The calls that `work(size)` makes for each size, once the caches that outlive a run are full."""
    re.purge()  # A full cache would drop and compile patterns in the runs that are counted.
    work(max(sizes))
    counts = []
    for size in sizes:
        gc.collect()  # The finalizers of earlier garbage would count as calls.
        with cProfile.Profile() as profile:
            work(size)
        counts.append(sum(entry.callcount for entry in profile.getstats()))
    return counts
