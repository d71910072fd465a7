"""What the rules for an op's syntax do when the op is not in the form that they expect."""

from codemods import Results, warning
from codemods.ir import PATTERN, Op


def unread(op: Op, release: int, cure: str, *, new: str = "", changes_after: str = ":") -> Results:
    """Reports the op, unless it has `new` in it, or is a CHECK that stops short of the part that changes."""
    rest = op.rest.masked
    if op.is_generic or (new and new in rest):
        return
    if not op.view.is_check:
        yield op.left(release, cure)
    elif changes_after in rest and rest.partition(changes_after)[2].strip(PATTERN + " "):
        yield warning(op.name.start, f"`{op.name.text}` is printed differently from {release}: {cure}")
