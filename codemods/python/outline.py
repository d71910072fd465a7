"""What a file imports and defines, read without parsing it."""

import re

from codemods.engine.project import Source

NOT_CODE = (
    r"""(?s)\#[^\r\n]*|\\(?:\r\n?|\n)|\"""(?:[^"\\]++|\\.|"(?!""))*+"{3}|\'\'\'(?:[^'\\]++|\\.|'(?!''))*+'{3}"""
    r"""|"(?:[^"\\\r\n]++|\\\r\n|\\.)*+"|'(?:[^'\\\r\n]++|\\\r\n|\\.)*+'"""
)
"""A comment, a string, or a backslash that continues a line."""
IMPORT = r"import(?<!\wimport)\b[ \t]*(\([^)]*\)|[^\r\n;]+)"
_FROM = r"(?a)\bfrom[ \t]*([\w.]+)[ \t]*\Z"
_DEFINITION = r"\n(?:(?:def|class)[ \t]+(\w+)|(\w+)[ \t]*(?::[^=\r\n]+)?=[ \t]*([^\r\n]*))"


def masked(source: Source) -> str:
    """The text with comments, strings and continuations blanked. An f-string stays, for the code in it."""
    text = source.text

    def blank(found: re.Match[str]) -> str:
        start, end = found.span()
        prefix = text[max(start - 3, 0) : start]
        may_hold_code = prefix[-1:] in "fFtTrR" and text[start] in "\"'"
        return (
            found[0] if may_hold_code and re.search(r"(?i)(?<!\w)(?:[ft]r?|r[ft])\Z", prefix) else " " * (end - start)
        )

    return re.sub(NOT_CODE, blank, text)


def dotted_before(code: str, end: int) -> str:
    """The names and dots that end at an offset."""
    found = re.match(r"[\w.]*", code[max(end - 100, 0) : end][::-1])
    return found[0][::-1] if found else ""


def join(module: str, name: str) -> str:
    return module + name if module.endswith(".") or not (module and name) else f"{module}.{name}"


class Outline:
    def __init__(self, source: Source) -> None:
        code = source.derived(masked)
        self.targets: dict[str, list[str]] = {}
        """What each name is imported from, as written: a relative one starts with dots."""
        self.stars: list[str] = []
        for found in re.finditer(IMPORT, code):
            origin = re.search(_FROM, code[code.rfind("\n", 0, found.start()) + 1 : found.start()])
            module = origin[1] if origin else ""
            for words in filter(None, map(str.split, found[1].strip("()").split(","))):
                if words == ["*"]:
                    self.stars.append(module)
                elif module or len(words) > 1:
                    self.targets.setdefault(words[-1], []).append(join(module, words[0]))
                else:
                    package = words[0].partition(".")[0]
                    self.targets.setdefault(package, []).append(package)
        self.by_last_word: dict[str, list[str]] = {}
        """The same targets, by the name that they have in their own module."""
        for target in (each for targets in self.targets.values() for each in targets):
            self.by_last_word.setdefault(target.rpartition(".")[2], []).append(target)
        self.aliases: dict[str, list[str]] = {}
        """What each top-level definition is set to: a dotted name, or "" for anything else."""
        for defined, assigned, value in re.findall(_DEFINITION, "\n" + code):
            if (value := value.strip()) != "None":
                self.aliases.setdefault(defined or assigned, []).append(
                    value if value.replace(".", "_").isidentifier() else ""
                )

    def binds(self, name: str) -> bool:
        return name in self.aliases or name in self.targets
