"""Splits the text of a C++ declaration or type at its outermost level."""

import re

_BRACKET = re.compile(r"[()\[\]{}]|<(?<=\w<)(?![<=])|>(?<!->)(?<! >)")
FILLER = "#"


def flattened(text: str) -> str:
    """The text with all that is inside brackets filled in. A `<` is a bracket only right after a word."""
    parts, done = [], 0
    opened: list[str] = []
    for found in _BRACKET.finditer(text):
        bracket = found[0]
        if bracket in "([{<":
            if not opened:
                parts.append(text[done : found.end()])
                done = found.end()
            opened.append(bracket)
            continue
        while bracket != ">" and opened and opened[-1] == "<":
            opened.pop()  # It was a comparison.
        if opened and (bracket != ">" or opened[-1] == "<"):
            opened.pop()
            if not opened:
                parts.append(FILLER * (found.start() - done))
                done = found.start()
    return "".join(parts) + text[done:]


def split_list(text: str) -> list[str]:
    """The comma-separated items."""
    items, start = [], 0
    for part in flattened(text).split(","):
        if item := text[start : start + len(part)].strip():
            items.append(item)
        start += len(part) + 1
    return items
