"""What the rules for the syntax of several dialects have in common."""

import re

from codemods import Edit, Results, warning
from codemods.ir import PATTERN, Op, Piece


def unread(op: Op, release: int, cure: str, *, new: str = "", changes_after: str = ":") -> Results:
    """Reports the op, unless it has `new` in it, or is a CHECK that stops short of the part that changes."""
    rest = op.rest.masked
    if op.is_generic or (new and new in rest):
        return
    if not op.view.is_check:
        yield op.left(release, cure)
    elif changes_after in rest and rest.partition(changes_after)[2].strip(PATTERN + " "):
        yield warning(op.name.start, f"`{op.name.text}` is printed differently from {release}: {cure}")


def untype_position(op: Op) -> Results:
    """For an op that extracts from an aggregate, or inserts into one."""
    parts = op.read("% []") or op.read("% , % []")
    if parts and (edits := untyped(parts[-1])):
        yield op.view.fix(*edits)


def untyped(position: Piece) -> list[Edit]:
    """`[0]` for `[0 : i32]`."""
    typed = (item for item in position.items if re.fullmatch(r"\d+\s*:\s*\w+", item.text))
    return [item.becomes(item.text.partition(":")[0].strip()) for item in typed]
