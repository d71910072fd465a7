"""Where the declarations of a header that is gone are now."""

from collections import Counter
from collections.abc import Iterator

from codemods.upstream.declarations import Declaration
from codemods.upstream.evidence.step import Step
from codemods.upstream.renames import Rename

_SHARE_OF_NAMES = 0.3


def lost_headers(step: Step) -> Iterator[Rename]:
    lost = {each.name for each in step.differences if each.owner == "header" and each.kind == "removed"}
    declared: dict[str, list[Declaration]] = {header: [] for header in lost}
    for found in step.differences:
        for old in found.old:
            if old.header in lost and (old.name.isidentifier() or old.kind in ("op", "pass")):
                declared[old.header].append(old)
    for header in sorted(lost - step.old.unread_headers.keys()):
        with_included = [each for other in lost & step.old.reachable_headers(header) for each in declared[other]]
        if successors := _new_headers(step, declared[header]):
            yield Rename("headers", header, "header", " ".join(successors))
        elif declared[header] and _are_used_only_by_name(with_included):
            yield Rename("headers", header, "unused", " ".join(sorted({each.name for each in with_included})))


def _new_headers(step: Step, declared: list[Declaration]) -> list[str]:
    """Each header that is new, and has a good part of these declarations."""
    names = {step.successor(each.qualified_name) for each in declared}
    homes = Counter(header for name in names for header in {each.header for each in step.new.look_up(name)})
    main_homes = (home for home, count in homes.items() if count >= _SHARE_OF_NAMES * len(names))
    return sorted(home for home in main_homes if not step.old.has(home))


def _are_used_only_by_name(declared: list[Declaration]) -> bool:
    """A generator reads all the ops and passes that a file includes. The bindings' headers specialize templates."""
    return not any(each.kind in ("op", "pass") or "/Bindings/" in each.header for each in declared)
