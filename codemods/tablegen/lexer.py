"""Splits TableGen into tokens. Every `#ifdef` branch is read."""

import re
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?: \s+ | //[^\r\n]* | \#(?:ifn?def|define|else|endif)\b[^\r\n/]* | \xef\xbb\xbf )*+
    ( [\w$!]\w* | "(?:[^"\\\r\n]++|\\.)*+" | \[\{ .*? (?:\}\]|\Z) | /\* | [-+]\d+ | \.\.\. | . | \Z )""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_COMMENT_EDGE = re.compile(r"/\*|\*/")


class Tokens(NamedTuple):
    """The last token is empty."""

    texts: list[str]
    starts: list[int]


def tokenize(text: str, start: int = 0) -> Tokens:
    texts: list[str] = []
    starts: list[int] = []
    while True:
        for match in _TOKEN.finditer(text, start):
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
    if token[0] == "[":
        return token[2:-2]
    return re.sub(r"\\(.)", lambda escape: {"n": "\n", "t": "\t"}.get(escape[1], escape[1]), token[1:-1])
