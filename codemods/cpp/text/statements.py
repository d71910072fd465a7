"""Reads a statement of the form `if (condition) return value;`."""

import re
from typing import NamedTuple

from codemods.cpp.text.code import Code, Span

_GUARDED_RETURN = re.compile(
    r"if\s*\(\s*(?:(?P<type>[\w:]+)\s+(?P<variable>\w+)\s*=\s*)?(?P<condition>[^;{}]*?)\s*\)"
    r"\s*(?P<brace>\{)?\s*return\b\s*(?P<value>[^;{}]*?)\s*;(?(brace)\s*\})"
)


class GuardedReturn(NamedTuple):
    """`if (condition) return value;` or `if (type variable = condition) return value;`, with or without braces."""

    type: str
    """Empty if no variable is declared."""
    variable: str
    condition: Span
    value: Span
    end: int
    has_else: bool
    next_start: int
    """Of the `else` branch, or of the next statement."""


def guarded_return_at(code: Code, start: int) -> GuardedReturn | None:
    """None if another kind of statement starts there, or if it holds a lambda or a list in braces."""
    found = _GUARDED_RETURN.match(code.text, start)
    if not found:
        return None
    following = code.after(found.end())
    has_else = code.word_at(following) == "else"
    if has_else:
        following = code.after(following + len("else"))
    condition, value = Span(*found.span("condition")), Span(*found.span("value"))
    return GuardedReturn(
        found["type"] or "", found["variable"] or "", condition, value, found.end(), has_else, following
    )
