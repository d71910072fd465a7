"""From an expression to the expressions around it, which are parsed only when a rule asks for them."""

import re
from collections.abc import Iterator

from codemods.cpp.text.code import Code, Span
from codemods.cpp.text.scopes import CONTROL, statement_end, unbraced_statement_start
from codemods.cpp.text.syntax import Node, chain_start, parse_expression

# What may stand in a statement ahead of its expression: a keyword, a declaration, or a label.
_LEAD_IN = re.compile(r"\b(?:return|co_return|case|throw)\b|(?<![-+*/%&|^=!<>])=(?!=)|(?<!:):(?!:)")


class UnreadableExpression(Exception):
    """The code around an expression could not be parsed."""


def parent_of(node: Node) -> Node | None:
    """The expression that `node` is an operand, a receiver or an argument of. Parentheses are passed over.

    None for a whole statement, condition or initializer, and where the code around it cannot be read.
    """
    try:
        return next(ancestors_of(node), None)
    except UnreadableExpression:
        return None


def ancestors_of(node: Node) -> Iterator[Node]:
    """The expressions around `node`, innermost first, without parentheses. May raise `UnreadableExpression`."""
    code, span = node.code, node.span
    while True:
        whole = _whole_item(code, span)
        around = [each for each in _path_to(whole, span) if each.span != span]
        yield from (each for each in reversed(around) if each.kind not in _NOT_EXPRESSIONS)
        outer = _call_or_group_around(code, whole.span)
        if outer is None:
            return
        if outer.kind != "parenthesized_expression":
            yield outer
        span = outer.span


_NOT_EXPRESSIONS = ("parenthesized_expression", "subscript_argument_list")


def _path_to(node: Node, span: Span) -> Iterator[Node]:
    inner: Node | None = node
    while inner:
        yield inner
        inner = next((each for each in inner.children if each.start <= span.start and span.end <= each.end), None)


def _whole_item(code: Code, span: Span) -> Node:
    """The whole argument, condition, initializer or expression statement that the span is in."""
    start = unbraced_statement_start(code, span.start)
    end = statement_end(code, start)
    items = code.items(start - 1, end - 1 if code.text[end - 1] == ";" else end)
    for item in items:
        if item.start <= span.start and span.end <= item.end:
            lead_ins = _LEAD_IN.finditer(code.text, item.start, span.start)
            starts = [code.after(lead_in.end()) for lead_in in lead_ins]
            first = starts[:1] if code.word_at(item.start) in ("return", "co_return", "case", "throw") else [item.start]
            for candidate in dict.fromkeys((*first, *starts)):
                if not _is_declaration(code, candidate) and (node := parse_expression(code, candidate, item.end)):
                    return node
    if (
        code.preceded_by(span.start, *"(,")
        and code.followed_by(span.end, *"),")
        and (alone := parse_expression(code, *span))
    ):
        return alone
    raise UnreadableExpression


def _is_declaration(code: Code, start: int) -> bool:
    """`T *p = x` and `T &r = x` also parse as expressions, but nothing can be assigned to a product."""
    return re.compile(r"[\w:]+(?:<[^;=]*>)?\s*[*&]+\s*\w+\s*=(?!=)").match(code.text, start) is not None


def _call_or_group_around(code: Code, item: Span) -> Node | None:
    if not code.preceded_by(item.start, "(", ",") or not code.followed_by(item.end, ")", ","):
        return None
    opening = code.enclosing(item.start, "(", max(code.enclosing(item.start, "{"), 0))
    if opening < 0 or code.word_before(opening) in CONTROL:
        return None
    last = code.before(opening)
    if code.text[last] == ">" and (angle := code.opening(last)) > 0:
        last = code.before(angle)
    name = code.word_ending_at(last)
    start = chain_start(code, last + 1 - len(name)) if name and name != "return" else opening
    is_declared = start < opening and code.word_before(start) not in ("", "return", "else", "do", "new", "throw")
    is_call_of_a_result = start == opening and code.text[last] in ")]"
    if start < 0 or is_declared or is_call_of_a_result:
        return None
    return parse_expression(code, start, code.closing(opening) + 1)
