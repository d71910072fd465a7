"""Hides all that is not C++ code, and keeps every offset.

Comments and directives become spaces, and strings are emptied. Each macro body, and each piece of C++ in a
TableGen file, stays where it is between OPEN and CLOSE, so one scan serves all of them.
"""

import re
from typing import NamedTuple

from codemods.engine.search import translate
from codemods.engine.source import BYTES, Language, Source
from codemods.tablegen.embedded import pieces

OPEN, CLOSE = "\x01", "\x02"
PASTED = "$"
"""Fills the place of text that `#` or `##` puts in."""

_COMMENT_OR_LITERAL = re.compile(
    r"""( / (?: / (?:[^\r\n\\\x02]++ | \\(?:\r\n|[^\x02])?)*+ | \* [^\x02]*? \*/ )
        | " (?: (?<=R") ([^\s()\\"]{0,16}) \( .*? \) \2 " | (?:[^"\\\r\n\x02]++ | \\(?:\r\n|.))*+ " )
        | ' (?<![0-7a-fA-F9]') (?<![0-9a-fA-F]8') (?:[^'\\\r\n\x02] | \\.){1,10} ' )""",
    re.VERBOSE | re.DOTALL,
)
_CONTINUATION = re.compile(r"\\[ \t]*(?:\r\n?|\n)")
_DIRECTIVE = re.compile(r"#[ \t]*(\w*)[^\n]*")
_MACRO_HEAD = re.compile(r"[ \t]*(\w+)(?:\(([^)]*)\))?")
_PASTE = re.compile(r"[ \t]*##[ \t]*|#[ \t]*")
_ESCAPE = re.compile(r"\\(.)")
_PLAIN = bytes(10 if byte == 13 else 32 if 8 < byte < 13 and byte != 10 else min(byte, 127) for byte in range(256))
_PLAIN = _PLAIN.replace(b"\x7f", b"_")
_NO_MARKERS = {ord(OPEN): " ", ord(CLOSE): " "}


class Directive(NamedTuple):
    start: int
    end: int
    keyword: str


class Macro(NamedTuple):
    name: str
    parameters: tuple[str, ...]
    start: int
    end: int


class Masked(NamedTuple):
    text: str
    """ASCII. Whitespace is spaces and `\\n`. One character longer than the source."""
    directives: list[Directive]
    macros: dict[int, Macro]


def mask(source: Source) -> Masked:
    text = source.text.translate(_NO_MARKERS) if OPEN in source.text or CLOSE in source.text else source.text
    if source.language is not Language.CPP:
        return Masked(_hide_literals(_only_embedded_code(source, text)) + "\n", [], {})
    if text.startswith("\xef\xbb\xbf"):
        text = "   " + text[3:]
    return _hide_directives(_hide_literals(text))


def _hide_literals(text: str) -> str:
    parts = _COMMENT_OR_LITERAL.split(text)
    del parts[2::3]
    parts[1::2] = [
        " " * len(found)
        if found[0] == "/"
        else "_" * len(found)
        if before[-1:] == "R" or found[0] == "'"
        else '"' + " " * (len(found) - 2) + '"'
        for before, found in zip(parts[::2], parts[1::2], strict=False)
    ]
    text = "".join(parts)
    if "\\" in text:
        text = _CONTINUATION.sub(_spaces, text)
    return translate(text.encode(BYTES), _PLAIN).decode(BYTES)


def _spaces(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _hide_directives(text: str) -> Masked:
    directives: list[Directive] = []
    macros: dict[int, Macro] = {}
    text += "\n"
    parts: list[str] = []
    done = end = 0
    while line := _DIRECTIVE.match(text, start) if (start := text.find("#", end)) >= 0 else None:
        end = line.end()
        if text[text.rfind("\n", 0, start) + 1 : start].strip(" "):
            continue
        directives.append(Directive(start, end, line[1]))
        parts.append(text[done:start])
        if line[1] == "define" and (head := _MACRO_HEAD.match(text, line.end(1), end)):
            parameters = tuple(re.findall(r"\w+|\.\.\.", head[2] or ""))
            macros[start] = Macro(head[1], parameters, start, end)
            body = _PASTE.sub(lambda paste: PASTED * len(paste[0]), text[head.end() : end])
            parts += OPEN.ljust(head.end() - start), body, CLOSE
            done = end + 1
        else:
            parts.append(" " * (end - start))
            done = end
    return Masked("".join([*parts, text[done:]]), directives, macros)


def _only_embedded_code(source: Source, text: str) -> str:
    parts: list[str] = []
    done = 0
    for piece in source.derived(pieces):
        opening = OPEN + PASTED if piece.continues else OPEN
        parts.append(opening.rjust(piece.parts[0][0] - done))
        for index, (start, end) in enumerate(piece.parts):
            if index:
                joint = text[done:start]
                is_pasted = joint.count("#") > 1 or (parts[-1][-1:] + text[start]).isidentifier()
                parts.append((PASTED if is_pasted else " ") * len(joint))
            content = text[start:end]
            if text[start - 1] == '"' and "\\" in content:
                content = _ESCAPE.sub(lambda escape: '" ' if escape[1] == '"' else "  ", content)
            parts.append(content)
            done = end
        parts.append(CLOSE)
        done += 1
    return "".join(parts).ljust(len(text))
