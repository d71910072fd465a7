"""Fixes, and how many of them are merged into one new text."""

import re
from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from codemods.engine.findings import Finding


class Edit(NamedTuple):
    """Replaces the text from `start` up to `end`."""

    start: int
    end: int
    text: str
    shared: bool = False
    """Several fixes may ask for this same edit, such as a new import, and it is made once."""


class Fix:
    """Edits to one file, applied whole or not at all."""

    def __init__(self, *edits: Edit, unsafe: Finding | None = None) -> None:
        """`unsafe` says how behaviour would change. It is reported unless the user wants such fixes."""
        self.edits = edits
        self.unsafe = unsafe


# Two characters that would lex as one token, so that a space has to separate them.
_FUSES = re.compile(r"[\w$]{2}|::|/[/*]|>=|&&|\+\+|--", re.ASCII)


class Merge:
    """Applies each fix that overlaps no earlier one. The others wait for the next round."""

    def __init__(self, text: str, fixes: Iterable[Fix]) -> None:
        self.applied: list[Fix] = []
        self._old_ranges: list[tuple[int, int]] = []
        self._new_ranges: list[tuple[int, int]] = []
        self.text = self._splice(text, self._choose(fixes))

    def _choose(self, fixes: Iterable[Fix]) -> list[Edit]:
        taken: list[tuple[int, int]] = []
        shared: set[Edit] = set()
        ordered: list[tuple[tuple[int | str, ...], Edit]] = []
        for fix in fixes:
            edits = [edit for edit in fix.edits if edit not in shared]
            if not edits or any(_overlaps(taken, edit) for edit in edits):
                continue
            self.applied.append(fix)
            own = [edit for edit in edits if not edit.shared] or edits
            first, last = min(own).start, max(own).end
            for edit in edits:
                insort(taken, (edit.start, edit.end))
                if edit.shared:
                    shared.add(edit)
                # At one offset, inner fixes close first, and then outer fixes open first.
                nesting = (0, -first) if first < edit.start else (1, -last)
                order = (-1, 0, edit.text.lstrip()) if edit.shared else (*nesting, "")
                ordered.append(((edit.start, edit.end, *order, len(ordered)), edit))
        return [edit for _, edit in sorted(ordered)]

    def _splice(self, text: str, edits: Sequence[Edit]) -> str:
        pieces: list[str] = []
        length = done = 0

        def add(piece: str) -> None:
            nonlocal length
            if piece:
                if pieces and _FUSES.match(pieces[-1][-1] + piece[0]):
                    piece = " " + piece
                pieces.append(piece)
                length += len(piece)

        for start, end, new, _ in edits:
            add(text[done:start])
            new_start = length
            add(new)
            self._old_ranges.append((start, end))
            self._new_ranges.append((new_start, length))
            done = end
        add(text[done:])
        return "".join(pieces)

    def old_offset(self, new_offset: int) -> int:
        """Maps an offset in the new text to the old text."""
        index = bisect_right(self._new_ranges, new_offset, key=lambda span: span[0]) - 1
        if index < 0:
            return new_offset
        (old_start, old_end), (_, new_end) = self._old_ranges[index], self._new_ranges[index]
        return old_start if new_offset < new_end else old_end + new_offset - new_end


def _overlaps(taken: list[tuple[int, int]], edit: Edit) -> bool:
    index = bisect_left(taken, (edit.start, edit.end))
    return any(start < edit.end and edit.start < end for start, end in taken[max(index - 1, 0) : index + 1])
