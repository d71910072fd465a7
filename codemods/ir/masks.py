"""Copies of a file, of the same length, in which only the IR or only the CHECK lines are left."""

import re

from codemods.engine.search import keeping
from codemods.engine.text import BOM, BYTES

PATTERN = "\x01"
"""Stands for each character of a FileCheck regular expression or capture."""
BOUNDARY = "\x02"
"""Stands where a directive starts that does not continue the one before."""

_STRING_OR_COMMENT = r'"(?:[^"\\\r\n]++|\\.)*+"|//[^\r\n]*'
_ONLY_LINE_ENDS = keeping(frozenset("\r\n"))
_FILECHECK_PATTERN = r"\{\{.*?\}\}(?!\})|\[\[(?!\[)(?:\\.|\[(?:\[:\w+:\]|[^\]])*\]|[^\[\]])*\]\]"
_SUFFIX = r"(?:-(NEXT|SAME|DAG|NOT|LABEL|COUNT-\d+))?(\{LITERAL\})?:"


def mask_ir(text: str) -> str:
    """Blanks comments and the contents of strings, except the name of an op in the generic form."""

    def mask(found: re.Match[str]) -> str:
        if found[0][0] == "/":
            return " " * len(found[0])
        return found[0] if text.startswith("(", found.end()) else '"' + " " * (len(found[0]) - 2) + '"'

    return re.sub(_STRING_OR_COMMENT, mask, text.replace(BOM, "   ", 1))


def mask_checks(text: str, comment: str = "//") -> str:
    """Blanks all but the patterns of FileCheck directives, so a `CHECK-SAME` reads on from the line before."""
    prefixes = {"CHECK", *_listed_prefixes(text)}
    directive = rf"{comment}[^\r\n]*?(?<![\w-])(?:{'|'.join(sorted(prefixes))}){_SUFFIX}([^\r\n]*)"
    blank = text.encode(BYTES, "replace").translate(_ONLY_LINE_ENDS).decode()
    patterns, parts, done = re.compile(_FILECHECK_PATTERN), list[str](), 0
    for found in re.finditer(directive, text):
        suffix, is_literal, wanted = found.groups()
        parts += blank[done : found.start(3) - 1], " " if suffix == "SAME" else BOUNDARY
        parts.append(wanted if is_literal else patterns.sub(_mask_pattern, wanted))
        done = found.end()
    return "".join([*parts, blank[done:]])


def _listed_prefixes(text: str) -> set[str]:
    """Those that RUN lines give to FileCheck, also on a continued line or through a `DEFINE:`."""
    if "-check-prefix" not in text:
        return set()
    joined = re.sub(r"\\[ \t]*\r?\n.*?(?:RUN|DEFINE):[ \t]*", "", text)
    lists = re.findall(r"-check-prefix(?:es)?[= ]+[\"']?((?:[\w,-]|%\{[\w:-]+\})+)", joined)
    for name, value in re.findall(r"DEFINE:\s*(%\{[\w:-]+\})\s*= *([\w,-]+)", joined):
        lists += [each.replace(name, value) for each in lists if name in each]
    return {prefix for each in lists for prefix in each.split(",") if prefix and "%" not in prefix}


def _mask_pattern(found: re.Match[str]) -> str:
    """A pattern that only escapes brackets, as `{{\\[}}[0, 1]]` must, reads as those brackets."""
    if found[0][2] in "\\[" and re.fullmatch(r"\{\{(\\[\[\]]|\[\[\])+\}\}", found[0]):
        brackets = found[0][2:-2].replace("[[]", "[").replace("\\", "")
        return brackets.ljust(len(found[0])) if brackets[0] == "[" else brackets.rjust(len(found[0]))
    return PATTERN * len(found[0])
