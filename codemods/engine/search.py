"""Finds text and whole words with vector instructions, many times as fast as `str.find`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import accumulate

import stringzilla

from codemods.engine.memo import TextCopy, lazy

WORD_CHARACTERS = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$")
_SEARCHES_WORTH_AN_INDEX = 2000

contains: Callable[[str, str], bool] = stringzilla.contains
count: Callable[[str, str], int] = stringzilla.count
translate: Callable[[bytes, bytes], bytes] = stringzilla.translate
_find: Callable[[bytes | str, bytes | str, int, int], int] = stringzilla.find


@cache
def keeping(characters: frozenset[str]) -> bytes:
    """A table for `translate` that keeps these characters, as ASCII, and turns all others into spaces."""
    return bytes(min(byte, 127) if chr(byte) in characters else ord(" ") for byte in range(256))


def _spaced(letters: frozenset[str], text: str) -> str:
    """The text with a space for each character outside a word, and one more space at each end."""
    return translate(f" {text} ".encode("latin-1", "replace"), keeping(letters)).decode()


def _searchable(text: str) -> str | bytes:
    """StringZilla gives offsets in bytes. It searches ASCII in place."""
    return text if text.isascii() else text.encode("latin-1", "replace")


@lru_cache(4096)
def _spaced_word(word: str, letters: frozenset[str]) -> str:
    return _spaced(letters, word)


def find_word(text: str, word: str) -> Iterator[int]:
    """Where `word` stands as a whole word. For a text that is searched often, `WordFinder` is quicker."""
    data, wanted, at = _searchable(text), _searchable(word), -1
    while word and (at := _find(data, wanted, at + 1, len(data))) >= 0:
        end = at + len(word)
        if text[at - 1 : at] not in WORD_CHARACTERS and text[end : end + 1] not in WORD_CHARACTERS:
            yield at


class WordFinder:
    """Searches one text for whole words. After many searches it switches to an index."""

    def __init__(self, text: str, letters: frozenset[str] = WORD_CHARACTERS) -> None:
        self._text = text
        self._letters = letters
        self._spaced = TextCopy(text, partial(_spaced, letters))
        self._bytes_until_indexed = _SEARCHES_WORTH_AN_INDEX * len(text)

    def offsets(self, word: str, start: int = 0, end: int | None = None) -> list[int]:
        """Where `word` stands as a whole word."""
        end = len(self._text) if end is None else end
        self._bytes_until_indexed -= end - start
        if self._bytes_until_indexed < 0 and word.isidentifier():
            offsets = self._index.get(word, [])
            return offsets[bisect_left(offsets, start) : bisect_left(offsets, end - len(word) + 1)]
        found, wanted, at = [], _spaced_word(word, self._letters), max(start, 0) - 1
        spaced = self._spaced.kept or self._spaced.make()
        while word and (at := _find(spaced, wanted, at + 1, end + 2)) >= 0:
            if self._text.startswith(word, at):
                found.append(at)
        return found

    def word_at(self, start: int) -> str:
        """The word, or the rest of one, that starts at `start`. Empty if there is none."""
        spaced = self._spaced.kept or self._spaced.make()
        return self._text[start : spaced.find(" ", start + 1) - 1] if start >= 0 else self.word_at(0)

    def word_ending_at(self, last: int) -> str:
        """The word, or the start of one, whose last character is at `last`. Empty if there is none."""
        spaced = self._spaced.kept or self._spaced.make()
        return self._text[spaced.rfind(" ", 0, last + 2) : last + 1] if last >= 0 else ""

    @lazy
    def _index(self) -> dict[str, list[int]]:
        offsets: dict[str, list[int]] = {}
        for word in re.finditer(r"[^ ]+", self._spaced.kept or self._spaced.make()):
            offsets.setdefault(self._text[word.start() - 1 : word.end() - 1], []).append(word.start() - 1)
        return offsets


class ManyTexts:
    """Searches many texts in one pass, with no call for those that lack what is wanted."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._joined = _searchable("\n".join(texts))
        self._ends = list(accumulate(len(text) + 1 for text in texts))

    def holding(self, word: str) -> Iterator[int]:
        """The index of each text in which `word` occurs, whole or not."""
        wanted, size, at = _searchable(word), len(self._joined), 0
        while at < size and (at := _find(self._joined, wanted, at, size)) >= 0:
            index = bisect_right(self._ends, at)
            yield index
            at = self._ends[index]


class Prefixed:
    """A regular expression for whole files. It is tried only where its literal start is found."""

    def __init__(self, literal: str, rest: str) -> None:
        self._literal = literal.encode()
        self._pattern = re.escape(literal) + rest

    @lazy
    def _match(self) -> Callable[[str, int], re.Match[str] | None]:
        return re.compile(self._pattern, re.ASCII).match

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        """The matches in `text`, in order."""
        data, at = _searchable(text), 0
        while (at := _find(data, self._literal, at, len(data))) >= 0:
            if found := self._match(text, at):
                yield found
            at = found.end() if found else at + 1

    def is_in(self, text: str) -> bool:
        """Whether `text` has a match."""
        return any(self.finditer(text))
