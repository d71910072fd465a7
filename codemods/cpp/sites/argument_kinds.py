"""What an argument is, in the terms of a pattern's `types` and a row's `arguments`."""

import re

from codemods.cpp.semantics.types import Type
from codemods.cpp.sites.matchers import Match
from codemods.cpp.text.code import Span

NUMBERS = "bool int unsigned int32_t int64_t uint32_t uint64_t size_t".split()
_IS_UNSIGNED_LITERAL = re.compile(r"\d[\w']*[uU][lL]*|\d[\w']*[lL][uU]").fullmatch


def has_type(type: Type, wanted: str, ignores_pointers: bool = False) -> bool | None:
    """`wanted` is like `mlir::Value`, `Operation *` or `ArrayRef<Value>|ValueRange`. None if it cannot be told."""
    if len(type.instances) > 1:  # It is one of several classes, which may each fit another alternative.
        classes = (type._replace(instances=(instance,)) for instance in type.instances)
        if all(has_type(each, wanted, ignores_pointers) for each in classes):
            return True
    answers = [_has_one_type(type, each.strip(), ignores_pointers) for each in wanted.split("|")]
    if any(answers):
        return True
    return None if None in answers else False


def _has_one_type(type: Type, wanted: str, ignores_pointers: bool) -> bool | None:
    if not ignores_pointers and type.pointers != wanted.count("*", wanted.rfind(">") + 1):
        return False
    name, _, element_name = wanted.rstrip("*& ").removesuffix(">").partition("<")
    is_named = type.derives_from(tuple(name.strip(": ").split("::")))
    if not is_named or not element_name:
        return is_named
    element = type.element() or type.argument(0)
    return _has_one_type(element, element_name, ignores_pointers) if element else None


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
        type = Type("unsigned")
    return bool(has_type(type, wanted, ignores_pointers=True))
