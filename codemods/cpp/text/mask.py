"""Hides all that is not C++ code, and keeps every offset.

Comments, directives and the `#if` branches that the target does not take become spaces, and strings are emptied.
Each macro body, and each piece of C++ in a TableGen file, stays where it is between OPEN and CLOSE, so one scan serves
all of them.
"""

import re
from typing import NamedTuple

from codemods.engine.language import Language
from codemods.engine.project import Source
from codemods.preprocessor.conditions import Conditions
from codemods.preprocessor.directives import CLOSE, OPEN, Directive, hide_literals, scan, without_markers
from codemods.tablegen.embedded import pieces

PASTED = "$"
"""Fills the place of text that `#` or `##` puts in."""

_PASTE = re.compile(r"[ \t]*##[ \t]*|#[ \t]*")
_STARTS_AN_IF = re.compile(r"#[ \t]*if")
_NOT_A_MARKER = re.compile(f"[^{OPEN}{CLOSE}]")
_ESCAPE = re.compile(r"\\(.)")


class Macro(NamedTuple):
    """A `#define`."""

    name: str
    parameters: tuple[str, ...]
    start: int
    end: int


class Masked(NamedTuple):
    """The masked text, its live directives, and its macros by start offset."""

    text: str
    """ASCII. Whitespace is spaces and `\\n`. One character longer than the source."""
    directives: list[Directive]
    macros: dict[int, Macro]


def mask(source: Source) -> Masked:
    """Masks a C++, TableGen or PDLL file."""
    if source.language is not Language.CPP:
        return _mask_embedded(source)
    scanned, conditions = scan(source), source.derived(Conditions)
    text, directives = scanned.text, conditions.live_directives
    for start, end in conditions.dead_ranges:
        text = text[:start] + " " * (end - start) + text[end:]
    macros: dict[int, Macro] = {}
    parts: list[str] = []
    done = 0
    for directive in directives:
        start, end = directive.start, directive.end
        parts.append(text[done:start])
        if head := scanned.definition(directive):
            macros[start] = Macro(head.name, head.parameters, start, end)
            body = _PASTE.sub(lambda paste: PASTED * len(paste[0]), text[head.body_start : end])
            parts += OPEN.ljust(head.body_start - start), body, CLOSE
            done = end + 1
        else:
            parts.append(" " * (end - start))
            done = end
    return Masked("".join([*parts, text[done:]]), directives, macros)


def _mask_embedded(source: Source) -> Masked:
    """Masks TableGen or PDLL. An `#if` in a block of C++ reaches the compiler, so it is evaluated as in C++."""
    text = hide_literals(_only_embedded_code(source, without_markers(source.text))) + "\n"
    if not _STARTS_AN_IF.search(text):
        return Masked(text, [], {})
    as_cpp = Source(source.project, source.path + ".cpp", text.replace(OPEN, "\n").replace(CLOSE, "\n"))
    conditions = as_cpp.derived(Conditions)
    directives = [each for each in conditions.live_directives if each.is_conditional]
    for start, end in (*conditions.dead_ranges, *((each.start, each.end) for each in directives)):
        text = text[:start] + _NOT_A_MARKER.sub(" ", text[start:end]) + text[end:]
    return Masked(text, directives, {})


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
