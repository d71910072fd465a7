"""What takes the place of a lost mnemonic, flag or parameter list. `renames` has the C++ names."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codemods.upstream.declarations import Declaration, Parameter
from codemods.upstream.differences import Difference

_CALLABLE = ("function", "constructor", "builder")
_OPTIONAL_PARTS = ("optional attribute", "optional operand")


class Successor(NamedTuple):
    """
    | `evidence`    | `old` is               | `new` is                                                      |
    |---------------|------------------------|---------------------------------------------------------------|
    | `mnemonic`    | an op                  | the mnemonic that its class now has                           |
    | `flag`        | a pass                 | the flag that its factory now has                             |
    | `parameters`  | a function or builder  | the new arguments, in terms of its parameters' names          |
    """

    old: Declaration
    evidence: str
    new: str

    def as_row(self) -> tuple[str, str]:
        return f"{self.old.owner} {self.old.name}", f"{self.evidence}\t{_label(self.old)}\t{self.new}"


def listed_successors(found: Difference) -> list[Successor]:
    """Those that a history has stored for a difference between two of its neighbours."""
    overloads = {_label(each): each for each in found.old}
    rows = (row.split("\t") for row in found.new_api.values("successors", f"{found.owner} {found.name}"))
    return [Successor(overloads[label], evidence, new) for evidence, label, new in rows]


def _label(old: Declaration) -> str:
    """Tells it from the other overloads."""
    return old.type if old.kind in ("op", "pass") else str(old)


def successors(found: Sequence[Difference]) -> Iterator[Successor]:
    """`found` is all the differences between two APIs. A declaration may get several successors."""
    added: dict[tuple[str, str], list[Declaration]] = {}
    for each in found:
        for new in each.new if each.kind == "added" else ():
            added.setdefault((new.kind, new.type), []).append(new)
    for each in found:
        for old in each.lost:
            if old.owner != each.owner or {"private", "protected", "deleted"} & set(old.specifiers):
                continue
            if old.kind in ("op", "pass"):
                yield from _by_type(old, each, added.get((old.kind, old.type), []))
            else:
                yield from _by_parameters(old, each)


def _by_type(old: Declaration, found: Difference, same_type: list[Declaration]) -> Iterator[Successor]:
    """An op keeps its class when it is renamed, and a pass its factory."""
    if not found.new and len(same_type) == 1:
        yield Successor(old, "mnemonic" if old.kind == "op" else "flag", same_type[0].name)


def _by_parameters(old: Declaration, found: Difference) -> Iterator[Successor]:
    names = [each.name for each in old.parameters]
    if old.kind not in _CALLABLE or not all(names) or "virtual" in old.specifiers:
        return
    if any(_takes_as_before(new, old) for new in found.new):
        return
    optional = _new_optional_parts(found) if old.kind == "builder" else set()
    options = [_arguments(old, new, optional) for new in found.gained if new.type == old.type and not new.is_deprecated]
    fitting = [each for each in options if each]
    if len(fitting) == 1:
        yield Successor(old, "parameters", ", ".join(fitting[0]))


def _takes_as_before(new: Declaration, old: Declaration) -> bool:
    count = len(old.parameters)
    return new.takes(count) and [each.type for each in new.parameters[:count]] == [each.type for each in old.parameters]


def _new_optional_parts(found: Difference) -> set[str]:
    """The names of the optional parts with no default that the op has gained."""
    before, now = (
        {part.name: part for op in api.declarations("op", api.mnemonics.get(found.owner, "")) for part in op.parameters}
        for api in (found.old_api, found.new_api)
    )
    gained = (part for name, part in now.items() if name not in before)
    return {part.name for part in gained if part.role in _OPTIONAL_PARTS and not part.default}


def _arguments(old: Declaration, new: Declaration, optional: set[str]) -> list[str]:
    """Empty unless each old parameter has a like among the new ones, and each other new one can be left absent."""
    known = {(each.name, each.type) for each in old.parameters}
    if not known <= {(each.name, each.type) for each in new.parameters}:
        return []
    arguments = [each.name if (each.name, each.type) in known else _absent(each, optional) for each in new.parameters]
    for each in reversed(new.parameters):
        if (each.name, each.type) in known or not each.default:
            break
        arguments.pop()
    return arguments if all(arguments) else []


def _absent(parameter: Parameter, optional: set[str]) -> str:
    """The argument that means "not given", if there is one."""
    if parameter.default:
        return parameter.default
    if parameter.type.startswith("std::optional<"):
        return "std::nullopt"
    is_nullable = parameter.type == "Value" or parameter.type.endswith("Attr")
    return f"{parameter.type}()" if parameter.name in optional and is_nullable else ""
