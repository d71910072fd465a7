"""The names of an op's accessors, without and with the prefix."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codemods import Change, Project, Source, cpp, tablegen, upstream
from codemods.tablegen import Slot, camel_case

FIRST_PREFIXES = Change("first-dialects-prefixed", 14, has="mlir::scf::ForOp::getUpperBound")
MORE_PREFIXES = Change("more-dialects-prefixed", 15, has="mlir::memref::LoadOp::getMemref")
ALL_PREFIXED = Change("all-dialects-prefixed", 16, has="mlir::gpu::LaunchOp::getGridSizeX")

# The dialects of MLIR's that took the prefix before every dialect had to.
_PREFIXED_EARLY = dict.fromkeys("arith complex LLVM math scf shape".split(), FIRST_PREFIXES) | dict.fromkeys(
    "affine amdgpu amx arm_neon arm_sve bufferization cf emitc func linalg memref ml_program nvgpu NVVM pdl_interp "
    "quant ROCDL sparse_tensor tensor tosa transform vector x86vector".split(),
    MORE_PREFIXES,
)
_SUFFIXES = ("", "Attr", "AttrName", "Mutable")
_EMPTY_CALL_BACKWARDS = re.compile(r"\)\s*\(\s*(\w+)", re.ASCII)  # A search is quick only if it starts with a literal.
_NOT_AN_ACCESSOR = re.compile(
    r"(get|is|has|verify|emit|remove|resolve|build)([A-Z]|$)|(dump|erase|clone|empty|begin|end|front|back)$|(use|user|operand|result)_"
)
_SLOT_IN_TABLEGEN = re.compile(r":\s*\$(\w+)")


class Accessor(NamedTuple):
    """A generated accessor of one operand, attribute, result or region."""

    op: cpp.Class
    slot: Slot
    name: str
    """With the prefix."""


def accessor(definition: cpp.Class, name: str, argument_count: int) -> Accessor | None:
    """The generated accessor that an old name stands for."""
    for slot in sorted(definition.slots or (), key=lambda slot: slot.name != name):
        camel, suffix = camel_case(slot.name), name.removeprefix(slot.name)
        if name == _old_remover(slot.name) and slot.role == "attribute":
            return Accessor(definition, slot, f"remove{camel}Attr")
        if not slot.name or not name.startswith(slot.name) or suffix not in _SUFFIXES:
            continue
        if suffix.startswith("Attr") and slot.role == "operand" and not definition.is_upstream:
            continue  # But an operand of one of MLIR's ops may once have been an attribute.
        if not argument_count or suffix == "AttrName":
            return Accessor(definition, slot, f"get{camel}{suffix}")
        if suffix == "Attr" and argument_count == 1:
            return Accessor(definition, slot, f"set{camel}Attr")
    return None


def is_reserved(op: cpp.Class, slot: Slot) -> bool:
    """Whether every op already has a method named like this slot's getter, with another meaning."""
    is_sole = slot.arity == "variadic" and [each for each in op.slots or () if each.role == slot.role] == [slot]
    means_the_same = is_sole and slot.name == slot.role + "s"
    return slot.name in ("attributes", "operands", "operation", "regions") and not means_the_same


def prefix_change(op: cpp.Class) -> Change:
    """The change that gave this op's accessors their prefix."""
    return _PREFIXED_EARLY.get(op.path[-2], ALL_PREFIXED) if op.is_upstream else ALL_PREFIXED


def old_names_called(source: Source) -> set[str]:
    """The old accessor names that the file may call. Only those that end in `Attr` or `AttrName` take an argument."""
    if not (present := source.words & source.project.derived(_old_names)):
        return present
    return {name for name in present if name in source.derived(_empty_calls) or name.endswith(("Attr", "AttrName"))}


def plain_names_called(source: Source) -> set[str]:
    """The names that are called with no arguments and look like old accessors, but belong to no known op."""
    unknown = source.derived(_empty_calls) - source.project.derived(_old_names)
    return {name for name in unknown if not _NOT_AN_ACCESSOR.match(name)}


def sees_foreign_ops(source: Source) -> bool:
    """Whether the code may have old accessors, and names an op whose definition was not found."""
    names = (word for word in source.words_ending_in("Op") if word[0].isupper())
    return source.project.crosses(ALL_PREFIXED) and not all(cpp.is_class(source, name) for name in names)


def _empty_calls(source: Source) -> set[str]:
    return {name[::-1] for name in set(_EMPTY_CALL_BACKWARDS.findall(cpp.code_of(source).backwards))}


def slot_names_in(records: Source) -> list[str]:
    """The name in each `:$name` of a TableGen file, whether of an op, a type or an attribute."""
    return _SLOT_IN_TABLEGEN.findall(records.text)


def _old_names(project: Project) -> set[str]:
    """Every name that an accessor of the project's ops, or of MLIR's, may have had."""
    own = {name for source in tablegen.sources(project) for name in source.derived(slot_names_in)}
    history = upstream.history_of(project)
    unprefixed = history.slot_names(history.at(15))
    return {name for slot in own | unprefixed for name in _names_of(slot)}


def _names_of(slot: str) -> Iterator[str]:
    yield from (slot + suffix for suffix in _SUFFIXES)
    if "_" in slot:
        yield _old_remover(slot)


def _old_remover(slot: str) -> str:
    return f"remove{slot[:1].upper()}{slot[1:]}Attr"
