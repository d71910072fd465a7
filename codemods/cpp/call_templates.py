"""Rewrites a call from a template such as `{0}.isStrided({1...})`, moving as little text as it can."""

import re
from collections.abc import Iterable

from codemods.cpp.code import Code, Span
from codemods.cpp.editing import replace
from codemods.cpp.macros import macro_around
from codemods.cpp.resolver import Call
from codemods.cpp.scopes import Outline
from codemods.cpp.syntax import parse_expression
from codemods.engine.edits import Edit
from codemods.engine.row_templates import HOLE

_POSTFIX = (
    "identifier qualified_identifier call_expression field_expression subscript_expression parenthesized_expression"
)


def is_postfix(code: Code, span: Span) -> bool:
    """Whether an operator can be applied to the expression with no parentheses around it."""
    node = parse_expression(code, *span)
    return node is not None and node.kind in (*_POSTFIX.split(), "string_literal", "number_literal")


def fill(code: Code, call: Call, end: int, template: str) -> list[Edit]:
    """`end` is where the call ends."""
    for hole in HOLE.finditer(template):
        if hole["rest"] and int(hole["position"]) >= len(call.arguments):
            template = re.sub(rf",\s*{re.escape(hole[0])}|{re.escape(hole[0])}(?:\s*,\s*)?", "", template)
    if call.receiver is None:
        template = template.replace("{this}.", "")
    edits: list[Edit] = []
    text, done, read = "", call.start, 0
    for hole in HOLE.finditer(template):
        is_arrow = call.through_arrow and template.startswith("{this}.", hole.start())
        before, span, after = ("", _span(call, hole), "->") if is_arrow else _expand(code, call, hole)
        text += template[read : hole.start()] + before
        if span and span.start >= done:
            edits.append(replace(code, done, span.start, text))
            text, done = "", span.end
        elif span:
            text += code.spelling(*span)
        text, read = text + after, hole.end() + is_arrow
    return [*edits, replace(code, done, end, text + template[read:])]


def _span(call: Call, hole: re.Match[str]) -> Span | None:
    if not hole["position"]:
        return call.receiver.span if call.receiver else None
    arguments = call.arguments[int(hole["position"]) :][: None if hole["rest"] else 1]
    return Span(arguments[0].start, arguments[-1].end)


def _expand(code: Code, call: Call, hole: re.Match[str]) -> tuple[str, Span | None, str]:
    """The user's text for a hole, and what goes around it."""
    span = _span(call, hole)
    if span and hole["position"]:
        lead, is_tight = "", is_postfix(code, span) and not is_macro_parameter(code, span)
    else:
        lead = "*" * call.through_arrow if span else "*this"
        is_tight = not lead
    return (lead, span, "") if is_tight or is_whole_item(hole) else ("(" + lead, span, ")")


def is_whole_item(hole: re.Match[str]) -> bool:
    """Whether no operator of the template applies to the hole."""
    before, after = hole.string[: hole.start()].rstrip(), hole.string[hole.end() :].lstrip()
    return before[-1:] in "([{," and after[:1] in ")]},"


def is_macro_parameter(code: Code, span: Span) -> bool:
    """Such a name may stand for any expression."""
    macro = macro_around(code.source.derived(Outline).at(span.start))
    return macro is not None and code.text[span.start : span.end] in macro.parameters


def type_at_start(code: Code, parameter: Span, type: str) -> Span | None:
    """Where the parameter spells this type, namespaces and spaces aside. `_` is any type."""
    tokens = (re.escape(token) for token in re.findall(r"\w+|\S", type))
    pattern = r"\s*".join(rf"(?:(?:::)?\w+::)*{token}\b" if token.isidentifier() else token for token in tokens)
    found = re.compile(rf"(?:const\s+)?{pattern}").match(code.text, *parameter)
    return parameter if type == "_" else Span(*found.span()) if found else None


def has_pack(code: Code, arguments: Iterable[Span]) -> bool:
    """Whether one of these may stand for any number of arguments."""
    return any(code.preceded_by(argument.end, "...", "__VA_ARGS__") for argument in arguments)
