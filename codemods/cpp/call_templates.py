"""Rewrites a call from a template such as `{0}.isStrided({1...})`, moving as little text as it can."""

import re
from collections.abc import Iterable

from codemods.cpp.code import Code, Span
from codemods.cpp.editing import replace
from codemods.cpp.resolver import Call
from codemods.cpp.syntax import parse_expression
from codemods.engine.edits import Edit

_PLACEHOLDER = re.compile(r"((?:, )?\{\d\.\.\.\}|\{(?:\d|this)\}\.?)")
_POSTFIX = (
    "identifier qualified_identifier call_expression field_expression subscript_expression parenthesized_expression"
)


def is_postfix(code: Code, span: Span) -> bool:
    """Whether an operator can be applied to the expression with no parentheses around it."""
    node = parse_expression(code, *span)
    return node is not None and node.kind in (*_POSTFIX.split(), "string_literal", "number_literal")


def fill(code: Code, call: Call, end: int, template: str) -> list[Edit]:
    """`end` is where the call ends."""
    edits: list[Edit] = []
    text, done = "", call.start
    for index, piece in enumerate(_PLACEHOLDER.split(template)):
        before, span, after = _expand(code, call, piece) if index % 2 else (piece, None, "")
        text += before
        if span and span.start >= done:
            edits.append(replace(code, done, span.start, text))
            text, done = "", span.end
        elif span:
            text += code.spelling(*span)
        text += after
    return [*edits, replace(code, done, end, text)]


def _expand(code: Code, call: Call, placeholder: str) -> tuple[str, Span | None, str]:
    lead, _, name = placeholder.partition("{")
    name, _, dot = name.partition("}")
    if name == "this" and call.receiver is None:
        return "" if dot else "*this", None, ""
    if name == "this" and call.receiver:
        arrow = call.through_arrow
        return "*" if arrow and not dot else "", call.receiver.span, "->" if arrow and dot else dot
    arguments = call.arguments[int(name[0]) :][: None if name.endswith("...") else 1]
    if not arguments:
        return "", None, ""
    span = Span(arguments[0].start, arguments[-1].end)
    is_operand = bool(dot) and not is_postfix(code, span)
    return lead + "(" * is_operand, span, ")" * is_operand + dot


def type_at_start(code: Code, parameter: Span, type: str) -> Span | None:
    """Where the parameter spells this type, namespaces and spaces aside. `_` is any type."""
    tokens = (re.escape(token) for token in re.findall(r"\w+|\S", type))
    pattern = r"\s*".join(rf"(?:(?:::)?\w+::)*{token}\b" if token.isidentifier() else token for token in tokens)
    found = re.compile(rf"(?:const\s+)?{pattern}").match(code.text, *parameter)
    return parameter if type == "_" else Span(*found.span()) if found else None


def has_pack(code: Code, arguments: Iterable[Span]) -> bool:
    """Whether one of these may stand for any number of arguments."""
    return any(code.preceded_by(argument.end, "...", "__VA_ARGS__") for argument in arguments)
