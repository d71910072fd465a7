"""Takes a written type apart."""

import re
from functools import cache
from typing import NamedTuple

_TOKEN = re.compile(r"[\w$]+|::|[<>(),*&]")
_NOISE = frozenset(
    "const constexpr static inline virtual extern mutable typename template struct class volatile friend "
    "explicit typedef".split()
)
Part = tuple[str, tuple[str, ...]]
"""A name between `::`, with its template arguments."""


class TypeName(NamedTuple):
    parts: tuple[Part, ...]
    pointers: int
    is_reference: bool


@cache
def parse_type(text: str) -> TypeName:
    parts: list[Part] = []
    pointers = depth = argument_start = 0
    is_reference = False
    for found in _TOKEN.finditer(text):
        token = found[0]
        if depth == 1 and token in ",>)" and parts:
            parts[-1] = parts[-1][0], (*parts[-1][1], text[argument_start : found.start()].strip())
        if (depth == 0 and token in "<(") or (depth == 1 and token == ","):
            argument_start = found.end()
        if token in "<>()":
            depth += 1 if token in "<(" else -1
        elif depth == 0:
            pointers += token == "*"
            is_reference |= token == "&"
            if token not in _NOISE and token not in "*&,::":
                parts.append((token, ()))
    return TypeName(tuple(parts), pointers, is_reference)
