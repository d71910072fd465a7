"""Splits TableGen into tokens. Every `#ifdef` branch is read."""

import re
import sys
from functools import cache
from typing import NamedTuple

from codemods.engine.text import BOM

_DIRECTIVE = r"\#(?:ifn?def|define|else|endif)\b"
_SPACE = rf"(?: \s+ | //[^\r\n]* | {_DIRECTIVE}[^\r\n/]* | {BOM} )*+"
_TEXT = r""" "(?:[^"\\\r\n]++|\\.)*+" | \[\{ (?:[^}]++|\}(?!\]))*+ (?:\}\])? """
_WORD_OR_SIGN = rf"[\w$!]\w* | {_TEXT} | /\* | [-+]\d+ | \.\.\. | . | \Z"
_IN_HEAD = rf"""[^{{}};"/\[\#]++ | {_TEXT} | //[^\r\n]* | /\*[^*/]*\*/ | \[ | (?!{_DIRECTIVE})\#"""
_PLAIN_DEFINITION = rf"(?:def|class) \s+ \w+ (?=\s*[:<{{;]) (?:{_IN_HEAD})*+ (?: ; | \{{ (?:{_IN_HEAD}|;)*+ \}} )"
_COMMENT_EDGE = re.compile(r"/\*|\*/")


class Tokens(NamedTuple):
    """The text and the offset of each token. The last token is empty."""

    texts: list[str]
    starts: list[int]


def tokenize(text: str, start: int = 0, end: int = sys.maxsize) -> Tokens:
    """Splits a range of the text, and drops comments."""
    return _split(_pattern(_WORD_OR_SIGN), text, start, end)


def skim(text: str) -> Tokens:
    """Like `tokenize`, but a whole `def` or `class` is one token if a regular expression can find its name and end."""
    return _split(_pattern(f"{_PLAIN_DEFINITION} | {_WORD_OR_SIGN}"), text, 0, len(text))


@cache
def _pattern(token: str) -> re.Pattern[str]:
    return re.compile(f"{_SPACE} ({token})", re.VERBOSE | re.DOTALL | re.ASCII)


def _split(pattern: re.Pattern[str], text: str, start: int, end: int) -> Tokens:
    texts: list[str] = []
    starts: list[int] = []
    while True:
        for match in pattern.finditer(text, start, end):
            token = match[1]
            if token == "/*":
                start = _comment_end(text, match.end())
                break
            texts.append(token)
            starts.append(match.start(1))
            if not token:
                return Tokens(texts, starts)


def _comment_end(text: str, start: int) -> int:
    depth = 1
    for edge in _COMMENT_EDGE.finditer(text, start):
        depth += 1 if edge[0] == "/*" else -1
        if not depth:
            return edge.end()
    return len(text)


def is_text(token: str) -> bool:
    """Whether the token is a string or a code block."""
    return len(token) > 1 and (token[0] == '"' or token.startswith("[{"))


def unquote(token: str) -> str:
    """The content of a string or a code block."""
    if token[0] == "[":
        return token[2:-2]
    if "\\" not in token:
        return token[1:-1]
    return re.sub(r"\\(.)", lambda escape: {"n": "\n", "t": "\t"}.get(escape[1], escape[1]), token[1:-1])
