"""The form of an expression, and what a rewrite of it has to respect: precedence, packs and conversions."""

import re
from collections.abc import Iterable

from codemods.cpp.semantics.macros import macro_around
from codemods.cpp.semantics.usage import Usage
from codemods.cpp.semantics.variables import usages
from codemods.cpp.sites.matchers import Match
from codemods.cpp.text.calls import Call, call_parts, name_parts
from codemods.cpp.text.code import Code, Span
from codemods.cpp.text.scopes import Outline
from codemods.cpp.text.syntax import Node, parse_expression
from codemods.preprocessor.directives import CLOSE, OPEN

_EMPTY_VALUE = re.compile(r"(?:\w*::)*(?:None|nullopt|(?:(?P<class>\w+)(?:<[\w:]*>)?)?(?:\{\}|\(\)))")
_POSTFIX = (
    "identifier qualified_identifier call_expression field_expression subscript_expression parenthesized_expression "
    "string_literal number_literal"
).split()
_TIGHT = (*_POSTFIX, "compound_literal_expression", "template_function", "true", "false", "null", "this")
_PREFIX = ("unary_expression", "pointer_expression", "cast_expression")


def parts_of(node: Node | None) -> Call | None:
    """The receiver, qualifier, name and arguments of a call. A field or a plain name has no arguments."""
    return (call_parts(node) or name_parts(node, [])) if node else None


def braced_items(code: Code, span: Span) -> list[Span] | None:
    """The items of `{a, b}`. None for any other expression."""
    return code.items(span.start) if code.text[span.start] == "{" else None


def is_empty_value(code: Code, span: Span, *classes: str) -> bool:
    """Whether it is `{}`, `None`, `std::nullopt`, or one of these classes constructed from nothing."""
    found = _EMPTY_VALUE.fullmatch("".join(code.text[span.start : span.end].split()))
    return found is not None and found["class"] in (None, *classes)


def is_postfix(code: Code, span: Span) -> bool:
    """Whether an operator can be applied to the expression with no parentheses around it."""
    node = parse_expression(code, *span)
    return node is not None and node.kind in _POSTFIX


def needs_parentheses(code: Code, place: Span, new: Node | None) -> bool:
    """Whether an operator around `place` would bind more tightly than the expression that is put there."""
    if (new and new.kind in _TIGHT) or stands_alone(code, place):
        return False
    if new and new.kind in _PREFIX:
        return code.followed_by(place.end, ".", "->", "[", "(", "++", "--")
    if not new or new.kind != "binary_expression" or new["operator"].kind in ("&&", "||"):
        return True
    starts = _starts_an_item(code, place.start) or code.preceded_by(place.start, "&&", "||", "?", ":", OPEN)
    return not (starts and code.followed_by(place.end, *")]},;?:", "&&", "||", CLOSE))


def is_macro_parameter(code: Code, span: Span) -> bool:
    """Whether it is a parameter of the macro around it, and so may stand for any expression."""
    macro = macro_around(code.source.derived(Outline).at(span.start))
    return macro is not None and code.text[span.start : span.end] in macro.parameters


def has_pack(code: Code, arguments: Iterable[Span]) -> bool:
    """Whether one of these may stand for any number of arguments."""
    return any(code.preceded_by(argument.end, "...", "__VA_ARGS__") for argument in arguments)


def is_only_passed_or_compared(match: Match, span: Span) -> bool:
    """Whether it is only an argument or an operand of `==` or `!=`. If it initializes a local, each use must be."""
    code = match.code
    local = Usage(code, span).initialized
    if local and match.resolver.declarations.local(local.name, span.start) == local:
        return all(_is_passed_or_compared(code, usage.span) for usage in usages(local))
    return _is_passed_or_compared(code, span)


def _is_passed_or_compared(code: Code, span: Span) -> bool:
    if code.followed_by(span.end, "==", "!="):
        return True
    if code.preceded_by(span.start, "==", "!="):
        return not code.followed_by(span.end, ".")
    is_grouped = code.preceded_by(span.start, "(") and code.preceded_by(code.before(span.start), *"(=?:,", "return")
    return code.preceded_by(span.start, *"(,{") and code.followed_by(span.end, *"),}") and not is_grouped


def stands_alone(code: Code, span: Span) -> bool:
    """Whether it is a whole argument, item, statement or assigned value, so that any expression may replace it."""
    return _starts_an_item(code, span.start) and code.followed_by(span.end, *")]},;")


def _starts_an_item(code: Code, start: int) -> bool:
    is_assigned = code.preceded_by(start, "=") and not code.preceded_by(start, "==", "!=", "<=", ">=")
    return is_assigned or code.preceded_by(start, *"([{},;") or code.word_before(start) == "return"
