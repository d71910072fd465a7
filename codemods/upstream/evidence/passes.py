"""The same flag has a new factory, a new function that registers it, or a new struct of options."""

from collections.abc import Iterator

from codemods.upstream.api import Api
from codemods.upstream.declarations import Declaration
from codemods.upstream.evidence.step import Step, is_current, qualified
from codemods.upstream.renames import Rename


def renamed_passes(step: Step) -> Iterator[Rename]:
    for old in step.old.declared_in("pass"):
        for new in step.new.declarations("pass", old.name):
            yield from _registration(step, old, new)
            yield from _options(step, old, new)
            yield from _factory(step, old, new)


def _generated(api: Api, word: str) -> str:
    """The qualified name of something that is generated for a pass. Empty unless it has just one namespace."""
    namespaces = {each.namespace for each in api.homes_of(word) if each.namespace.startswith("mlir")}
    return f"{namespaces.pop()}::{word}" if len(namespaces) == 1 else ""


def _registration(step: Step, old: Declaration, new: Declaration) -> Iterator[Rename]:
    now = _generated(step.new, f"register{new.value}") or _generated(step.new, f"register{new.value}Pass")
    for word in (f"register{old.value}", f"register{old.value}Pass"):
        before = _generated(step.old, word)
        if before and now and not step.new.has(before):
            yield Rename("names", before, "pass", now)


def _options(step: Step, old: Declaration, new: Declaration) -> Iterator[Rename]:
    before, now = _generated(step.old, f"{old.value}Options"), _generated(step.new, f"{new.value}Options")
    if not step.old.is_type(before) or not step.new.is_type(now):
        return
    # The struct may be filled in by position, so new options must come last.
    is_prefix = [each.role for each in old.parameters] == [each.role for each in new.parameters[: len(old.parameters)]]
    if not step.new.has(before) and is_prefix and _keeps_defaults(step, old, new):
        yield Rename("names", before, "pass", now)
    by_flag = {each.role: each for each in new.parameters}
    for option in old.parameters:
        field = by_flag.get(option.role)
        if not field or not step.is_same_type(option.type, field.type) or step.new.members(now, option.name):
            continue
        if step.old.members(before, option.name) and step.new.members(now, field.name):
            yield Rename("members", f"{before}::{option.name}", "pass", field.name)


def _keeps_defaults(step: Step, old: Declaration, new: Declaration) -> bool:
    defaults = {each.role: each.default for each in new.parameters}
    return all(step.is_same_type(each.default, defaults[each.role]) for each in old.parameters if each.role in defaults)


def _factory_of(api: Api, definition: Declaration) -> str:
    return qualified(api, "mlir", definition.type) or _generated(api, definition.type.rpartition("::")[2])


def _factory(step: Step, old: Declaration, new: Declaration) -> Iterator[Rename]:
    before, now = _factory_of(step.old, old), _factory_of(step.new, new)
    if not before or not now or is_current(step.new.look_up(before)) or not _keeps_defaults(step, old, new):
        return
    anchors = [[each.type for each in definition.template] for definition in (old, new)]
    if anchors[1] and not step.is_same_type("".join(anchors[0]), anchors[1][0]):
        return  # It may not fit the pass manager that the code adds it to.
    olds = step.old.look_up(before)
    news = step.new.look_up(now)
    if all(step.covers([each._replace(type=overload.type) for each in news], [overload]) for overload in olds):
        yield Rename("names", before, "pass", now)
        return
    plain = [each for each in olds if each.takes(0)]
    if plain and _has_the_options_defaults(step, plain[0], new) and any(each.takes(0) for each in news):
        yield Rename("names", before, "pass", f"{now}()")


def _has_the_options_defaults(step: Step, factory: Declaration, definition: Declaration) -> bool:
    """A hand-written factory may have defaults of its own."""
    defaults = {each.name: each.default for each in definition.parameters}
    return all(
        each.name in defaults and step.is_same_type(each.default, defaults[each.name]) for each in factory.parameters
    )
