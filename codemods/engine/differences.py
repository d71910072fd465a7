"""Finds the lines that a rewrite changed, guided by its edits. `difflib` takes minutes for thousands of changes."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate, count
from typing import NamedTuple

_LINE = re.compile(r"[^\n]*\n|[^\n]+")


class Difference(NamedTuple):
    """A range of old lines and the new lines that replace it, counted from 0. Either range may be empty."""

    old: range
    new: range


def lines_of(text: str) -> list[str]:
    """Splits text as git does: only `\\n` ends a line."""
    return _LINE.findall(text)


def differences(old_text: str, new_text: str, old_offset: Callable[[int], int]) -> Iterator[Difference]:
    """`old_offset` says where a place in the new text came from. It is a hint: kept lines are always compared."""
    old, new = lines_of(old_text), lines_of(new_text)
    old_line_at = dict(zip(accumulate(map(len, old), initial=0), count()))
    new_starts = list(accumulate(map(len, new), initial=0))

    def next_kept(old_first: int, new_first: int) -> tuple[int, int]:
        for line in range(new_first, len(new)):
            origin = old_line_at.get(old_offset(new_starts[line]), -1)
            if old_first <= origin < len(old) and old[origin] == new[line]:
                return origin, line
        return len(old), len(new)

    old_start = new_start = 0
    while old_start < len(old) or new_start < len(new):
        if old_start < len(old) and new_start < len(new) and old[old_start] == new[new_start]:
            old_start, new_start = old_start + 1, new_start + 1
            continue
        old_stop, new_stop = next_kept(old_start, new_start)
        while old_start < old_stop and new_start < new_stop and old[old_stop - 1] == new[new_stop - 1]:
            old_stop, new_stop = old_stop - 1, new_stop - 1
        yield Difference(range(old_start, old_stop), range(new_start, new_stop))
        old_start, new_start = old_stop, new_stop
