"""A file's text, with its lines and words."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterable, Set
from itertools import accumulate

from codemods.engine.failure import Refusal
from codemods.engine.memo import Derives, lazy
from codemods.engine.search import WORD_CHARACTERS, WordFinder, contains, find_word, keeping, translate

# One character per byte: offsets are byte offsets, and any encoding is written back as it came.
BYTES = "latin-1"
_ONLY_WORDS = keeping(WORD_CHARACTERS - {"$"})
BOM = "\xef\xbb\xbf"
MAX_MEGABYTES = 32
_ESCAPE = re.compile(r"\\([nt])(\w+)")
SEARCHES_WORTH_A_SCAN = 40
"""Fewer words are found sooner by a search for each than by listing all the words of a file."""
_LARGE = 100_000
LINE_END = re.compile(r"\r\n?|\n")


def read(path: str) -> str:
    """The file's bytes, as one character each."""
    with open(path, "rb", buffering=0) as file:
        if os.fstat(file.fileno()).st_size > MAX_MEGABYTES << 20:
            raise Refusal(f"this file is larger than {MAX_MEGABYTES} MB, and was not read")
        return file.read().decode(BYTES)


def bom_length(text: str) -> int:
    """3 if the text starts with UTF-8's byte order mark, and otherwise 0."""
    return len(BOM) if text.startswith(BOM) else 0


def blank_bom(text: str, filler: str = " ") -> str:
    """Overwrites a leading byte order mark with `filler`, so that offsets stay the same."""
    return filler * len(BOM) + text[len(BOM) :] if text.startswith(BOM) else text


def _words(text: str) -> set[str]:
    if contains(text, "\\"):  # In a string, `\nfoo` may be a line break and `foo`.
        text = _ESCAPE.sub(r" \1\2 \2", text)
    return set(translate(text.encode(BYTES), _ONLY_WORDS).decode().split())


class TextFile(Derives):
    """A path and its text. Unless the text is given, it is read on first use."""

    def __init__(self, path: str, text: str | None = None) -> None:
        self.path = path
        if text is not None:
            self.text = text

    @lazy
    def text(self) -> str:
        """One character for each byte of the file. Empty if the file cannot be read."""
        try:
            return read(self.path)
        except (OSError, Refusal):
            return ""  # The run reports the failure if the user named this file.

    @lazy
    def words(self) -> set[str]:
        """Every identifier in the text, comments included. A quick first test for a rule with many triggers."""
        return _words(self.text)

    def words_among(self, wanted: Set[str]) -> set[str]:
        """Those of `words` that are wanted. It keeps no set, so it suits a search of all the project's files."""
        if len(wanted) < SEARCHES_WORTH_A_SCAN and not any(map(self.holds, wanted)):
            return set()
        return _words(self.text).intersection(wanted)

    def words_ending_in(self, suffix: str) -> list[str]:
        """Those of `words` that have this ending."""
        return [word for word in self.words if word.endswith(suffix)] if self.holds(suffix) else []

    def holds(self, text: str) -> bool:
        """Whether `text` occurs anywhere in the file, comments included."""
        # A rule may ask again at each site, which in a large file would take quadratic time.
        return contains(self.text, text) if len(self.text) < _LARGE else self.derived_for(_holds, text)

    def offsets_of(self, word: str) -> Iterable[int]:
        """Where `word` stands as a whole word, comments included."""
        return find_word(self.text, word) if len(self.text) < _LARGE else self._word_finder.offsets(word)

    @lazy
    def _word_finder(self) -> WordFinder:
        return WordFinder(self.text)

    @lazy
    def newline(self) -> str:
        """The file's line break, for new lines."""
        first = LINE_END.search(self.text)
        return first[0] if first else "\n"

    @lazy
    def _line_ends(self) -> list[int]:
        """The offset after each line break, and then the end of the text."""
        return [*accumulate(map(len, (self.text + " ").encode(BYTES).splitlines(keepends=True)[:-1])), len(self.text)]

    def line_number(self, offset: int) -> int:
        """The line that holds `offset`, counted from 1."""
        return bisect_right(self._line_ends, offset, hi=len(self._line_ends) - 1) + 1

    def line_start(self, offset: int) -> int:
        """The start of the line that holds `offset`. The first line starts after any byte order mark."""
        line = self.line_number(offset)
        return self._line_ends[line - 2] if line > 1 else bom_length(self.text)

    def line_start_nearby(self, offset: int) -> int:
        """Like `line_start`, but it searches backwards and builds no index. Quicker for a few offsets."""
        after_newline = self.text.rfind("\n", 0, offset) + 1
        start = max(self.text.rfind("\r", after_newline, offset) + 1, after_newline)
        return start or bom_length(self.text)

    def line_end(self, offset: int) -> int:
        """The start of the line after the one that holds `offset`."""
        return self._line_ends[self.line_number(offset) - 1]

    def starts_line(self, offset: int) -> bool:
        """Whether only whitespace comes before `offset` on its line."""
        return not self.text[self.line_start(offset) : offset].strip()

    def indentation(self, offset: int) -> str:
        """The leading whitespace of the line that holds `offset`."""
        line = self.text[self.line_start(offset) : self.line_end(offset)]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, from 1. Columns count characters."""
        start = self.line_start(offset)
        if self.text.isascii():
            return self.line_number(offset), offset - start + 1
        return self.line_number(offset), len(self.text[start:offset].encode(BYTES).decode(errors="replace")) + 1

    def whole_lines(self, start: int, end: int) -> tuple[int, int]:
        """Widens a range so that deleting it leaves no empty line or trailing space."""
        first, last = self.line_start(start), self.line_end(end)
        before, after = self.text[first:start], self.text[end:last]
        if after.strip():
            return start, last - len(after.lstrip(" \t"))
        return (first + len(before.rstrip(" \t")), end) if before.strip() else (first, last)


def _holds(file: TextFile, text: str) -> bool:
    return contains(file.text, text)
