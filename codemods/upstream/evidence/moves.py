"""The same declaration in another namespace, and aliases."""

from collections import Counter
from collections.abc import Callable, Iterator

from codemods.upstream.differences import Difference
from codemods.upstream.evidence.step import TYPES, Step, is_current, is_public, qualified
from codemods.upstream.renames import Rename

_SHARE_OF_MEMBERS = 0.6
_GENERATED_IN_EVERY_DIALECT = ("stringifyEnum", "symbolizeEnum")


def moved_types(step: Step) -> Iterator[Rename]:
    return _moved(step, [each for each in step.retired if each.old[0].kind in TYPES], _is_same_type)


def moved_functions(step: Step) -> Iterator[Rename]:
    """Variables and the enumerators of unscoped enums too."""
    retired = [each for each in step.retired if each.old[0].kind not in TYPES]
    return _moved(step, retired, lambda step, old, new: step.covers(new.new, old.old))


def _moved(
    step: Step, retired: list[Difference], is_same: Callable[[Step, Difference, Difference], bool]
) -> Iterator[Rename]:
    added: dict[str, list[Difference]] = {}
    for new in step.added:
        if new.new[0].header and new.name not in _GENERATED_IN_EVERY_DIALECT:
            added.setdefault(new.name, []).append(new)
    for old in retired:
        namesakes = added.get(old.name, [])
        may_move = old.old[0].header or old.old[0].kind in TYPES  # A type may also leave a class.
        if may_move and len(namesakes) == 1 and is_same(step, old, namesakes[0]):
            yield Rename("names", old.qualified_name, "namespace", namesakes[0].qualified_name)


def _is_same_type(step: Step, old: Difference, new: Difference) -> bool:
    if old.old[0].kind != new.new[0].kind or old.qualified_name in step.old.mnemonics:
        return False  # An op is known by its mnemonic: two dialects may each have a `ReturnOp`.
    if old.old[0].kind == "alias":
        return step.covers(new.new, old.old)
    before = {each.name for each in step.old.declared_in(old.qualified_name) if is_public(each)}
    now = {each.name for each in step.new.declared_in(new.qualified_name) if is_public(each)}
    return len(before & now) >= _SHARE_OF_MEMBERS * max(len(before), len(now))


def aliases(step: Step) -> Iterator[Rename]:
    """An alias of a class that is still there, or a class that has become a deprecated alias."""
    for found in step.retired:
        alias = (found.new or found.old)[0]
        if alias.kind == "alias" and alias.header and not alias.template:
            target = qualified(step.new, "mlir", alias.type)
            if is_current(step.new.look_up(target)):
                yield step.rename(found, "alias", target)


def moved_namespaces(step: Step) -> Iterator[Rename]:
    """Most of the names of a namespace went to one other."""
    moved = Counter(
        (each.old.rpartition("::")[0], each.new.rpartition("::")[0])
        for each in step.renames.values()
        if each.evidence in ("namespace", "dialect")
    )
    for (old, new), count in moved.items():
        if not step.old.is_type(old) and 2 * count > len({each.name for each in step.old.declared_in(old)}):
            yield Rename("namespaces", old, "namespace", new)
