"""Pairs the reads of a variable with what sets it.

Any binder of a variable may reach any read. Where a function sets one name very often, that would make the work
for each site grow with the function, so there a read belongs to the binder just before it, or to none that is known.
"""

from bisect import bisect_left

from codemods.engine.project import Source
from codemods.python.binding import own_scope
from codemods.python.nodes import Node

_MANY = 50


def are_many(binders: list[Node]) -> bool:
    """Whether a variable is set too often to pair all binders with all reads. Repeated imports do not count."""
    return len(binders) >= _MANY and binders[0].kind != "ImportAlias"


def binders_reaching(read: Node) -> list[Node]:
    binders = read.tree.scopes.bindings(read.text, read)
    if not are_many(binders):
        return binders
    index = bisect_left(binders, read.start, key=lambda binder: binder.start)
    return [binders[index - 1]] if index and _is_only_binder(binders[index - 1], read) else []


def reads_reached(binder: Node) -> list[Node]:
    binders = binder.tree.scopes.bindings(binder.text, binder)
    if not are_many(binders):
        return binder.tree.scopes.uses(binder)
    reads = binder.source.derived_for(_reads_by_binder, (binders[0], binder.text))
    return reads.get(binder, []) + reads.get(None, [])


def _reads_by_binder(source: Source, variable: tuple[Node, str]) -> dict[Node | None, list[Node]]:
    reads: dict[Node | None, list[Node]] = {}
    for read in variable[0].tree.scopes.uses(*variable):
        reads.setdefault(next(iter(binders_reaching(read)), None), []).append(read)
    return reads


def _is_only_binder(binder: Node, read: Node) -> bool:
    """Whether each way to the read passes this binder, which is the last before it, and no other after that."""
    if binder.is_field("target", "For"):
        block = binder.parent["body"]
    elif binder.is_field("target", "AssignTarget") and not binder.parent.parent.holds(read):
        block = binder.parent.parent.parent
        block = block.parent if block.kind == "SimpleStatementLine" else block
    else:
        return False
    if not block.holds(read) or own_scope(read) is not own_scope(binder):
        return False
    loops = (each for each in read.ancestors() if each.kind in ("For", "While") and not each.holds(binder))
    return not any(read.tree.scopes.bindings(read.text, read, within=loop) for loop in loops)
