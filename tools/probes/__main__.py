"""Grades `migrate` on one use of each declaration that changed: `python -m tools.probes 21 22`.

Of the uses that stop compiling, each is done (it compiles once migrated), reported, or silent. A use is broken if only
its migrated form fails. The silent and the broken are listed, and a broken one sets the exit status. Needs g++.
"""

import argparse
import sys
from collections import Counter

from codemods.upstream import History
from tools.mlir_sdk import RELEASES
from tools.probes.grading import grade
from tools.probes.uses import probes_between


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("origin", type=int, choices=RELEASES)
    parser.add_argument("target", type=int, choices=RELEASES)
    parser.add_argument("--under", default="", metavar="PREFIX", help="only the headers whose path starts with this")
    options = parser.parse_args()

    history = History.open()
    probes = probes_between(history.release(options.origin), history.release(options.target))
    chosen = [each for each in probes if each.header.startswith(options.under)]
    counts: Counter[str] = Counter()
    for probe, result in grade(chosen, options.origin, options.target):
        counts[result] += 1
        if result in ("silent", "broken"):
            print(f"{result}: {probe.as_function('use')}", flush=True)
    stopped = counts["done"] + counts["reported"] + counts["silent"]
    shares = (
        f"{counts[each]} {each} ({counts[each] / max(stopped, 1):.0%})" for each in ("done", "reported", "silent")
    )
    print(f"{stopped} of {len(chosen) - counts['invalid']} uses stop compiling: {', '.join(shares)}")
    print(f"{counts['broken']} broken. {counts['invalid']} more did not compile on {options.origin}.")
    return 1 if counts["broken"] else 0


if __name__ == "__main__":
    sys.exit(main())
