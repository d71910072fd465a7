"""What an argument is, in the terms of a row's `arguments` and of MLIR's index of signatures."""

import re

from codemods import cpp
from codemods.cpp import Match, Span

NUMBERS = "bool int unsigned int32_t int64_t uint32_t uint64_t size_t".split()
_OBJECTS = {
    "value": ["Value"],
    "op": ["OpState"],
    "type": ["Type"],
    "array": ["ArrayAttr"],
    "attribute": ["Attribute"],
    "location": ["Location"],
    "values": ["ValueRange"],
    "types": ["TypeRange"],
    "number": NUMBERS,
    "string": ["string", "StringRef"],
    "function": ["lambda"],
    "builder": ["OpBuilder"],
}
_POINTERS = {"MLIRContext": "context", "Operation": "operation"}
_IS_UNSIGNED_LITERAL = re.compile(r"\d[\w']*[uU][lL]*|\d[\w']*[lL][uU]").fullmatch
_SEQUENCES = {"value": "values", "type": "types", "number": "numbers"}


def fits(match: Match, argument: Span, wanted: str) -> bool | None:
    """`wanted` is one of a row's `arguments`. None if the argument's type is not known."""
    text = match.code.compact(*argument)
    if wanted.startswith("="):
        return any(re.fullmatch(rf"(?:\w*::)*{re.escape(each)}", text) for each in wanted[1:].split("|="))
    if wanted.startswith("~"):
        return wanted[1:] in text
    if wanted == "_":
        return True
    type = match.resolver.type_at(argument)
    if type is None:
        return None
    if _IS_UNSIGNED_LITERAL(text):  # The resolver calls every number an `int`.
        type = cpp.Type("unsigned")
    names = [name.removesuffix(">").partition("<") for name in wanted.split("|")]
    element = type.element() if "<" in wanted else None
    return type.is_a(*(name for name, _, held in names if not held or (element and element.is_a(held))))


def kind_of(match: Match, argument: Span) -> str | None:
    """None if it is not known. A literal 0 is also a null pointer."""
    return None if match.code.compact(*argument) == "0" else _kind(match.resolver.type_at(argument))


def _kind(type: cpp.Type | None) -> str | None:
    if type is None or type.pointers:
        return _POINTERS.get(type.short_name) if type and type.pointers == 1 else None
    if type.is_llvm("ArrayRef", "SmallVectorImpl"):
        return _SEQUENCES.get(_kind(type.element()) or "")
    if type.short_name.endswith(("Options", "Config")):
        return "options"
    return next((kind for kind, classes in _OBJECTS.items() if type.is_llvm(*classes)), None)
