"""The coarse kind of an argument, in the terms of MLIR's index of signatures."""

from codemods import cpp
from codemods.cpp import Match, Span

_NUMBERS = "bool int unsigned int32_t int64_t uint32_t uint64_t size_t".split()
_OBJECTS = {
    "value": ["Value"],
    "op": ["OpState"],
    "type": ["Type"],
    "array": ["ArrayAttr"],
    "attribute": ["Attribute"],
    "location": ["Location"],
    "values": ["ValueRange"],
    "types": ["TypeRange"],
    "number": _NUMBERS,
    "string": ["string", "StringRef"],
    "function": ["lambda"],
    "builder": ["OpBuilder"],
}
_POINTERS = {"MLIRContext": "context", "Operation": "operation"}
_SEQUENCES = {"value": "values", "type": "types", "number": "numbers"}


def kind_of(match: Match, argument: Span) -> str | None:
    """None if it is not known. A literal 0 is also a null pointer."""
    return None if match.code.compact(*argument) == "0" else _kind(match.resolver.type_at(argument))


def _kind(type: cpp.Type | None) -> str | None:
    if type is None or type.pointers:
        return _POINTERS.get(type.short_name) if type and type.pointers == 1 else None
    if type.is_a("ArrayRef", "SmallVectorImpl"):
        return _SEQUENCES.get(_kind(type.element()) or "")
    if type.short_name.endswith(("Options", "Config")):
        return "options"
    return next((kind for kind, classes in _OBJECTS.items() if type.is_a(*classes)), None)
