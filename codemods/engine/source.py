"""One file's text."""

from __future__ import annotations

import os
import re
from bisect import bisect_right
from collections.abc import Callable
from enum import Enum
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING

from codemods.engine.failure import Refusal
from codemods.engine.memo import Derives, lazy
from codemods.engine.search import WORD_CHARACTERS, WordFinder, contains, keeping, translate

if TYPE_CHECKING:
    from codemods.engine.project import Project

# One character per byte: offsets are byte offsets, and any encoding is written back as it came.
BYTES = "latin-1"
_ONLY_WORDS = keeping(WORD_CHARACTERS - {"$"})
_BOM = "\xef\xbb\xbf"
MAX_MEGABYTES = 32
LINE_END = re.compile(r"\r\n?|\n")


class Language(Enum):
    CPP = ".cpp .cc .cxx .c++ .cu .cuh .h .hh .hpp .hxx .h++ .inc .inl .ipp .tpp .def"
    TABLEGEN = ".td"
    PDLL = ".pdll"
    CMAKE = ".cmake"
    MLIR = ".mlir"
    PYTHON = ".py .pyi .cfg"

    __hash__ = object.__hash__  # An enum's own is written in Python.


_BY_SUFFIX = {suffix: language for language in Language for suffix in language.value.split()}


@cache
def language_of(path: str) -> Language | None:
    if path.endswith("CMakeLists.txt"):
        return Language.CMAKE
    stem, dot, suffix = path.removesuffix(".in").rpartition(".")
    if suffix == "inc" and stem.endswith(".td"):
        return Language.TABLEGEN
    return None if stem.endswith(os.sep) else _BY_SUFFIX.get(dot + suffix.lower())


def read(path: str) -> str:
    with open(path, "rb", buffering=0) as file:
        if os.fstat(file.fileno()).st_size > MAX_MEGABYTES << 20:
            raise Refusal(f"this file is larger than {MAX_MEGABYTES} MB, and was not read")
        return file.read().decode(BYTES)


class Source(Derives):
    def __init__(self, project: Project, path: str, text: str | None = None) -> None:
        self.project = project
        self.path = path
        self.language = language_of(path)
        self.edit_guards: list[Callable[[int, int], str | None]] = []
        """Each says why a range must not be overwritten, or returns None. Added by views that hide text."""
        if text is not None:
            self.__dict__["text"] = text

    @lazy
    def text(self) -> str:
        try:
            return read(self.path)
        except (OSError, Refusal):
            return ""  # It yields no facts. If it is one of the named files, the run reports it.

    @property
    def is_named(self) -> bool:
        """Whether the user named this file, so that the run may edit it."""
        return self.path in self.project.named

    @lazy
    def is_translation_unit(self) -> bool:
        """Whether no other file sees what it declares."""
        return self.path.lower().endswith((".cpp", ".cc", ".cxx", ".c++", ".cu"))

    @lazy
    def words(self) -> set[str]:
        """Every identifier in the text, comments too. Rules with many triggers look here first."""
        return set(translate(self.text.encode(BYTES), _ONLY_WORDS).decode().split())

    def holds(self, text: str) -> bool:
        """Anywhere, comments too."""
        return contains(self.text, text)

    @lazy
    def word_finder(self) -> WordFinder:
        return WordFinder(self.text)

    @lazy
    def newline(self) -> str:
        first = LINE_END.search(self.text)
        return first[0] if first else "\n"

    @lazy
    def _line_ends(self) -> list[int]:
        """Past each line break, and then the end of the text."""
        return [*accumulate(map(len, (self.text + " ").encode(BYTES).splitlines(keepends=True)[:-1])), len(self.text)]

    def line_number(self, offset: int) -> int:
        """From 1."""
        return bisect_right(self._line_ends, offset, hi=len(self._line_ends) - 1) + 1

    def line_start(self, offset: int) -> int:
        line = self.line_number(offset)
        return self._line_ends[line - 2] if line > 1 else 3 if self.text.startswith(_BOM) else 0

    def line_start_nearby(self, offset: int) -> int:
        """Like `line_start`, for a few places near the start of their lines: the file's lines are not indexed."""
        after_newline = self.text.rfind("\n", 0, offset) + 1
        start = max(self.text.rfind("\r", after_newline, offset) + 1, after_newline)
        return start or (len(_BOM) if self.text.startswith(_BOM) else 0)

    def line_end(self, offset: int) -> int:
        """Where the next line starts."""
        return self._line_ends[self.line_number(offset) - 1]

    def starts_line(self, offset: int) -> bool:
        """Whether only space comes before it on its line."""
        return not self.text[self.line_start(offset) : offset].strip()

    def indentation(self, offset: int) -> str:
        line = self.text[self.line_start(offset) : self.line_end(offset)]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, from 1. Columns count characters."""
        start = self.line_start(offset)
        if self.text.isascii():
            return self.line_number(offset), offset - start + 1
        return self.line_number(offset), len(self.text[start:offset].encode(BYTES).decode(errors="replace")) + 1

    def whole_lines(self, start: int, end: int) -> tuple[int, int]:
        """The range to delete so that no empty line or trailing space is left where it stood."""
        first, last = self.line_start(start), self.line_end(end)
        before, after = self.text[first:start], self.text[end:last]
        if after.strip():
            return start, last - len(after.lstrip(" \t"))
        return (first + len(before.rstrip(" \t")), end) if before.strip() else (first, last)
