"""The names of types as text: where a file defines them, and the parts of a written type."""

import re
from functools import cache
from typing import NamedTuple

from codemods.engine.project import Source
from codemods.engine.search import Prefixed

_CLASS_HEAD = r"\s+(?:(?:\[\[.*?\]\]|(?:alignas|[A-Z_0-9]+)(?:\([^()]*\))?)\s+)*(?:\w+::)*(\w+)\s*(?:[:{<]|final|/)"
_DEFINES_A_CLASS = [Prefixed(keyword, _CLASS_HEAD) for keyword in ("class", "struct")]
_DEFINES_AN_ALIAS = [Prefixed("using", r"\s+(\w+)\s*="), Prefixed("typedef", r"\b[^;{]*?(\w+)\s*;")]
_TOKEN = re.compile(r"[\w$]+|::|[<>(),*&]")
_NOISE = frozenset(
    "const constexpr static inline virtual extern mutable typename template struct class volatile friend "
    "explicit typedef".split()
)
Part = tuple[str, tuple[str, ...]]
"""A name between `::`, with its template arguments."""


class TypeName(NamedTuple):
    """A written type, split up."""

    parts: tuple[Part, ...]
    pointers: int
    is_reference: bool


def type_names(source: Source) -> dict[str, list[int]]:
    """By name, the offsets at which the file may define a class or an alias."""
    offsets: dict[str, list[int]] = {}
    for name, offset in (*_definitions(source, _DEFINES_A_CLASS), *source.derived(_aliases)):
        offsets.setdefault(name, []).append(offset)
    return offsets


def alias_names(source: Source) -> set[str]:
    """The aliases that the file defines in any scope, and perhaps some from its comments."""
    return {name for name, _ in source.derived(_aliases)}


def _aliases(source: Source) -> list[tuple[str, int]]:
    return _definitions(source, _DEFINES_AN_ALIAS)


def _definitions(source: Source, patterns: list[Prefixed]) -> list[tuple[str, int]]:
    return [(found[1], found.start(1)) for pattern in patterns for found in pattern.finditer(source.text)]


@cache
def parse_type(text: str) -> TypeName:
    """Splits a written type into its parts, and drops specifiers such as `const`."""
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
            if token == "*":
                pointers += 1
            elif token == "&":
                is_reference = True
            elif token not in _NOISE and token not in "*&,::":
                parts.append((token, ()))
    return TypeName(tuple(parts), pointers, is_reference)
