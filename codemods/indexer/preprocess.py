"""Turns a header into the code that it declares: no comments or directives, and generated files pasted in."""

import re
from pathlib import Path
from typing import NamedTuple

_COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"(?<=R")(\w*)\(.*?\)\1"|"(?:[^"\\\n]++|\\.)*+"|'(?<![0-9a-fA-F]')(?:[^'\\\n]|\\.){1,10}'""",
    re.DOTALL,
)
_DIRECTIVE = re.compile(r"\n[ \t]*#[ \t]*(\w*)([^\n]*)")
_DEFINITION = re.compile(r"\s*(\w+)(?:\(([^)]*)\))?(.*)")
_MACRO_USE = re.compile(r"\n[ \t]*([A-Z][A-Z0-9_]+)\(([^()]*)\)")
_SIMPLE_TEST = re.compile(r"\s*(!?)\s*(?:defined\s*\(?\s*(\w+)|0\b)")
_LITERAL_NUMBER = re.compile(r'"(\d+)"')
# Most of the generated code. An adaptor's accessors are its op's, and each `create` mirrors a `build`.
_HELPER_CLASS = re.compile(
    r"\n(?:class \w+Adaptor(?:Base)?|struct \w+InterfaceTraits)\b[^;\n]*\{(?:\n(?!\};).*+)*+\n\}"
)
_HELPER_METHOD = re.compile(r"\n  static \w+ create\(::mlir::(?:OpBuilder|ImplicitLocOpBuilder) .*;")


class Macro(NamedTuple):
    parameters: list[str]
    body: str

    def expand(self, arguments: str) -> str:
        given = dict(zip(self.parameters, map(str.strip, arguments.split(",")), strict=False))
        return re.sub(r"\s*##\s*", "", re.sub(r"\w+", lambda word: given.get(word[0], word[0]), self.body))


class Preprocessor:
    """Each literal becomes a number in quotes, so that no bracket in one is taken for code."""

    def __init__(self, include_folders: list[Path]) -> None:
        self._include_folders = include_folders
        self._literals: dict[str, int] = {}
        self._by_number: list[str] = []
        self._macros: dict[str, Macro] = {}
        """Those with parameters. They stay defined for the headers that are read later."""
        self._generated: dict[Path, list[str]] = {}
        self.lacks_generated_code = False
        """Whether the last header includes a generated file that is not there."""

    def code_of(self, header: Path) -> str:
        parts: list[str] = []
        self.lacks_generated_code = False
        self._paste(header, self._pieces(header.read_text("latin-1")), {"__cplusplus", "LLVM_ON_UNIX"}, parts)
        return "".join(parts)

    def with_literals(self, code: str) -> str:
        return _LITERAL_NUMBER.sub(lambda found: self._by_number[int(found[1])], code) if '"' in code else code

    def _pieces(self, text: str) -> list[str]:
        """Code, and then the keyword and the argument of each directive with the code that follows it."""
        return _DIRECTIVE.split("\n" + _COMMENT_OR_LITERAL.sub(self._hide, text.replace("\\\n", "")))

    def _hide(self, found: re.Match[str]) -> str:
        text = found[0]
        if text[0] == "/":
            return " "
        if text not in self._literals:
            self._literals[text] = len(self._by_number)
            self._by_number.append(re.sub(r"[\t\n]", " ", text))
        return f'"{self._literals[text]}"'

    def _paste(self, path: Path, pieces: list[str], defined: set[str], parts: list[str]) -> None:
        parts.append(_MACRO_USE.sub(self._expand, pieces[0]))
        branches: list[str] = []  # For each open `#if`: "live", "waiting" for a live branch, or "done".
        for keyword, argument, code in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            is_live = not branches or branches[-1] == "live"
            if keyword in ("if", "ifdef", "ifndef"):
                branches.append(_branch(keyword, argument, defined) if is_live else "done")
            elif keyword in ("elif", "else") and branches:
                branches[-1] = _branch(keyword, argument, defined) if branches[-1] == "waiting" else "done"
            elif keyword == "endif" and branches:
                branches.pop()
            elif is_live and keyword == "define" and (macro := _DEFINITION.match(argument)):
                defined.add(macro[1])
                if macro[2] is not None and "DEPRECATED" not in macro[1]:
                    self._macros[macro[1]] = Macro(re.findall(r"\w+", macro[2]), macro[3])
            elif is_live and keyword == "undef":
                defined.discard(argument.strip())
                self._macros.pop(argument.strip(), None)
            elif is_live and keyword == "include":
                self._include(path, self.with_literals(argument).strip(' "<>'), defined, parts)
            if not branches or branches[-1] == "live":
                parts.append(_MACRO_USE.sub(self._expand, code))

    def _include(self, includer: Path, name: str, defined: set[str], parts: list[str]) -> None:
        if not name.endswith((".inc", ".def")):
            return
        path = next(
            (each / name for each in (includer.parent, *self._include_folders) if (each / name).is_file()), None
        )
        if path is None:
            self.lacks_generated_code = True
            return
        if path == includer:
            return
        pieces = self._generated.get(path)
        if pieces is None:
            text = _HELPER_METHOD.sub("", _HELPER_CLASS.sub("\n;", path.read_text("latin-1")))
            pieces = self._pieces(text)
            if "GEN_PASS" in text:  # Many headers include one file of passes.
                self._generated[path] = pieces
        self._paste(path, pieces, defined, parts)

    def _expand(self, use: re.Match[str]) -> str:
        macro = self._macros.get(use[1])
        return "\n" + macro.expand(use[2]) if macro else use[0]


def _branch(keyword: str, argument: str, defined: set[str]) -> str:
    """A condition that is no plain test for a macro is taken to hold."""
    if keyword in ("ifdef", "ifndef"):
        holds = (argument.strip() in defined) == (keyword == "ifdef")
    elif test := _SIMPLE_TEST.match(argument):
        holds = (test[2] in defined) != bool(test[1]) or ("||" in argument and "NDEBUG" in argument)
    else:
        holds = True
    return "live" if holds else "waiting"
