"""Hand-written getters that do just what the generated getter of the same name now does."""

import re

from codemods import Edit, cpp
from codemods.tablegen import Slot

_COMMENT_LINES = r"(?P<comment>(?:^[ \t]*//.*\n)*)"
_ENDS_A_GROUP = re.compile(r"[ \t]*(?:\r?\n[ \t]*)(?:\r?\n|\}\])")


def forwarder_removal(op: cpp.Class, slot: Slot, suffix: str = "") -> Edit | None:
    """Deletes `T getFoo() { return foo(); }`, if the op's own record has it."""
    if op.record is None:
        return None
    source, definition = op.record.source, op.record.definition
    getter = slot.getter + suffix
    member = rf"(?P<type>[\w:<>]+)\s+{getter}\(\)\s*\{{\s*return\s+(?:{slot.name}{suffix}|{getter})\(\);\s*\}};?"
    pattern = re.compile(rf"{_COMMENT_LINES}(?:^|(?<=\[\{{))[ \t]*{member}", re.MULTILINE)
    found = pattern.search(source.text, definition.start, definition.end)
    if not found or _short(found["type"]) not in _generated_types(slot, suffix):
        return None
    start, end = source.whole_lines(found.start("type"), found.end())
    owns_comment = found["comment"] and _ENDS_A_GROUP.match(source.text, found.end())
    return Edit(found.start() if owns_comment else start, end, "")


def _generated_types(slot: Slot, suffix: str) -> tuple[str, ...]:
    """Any other return type converts, and callers may count on that."""
    if slot.role == "attribute":
        return (_short(slot.storage_type if suffix else slot.value_type),)
    if slot.role == "operand":
        return ("operand_range", "OperandRange") if slot.arity == "variadic" else ("Value",)
    return ()


def _short(type: str) -> str:
    return re.sub(r"\w*::|\s", "", type)
