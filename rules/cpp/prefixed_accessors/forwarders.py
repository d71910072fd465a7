"""Hand-written getters that do just what the generated getter of the same name now does."""

from codemods import Edit, cpp
from codemods.tablegen import Slot


def forwarder_removal(op: cpp.Class, slot: Slot, suffix: str = "") -> Edit | None:
    """Deletes `T getFoo() { return foo(); }`, if the op's own record has it."""
    if op.record is None:
        return None
    code, definition = cpp.code_of(op.record.source), op.record.definition
    getter = slot.getter + suffix
    for name in cpp.occurrences(code, getter, definition.start, definition.end):
        method = cpp.signature_at(name)
        if not method or not method.body or not method.return_type or method.parameters or method.specifiers:
            continue
        start = method.return_type.start
        is_plain = name.qualified_start == name.start and code.spelling(method.body.head_start, start) == ""
        is_labelled = code.source.starts_line(start) and code.compact(method.body.head_start, start).endswith(":")
        body = "".join(code.spelling(method.body.start + 1, method.body.end).split())
        forwards = body in (f"return{slot.name}{suffix}();", f"return{getter}();")
        returned = cpp.without_namespaces(code.compact(*method.return_type))
        if (is_plain or is_labelled) and forwards and returned in _generated_types(slot, suffix):
            return cpp.remove_member(code, cpp.Span(start, method.body.end + 1))
    return None


def _generated_types(slot: Slot, suffix: str) -> tuple[str, ...]:
    """The return types of the generated getter. A getter with any other converts, and callers may rely on that."""
    if slot.role == "attribute":
        return (cpp.without_namespaces(slot.storage_type if suffix else slot.value_type),)
    if slot.role == "operand":
        return ("operand_range", "OperandRange") if slot.arity == "variadic" else ("Value",)
    return ()
