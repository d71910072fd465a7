"""Writes a use of each declaration that a later release lacks."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codemods.upstream import Api, Declaration, Parameter, differences

_INTERNAL_NAMESPACES = {"detail", "impl", "internal"}
_NOT_FOR_USERS = {"private", "protected", "deleted"}
_TYPES = ("class", "enum", "alias")


class Probe(NamedTuple):
    """One function that uses one declaration."""

    header: str
    kind: str
    name: str
    parameters: str
    statement: str

    def as_function(self, name: str) -> str:
        return f"void {name}({self.parameters}) {{ {self.statement}; }}"


def probes_between(old: Api, new: Api) -> list[Probe]:
    """Sorted by header. Templates, operators and what is not public are left out."""
    lost = (each for found in differences(old, new) for each in _with_members(old, found.lost, is_gone=not found.new))
    probes = (_probe(old, each) for each in lost if _is_usable(old, each))
    return sorted({each for each in probes if each and _can_include(old, each.header)})


def _can_include(api: Api, header: str) -> bool:
    return header.endswith(".h") and "Bindings/" not in header and api.has(header)


def sample(probes: Sequence[Probe], seed: int, headers: int, each: int) -> list[Probe]:
    """A few probes from each of a few headers, since reading headers is what takes the compiler its time."""
    chance = random.Random(seed)
    by_header: dict[str, list[Probe]] = {}
    for probe in probes:
        by_header.setdefault(probe.header, []).append(probe)
    chosen = chance.sample(sorted(by_header), min(headers, len(by_header)))
    return sorted(probe for name in chosen for probe in chance.sample(by_header[name], min(each, len(by_header[name]))))


def _with_members(api: Api, lost: list[Declaration], is_gone: bool) -> Iterator[Declaration]:
    """A class that is gone stands for its members, so only the ways to make one are added."""
    for each in lost:
        if is_gone or each.kind not in _TYPES:
            yield each
        if is_gone and each.kind == "class":
            yield from (one for one in api.declared_in(each.qualified_name) if one.kind in ("builder", "constructor"))


def _enclosing_types(api: Api, declaration: Declaration) -> Iterator[Declaration]:
    """Innermost first."""
    owner = declaration.owner
    while api.is_type(owner):
        yield api.look_up(owner)[0]
        owner = owner.rpartition("::")[0]


def _is_usable(api: Api, declaration: Declaration) -> bool:
    path = declaration.qualified_name.split("::")
    is_cpp = path[0] in ("mlir", "llvm") or not declaration.owner
    if not is_cpp or declaration.name.startswith(("operator", "~")) or _INTERNAL_NAMESPACES.intersection(path):
        return False
    nested = (declaration, *_enclosing_types(api, declaration))
    return not any(each.template or _NOT_FOR_USERS.intersection(each.specifiers) for each in nested)


def _probe(api: Api, used: Declaration) -> Probe | None:
    name, header = used.qualified_name, [used, *_enclosing_types(api, used)][-1].header
    parameters, arguments = [], []
    if used.kind in ("function", "constructor", "builder"):
        for index, parameter in enumerate(used.parameters):
            parameters.append(str(Parameter(parameter.type, f"a{index}")))
            is_moved = parameter.type.endswith("&&") or parameter.type.startswith("std::unique_ptr")
            arguments.append(f"std::move(a{index})" if is_moved else f"a{index}")
    is_member = api.is_type(used.owner) and "static" not in used.specifiers
    if is_member and used.kind in ("function", "variable"):
        parameters.insert(0, f"{used.owner} &object")
        name = f"object.{used.name}"
    match used.kind:
        case "function":
            call = f"{name}({', '.join(arguments)})"
            statement = call if used.type == "void" else f"{used.type} result = {call}"
        case "constructor":
            statement = f"auto made = {used.owner}({', '.join(arguments)})"
        case "builder":
            parameters = ["mlir::OpBuilder &builder", "mlir::Location loc", *parameters]
            statement = f"builder.create<{used.owner}>({', '.join(['loc', *arguments])})"
        case "variable" | "enumerator":
            statement = f"auto value = {name}"
        case kind if kind in _TYPES:
            statement = f"{name} *pointer"
        case _:
            return None
    return Probe(header, used.kind, used.qualified_name, ", ".join(parameters), statement)
