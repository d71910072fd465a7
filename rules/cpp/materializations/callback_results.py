"""What a materialization callback returns, and how it says the same with a plain `Value`."""

import re

from codemods import Edit, cpp
from codemods.cpp import Node, Scope, Span

OPTIONAL = re.compile(r"(?:::)?(?:\w+::)?[oO]ptional\s*<\s*((?:::)?(?:mlir::)?Value)\s*>")
NEXT = "/*try the next*/"
"""Marks a null that stands for `std::nullopt`, so that a later run does not report it as one that stops the search."""
_EMPTY = ("nullopt", "None")
_NULL = ("nullptr", *(type + value for type in ("", "Value") for value in ("()", "{}", "(nullptr)", "{nullptr}")))
_NEVER_NULL = ("create", "createOrFold", "getResult", "getArgument", "addArgument")


def edits_for(body: Scope, declared: re.Match[str] | None) -> list[Edit] | None:
    """The edits that make a callback return a plain `Value`. `declared` is its return type, if that is an optional.

    The list is empty if it returns a `Value` already. None means that a person must do it.
    """
    code, edits = body.code, [Edit(*declared.span(), declared[1])] if declared else []
    for span in _returned(body):
        wrapper, value = _unwrapped(code, span)
        spelling = wrapper or declared
        if spelling and _is_empty(code, value):
            edits.append(Edit(*span, f"{spelling[1]}({NEXT})"))
        elif _is_optional(body, value):
            return None
        elif wrapper:
            edits.append(Edit(*wrapper.span(), wrapper[1]))
    return edits


def may_be_null(body: Scope) -> bool:
    """Whether a callback that returns an optional may fill it with a null."""
    values = (_unwrapped(body.code, span)[1] for span in _returned(body))
    return not all(_is_empty(body.code, value) or _is_never_null(body, value) for value in values)


def refusals(body: Scope) -> list[Span]:
    """Where a callback that returns a plain `Value` returns a null, and does not say why."""
    code = body.code
    nulls = (span for span in _returned(body) if cpp.without_namespaces(code.compact(*span)) in _NULL)
    return [span for span in nulls if NEXT not in code.spelling(*span)]


def _returned(body: Scope) -> list[Span]:
    return list(body.code.source.derived(cpp.Resolver).returned_values(body))


def _unwrapped(code: cpp.Code, returned: Span) -> tuple[re.Match[str] | None, Span]:
    """The class and the value in `std::optional<Value>(value)`."""
    found = OPTIONAL.match(code.text, *returned)
    opening = code.after(found.end()) if found else -1
    if not found or code.text[opening] not in "({" or code.closing(opening) != returned.end - 1:
        return None, returned
    return found, next(iter(code.items(opening)), Span(opening, opening))


def _is_empty(code: cpp.Code, value: Span) -> bool:
    return cpp.without_namespaces(code.compact(*value)) in ("", "{}", *_EMPTY)


def _is_optional(body: Scope, value: Span) -> bool:
    type = body.code.source.derived(cpp.Resolver).type_at(value)
    names_empty = any(cpp.occurrences(body.code, word, *value) for word in _EMPTY)
    return names_empty or bool(type and type.is_llvm("optional", "Optional"))


def _is_never_null(body: Scope, value: Span | None, seen: frozenset[int] = frozenset()) -> bool:
    """An input, a new op or a result of one, or a variable that holds nothing else."""
    code = body.code
    node = cpp.parse_expression(code, *value) if value else None
    if node is None:
        return False
    if node.kind == "conditional_expression":
        return all(_is_never_null(body, node[name].span, seen) for name in ("consequence", "alternative"))
    if node.kind == "subscript_expression":
        return _is_range_of_values(node["argument"])
    if call := cpp.call_parts(node):
        if call.name in ("front", "back"):
            return call.receiver is not None and _is_range_of_values(call.receiver)
        if call.name == "Value" and len(call.arguments) == 1:
            return _is_never_null(body, call.arguments[0], seen)
        return call.name in _NEVER_NULL
    local = code.source.derived(cpp.Resolver).declarations.local(node.text, node.start)
    if local is None or local.role != "variable":
        return False
    values = [local.initializer, *cpp.assigned_values(local)]
    is_only_assigned = sum(cpp.may_write(local, use) for use in cpp.uses(local)) < len(values)
    if local.offset in seen:
        return True
    return is_only_assigned and all(_is_never_null(body, each, seen | {local.offset}) for each in values)


def _is_range_of_values(node: Node) -> bool:
    type = node.code.source.derived(cpp.Resolver).type_of(node)
    return type is not None and type.is_llvm("ValueRange", "ResultRange", "OperandRange")
