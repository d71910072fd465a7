"""Whether an expression may be repeated, dropped, or run at another time."""

import re

from codemods.cpp.semantics.classes import Class
from codemods.cpp.semantics.resolver import CASTS
from codemods.cpp.sites.matchers import Match
from codemods.cpp.sites.usage import is_macro_parameter
from codemods.cpp.text.calls import Call, call_parts
from codemods.cpp.text.code import Code, Span
from codemods.cpp.text.syntax import Node, parse_expression

_ASSIGNMENT = re.compile(r"\+\+|--|(?<![=!<>])=(?!=)")
_READS = re.compile(r"(?:get|is|has)(?!Or[A-Z]|And[A-Z])(?:[A-Z]\w*)?|size|empty|begin|end|first|second|top")
_RETURNS_A_FIELD = r"\{\s*(?:assert\([^;]*\);\s*)*return\s+[*&]?\w+\s*;\s*\}"
_READS_ANYWHERE = ("getType", "front", "back", "value")
_LEAVES = (
    "identifier qualified_identifier this number_literal string_literal char_literal true false null sizeof_expression"
).split()
_OPERATIONS = (
    "parenthesized_expression subscript_expression subscript_argument_list unary_expression binary_expression "
    "conditional_expression"
).split()


def has_assignment(code: Code, span: Span) -> bool:
    """Whether an assignment, `++` or `--` stands anywhere in the span."""
    return _ASSIGNMENT.search(code.text, *span) is not None


def may_have_effects(match: Match, span: Span) -> bool:
    """Like `not is_pure`, but a macro's parameter may have effects, and a lambda that is only written has none."""
    node = parse_expression(match.code, *span)
    if node is None or is_macro_parameter(match.code, span):
        return True
    if node.kind in ("binary_expression", "unary_expression", "conditional_expression"):
        return any(may_have_effects(match, child.span) for child in node.children)
    is_inert = node.kind in ("concatenated_string", "lambda_expression") or node.text == "{}"
    return not is_inert and not is_pure(match, node)


def is_pure_at(match: Match, span: Span) -> bool:
    """Like `is_pure`, for an expression that is not parsed yet, or a list in braces."""
    code = match.code
    if code.text[span.start] == "{":
        return all(is_pure_at(match, item) for item in code.items(span.start))
    return is_pure(match, parse_expression(code, *span))


def is_pure(match: Match, node: Node | None) -> bool:
    """Whether evaluating the expression changes nothing."""
    if node is None:
        return False
    if call := call_parts(node):
        if call.receiver and not is_pure(match, call.receiver):
            return False
        return _only_reads(match, node, call) and all(is_pure_at(match, argument) for argument in call.arguments)
    if node.kind in ("field_expression", "pointer_expression"):
        return is_pure(match, node["argument"])
    if node.kind == "compound_literal_expression":
        return _makes_a_view(match, node["type"]) and is_pure_at(match, node["value"].span)
    if node.kind in _OPERATIONS:
        return all(is_pure(match, child) for child in node.children)
    return node.kind in _LEAVES


def _only_reads(match: Match, node: Node, call: Call) -> bool:
    if call.name in (*CASTS, *_READS_ANYWHERE):
        return True
    holder = match.resolver.holder_of(call)
    if not holder:
        return not call.receiver and _makes_a_view(match, node["function"])
    if call.name == "get" and holder.is_llvm("Type", "Attribute", "unique_ptr", "shared_ptr"):
        return True
    declarers = holder.declarers(call.name)
    return bool(declarers) and all(each and _is_getter(each, call.name) for each in declarers)


def _makes_a_view(match: Match, name: Node) -> bool:
    type = match.resolver.named_type(name.span)
    return type is not None and type.is_llvm(
        "Type", "Attribute", "Value", "TypeRange", "ValueRange", "ArrayRef", "StringRef"
    )


def _is_getter(owner: Class, name: str) -> bool:
    if name in owner.accessors:
        return name != "create"
    if owner.is_upstream:
        return _READS.fullmatch(name) is not None
    body = owner.scope
    if not body or len(owner.members(name)) != 1:
        return False
    returns_a_field = re.compile(rf"\b{name}\(\)\s*(?:const\s*)?{_RETURNS_A_FIELD}")
    return returns_a_field.search(body.code.text, body.start, body.end) is not None
