"""What a file imports and defines, read without parsing it."""

import re
from typing import NamedTuple

from codemods.engine.source import Source

_COMMENT_OR_STRING = re.compile(
    r"""\#[^\r\n]*|"{3}(?:[^"\\]++|\\.|"(?!""))*+"{3}|'{3}(?:[^'\\]++|\\.|'(?!''))*+'{3}"""
    r"""|"(?:[^"\\\r\n]++|\\\r\n|\\.)*+"|'(?:[^'\\\r\n]++|\\\r\n|\\.)*+'""",
    re.DOTALL,
)
_INTERPOLATES = re.compile(r"(?<!\w)(?:[ft]r?|r[ft])\Z", re.IGNORECASE)
_IMPORT = re.compile(r"(?:\bfrom[ \t]*([\w.]+)[ \t]*)?\bimport\b[ \t]*(\([^)]*\)|[^\r\n;]+)", re.ASCII)
_CONTINUATION = re.compile(r"\\\r?\n")
_DEFINITION = re.compile(r"^(?:(?:def|class)[ \t]+(\w+)|(\w+)[ \t]*(?::[^=\r\n]+)?=[ \t]*([^\r\n]*))", re.MULTILINE)
_DOTTED = re.compile(r"[A-Za-z_][\w.]*")


def masked(source: Source) -> str:
    """The text with comments and strings blanked. An f-string stays, for the code in it."""

    def blank(found: re.Match[str]) -> str:
        holds_code = found[0][0] != "#" and _INTERPOLATES.search(source.text, max(found.start() - 2, 0), found.start())
        return found[0] if holds_code else " " * len(found[0])

    return _COMMENT_OR_STRING.sub(blank, source.text)


def join(module: str, name: str) -> str:
    return module + name if module.endswith(".") or not (module and name) else f"{module}.{name}"


class Imported(NamedTuple):
    local: str
    target: str
    """As written: a relative one starts with dots."""


class Outline:
    def __init__(self, source: Source) -> None:
        code = _CONTINUATION.sub(" ", source.derived(masked))
        self.imports: list[Imported] = []
        self.stars: list[str] = []
        for module, names in _IMPORT.findall(code):
            for words in filter(None, map(str.split, names.strip("()").split(","))):
                if words == ["*"]:
                    self.stars.append(module)
                elif module or len(words) > 1:
                    self.imports.append(Imported(words[-1], join(module, words[0])))
                else:
                    package = words[0].partition(".")[0]
                    self.imports.append(Imported(package, package))
        self.aliases: dict[str, list[str]] = {}
        """What each top-level definition is set to: a dotted name, or "" for anything else."""
        for defined, assigned, value in _DEFINITION.findall(code):
            if (value := value.strip()) != "None":
                self.aliases.setdefault(defined or assigned, []).append(value if _DOTTED.fullmatch(value) else "")

    def binds(self, name: str) -> bool:
        return name in self.aliases or any(each.local == name for each in self.imports)
