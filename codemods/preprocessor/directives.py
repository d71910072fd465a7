"""Hides a C++ file's comments and literals, and finds its preprocessor directives. Every offset is kept."""

import re
from functools import lru_cache
from typing import NamedTuple

from codemods.engine.project import Source
from codemods.engine.search import translate
from codemods.engine.text import BYTES, blank_bom

OPEN, CLOSE = "\x01", "\x02"
"""These markers enclose each macro body, and each piece of C++ in a TableGen file."""

_COMMENT_OR_LITERAL = re.compile(
    r"""( / (?: / (?:[^\r\n\\\x02]++ | \\(?:\r\n|[^\x02])?)*+ | \* [^\x02]*? \*/ )
        | " (?: (?<=R") ([^\s()\\"]{0,16}) \( .*? \) \2 " | (?:[^"\\\r\n\x02]++ | \\(?:\r\n|.))*+ " )
        | ' (?<![0-7a-fA-F9]') (?<![0-9a-fA-F]8') (?:[^'\\\r\n\x02] | \\.){1,10} ' )""",
    re.VERBOSE | re.DOTALL,
)
_CONTINUATION = re.compile(r"\\[ \t]*(?:\r\n?|\n)")
_DIRECTIVE = re.compile(r"#[ \t]*(\w*)[^\n]*")
_MACRO_HEAD = re.compile(r"[ \t]*(\w+)(?:\(([^)]*)\))?")
_PLAIN = bytes(10 if byte == 13 else 32 if 8 < byte < 13 and byte != 10 else min(byte, 127) for byte in range(256))
_PLAIN = _PLAIN.replace(b"\x7f", b"_")
_NO_MARKERS = {ord(OPEN): " ", ord(CLOSE): " "}


class Directive(NamedTuple):
    """A preprocessor line, with its continuations."""

    start: int
    end: int
    keyword: str
    argument_start: int

    @property
    def is_conditional(self) -> bool:
        """Whether it is an `#if`, `#elif`, `#else` or `#endif` of any kind."""
        return self.keyword.startswith(("if", "el", "endif"))


class Definition(NamedTuple):
    """The head of a `#define`."""

    name: str
    parameters: tuple[str, ...]
    body_start: int


class Scanned(NamedTuple):
    """A file's text and its directives."""

    text: str
    """Comments and literals are hidden, and a final `\\n` is added."""
    directives: list[Directive]

    def argument(self, directive: Directive) -> str:
        """What follows the keyword, on one line."""
        return " ".join(self.text[directive.argument_start : directive.end].split())

    def definition(self, directive: Directive) -> Definition | None:
        """The head of a `#define`. None for any other directive."""
        head = directive.keyword == "define" and _MACRO_HEAD.match(self.text, directive.argument_start, directive.end)
        return Definition(head[1], tuple(re.findall(r"\w+|\.\.\.", head[2] or "")), head.end()) if head else None


def scan(source: Source) -> Scanned:
    """Hides the file's comments and literals, and lists its directives."""
    return _scan(source.text)


@lru_cache(16)  # A scan is as large as its file, and is seldom needed again once the file is masked.
def _scan(written: str) -> Scanned:
    text = hide_literals(blank_bom(without_markers(written))) + "\n"
    directives: list[Directive] = []
    end = 0
    while (start := text.find("#", end)) >= 0 and (line := _DIRECTIVE.match(text, start)):
        end = line.end()
        if not text[text.rfind("\n", 0, start) + 1 : start].strip(" "):
            directives.append(Directive(start, end, line[1], line.end(1)))
    return Scanned(text, directives)


def without_markers(text: str) -> str:
    """Replaces any OPEN or CLOSE that the file itself holds with a space."""
    return text.translate(_NO_MARKERS) if OPEN in text or CLOSE in text else text


def hide_literals(text: str) -> str:
    """Blanks comments and empties strings. A raw string or a character literal becomes underscores."""
    parts = _COMMENT_OR_LITERAL.split(text)
    del parts[2::3]
    for index in range(1, len(parts), 2):
        before, found = parts[index - 1], parts[index]
        if found[0] == "/":
            parts[index] = " " * len(found)
        elif before[-1:] == "R" or found[0] == "'":
            parts[index] = "_" * len(found)
        else:
            parts[index] = '"' + " " * (len(found) - 2) + '"'
    text = "".join(parts)
    if "\\" in text:
        text = _CONTINUATION.sub(_spaces, text)
    return translate(text.encode(BYTES), _PLAIN).decode(BYTES)


def _spaces(match: re.Match[str]) -> str:
    return " " * len(match[0])
