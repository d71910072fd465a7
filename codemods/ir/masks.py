"""Copies of a file, of the same length, in which only the IR or only the CHECK lines are left."""

import re

PATTERN = "\x01"
"""Stands for each character of a FileCheck regular expression or capture."""
BOUNDARY = "\x02"
"""Stands where a directive starts that does not continue the one before."""

# The name of an op in the generic form is the one string that stays readable.
_STRING_OR_COMMENT = r'"[\w.$]+"(?=\()|"(?:\\.|[^"\\\r\n])*"|//[^\r\n]*'
_FILECHECK_PATTERN = r"\{\{.*?\}\}(?!\})|\[\[(?!\[)(?:\\.|\[(?:\[:\w+:\]|[^\]])*\]|[^\[\]])*\]\]"
_SUFFIX = r"(?:-(NEXT|SAME|DAG|NOT|LABEL|COUNT-\d+))?(\{LITERAL\})?:"


def mask_ir(text: str) -> str:
    """Comments are blank, and strings are empty."""

    def mask(found: re.Match[str]) -> str:
        if found[0][0] == "/":
            return " " * len(found[0])
        return found[0] if text.startswith("(", found.end()) else '"' + " " * (len(found[0]) - 2) + '"'

    return re.sub(_STRING_OR_COMMENT, mask, text.replace("\xef\xbb\xbf", "   ", 1))


def mask_checks(text: str) -> str:
    """Only what FileCheck is to look for is left, so a `CHECK-SAME` reads on from the line before."""
    listed = re.findall(r"-check-prefix(?:es)?[= ]+[\"']?([\w,-]+)", text)
    prefixes = {"CHECK", *(prefix for each in listed for prefix in each.split(",") if prefix)}
    directive = re.compile(rf"//.*?(?<![\w-])(?:{'|'.join(sorted(prefixes))}){_SUFFIX}").search

    def mask(line: re.Match[str]) -> str:
        found = directive(line[0])
        if not found:
            return " " * len(line[0])
        wanted = line[0][found.end() :]
        wanted = wanted if found[2] else re.sub(_FILECHECK_PATTERN, _mask_pattern, wanted)
        return ("" if found[1] == "SAME" else BOUNDARY).rjust(found.end()) + wanted

    return re.sub(r"[^\r\n]+", mask, text)


def _mask_pattern(found: re.Match[str]) -> str:
    """A pattern that only escapes brackets, as `{{\\[}}[0, 1]]` must, reads as those brackets."""
    if re.fullmatch(r"\{\{(\\[\[\]]|\[\[\])+\}\}", found[0]):
        brackets = found[0][2:-2].replace("[[]", "[").replace("\\", "")
        return brackets.ljust(len(found[0])) if brackets[0] == "[" else brackets.rjust(len(found[0]))
    return PATTERN * len(found[0])
