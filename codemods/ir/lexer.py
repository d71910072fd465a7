"""Reads IR by its brackets alone, so that unknown dialects and fragments are no obstacle."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from codemods.engine.edits import Edit, Fix
from codemods.engine.findings import Finding, error
from codemods.engine.memo import lazy
from codemods.engine.source import Language, Source
from codemods.ir.masks import BOUNDARY, mask_checks, mask_ir
from codemods.ir.regions import Regions

_TOKENS = {
    "%": r"[%\x01][\w$.\x01-]*(?:#[\d\x01]+)?",
    "T": r"[!#]?[\w$.\x01]+",
    '""': r'"[^"\r\n]*"',
}
_LONGEST_EXPANSION = 4000
"""A longer alias keeps its name. Each of a chain may be twice as long as the one before."""
SPLIT_OVER_LINES = "this changed, and its CHECK is split over lines: join them, and run again"

_Aliases = dict[str, list[tuple[int, str]]]
"""For each name, where each of its definitions ends, and what it stands for."""


class Piece(NamedTuple):
    """A range of a view. An empty one is false."""

    view: View
    start: int
    end: int

    def __bool__(self) -> bool:
        return self.start < self.end

    @property
    def text(self) -> str:
        """On one line, without comments."""
        text = self.view.source.text[self.start : self.end]
        if "\n" not in text and "\r" not in text:
            return text
        if self.view.is_check:
            return re.sub(r"\s*(?://.*)?[\r\n]\s*(?:(?://|#).*?:\s*)?", " ", text)
        return re.sub(r"(\s*(//.*)?[\r\n])+\s*", " ", text)

    @property
    def masked(self) -> str:
        return self.view.text[self.start : self.end]

    @property
    def items(self) -> list[Piece]:
        """Of a bracketed list."""
        view, items, start = self.view, [], self.start + 1
        for comma in (*view.outside_brackets(",", start, self.end - 1), self.end - 1):
            items.append(Piece(view, view.after(start), view.before(comma) + 1))
            start = comma + 1
        return [item for item in items if item]

    @property
    def expanded(self) -> str:
        """The text, with aliases replaced by what they stand for."""
        return self.view.expand(self.text, self.start)

    def becomes(self, text: str) -> Edit:
        return Edit(self.start, self.end, text)

    def prepend(self, text: str) -> Edit:
        return Edit(self.start, self.start, text)

    def append(self, text: str) -> Edit:
        return Edit(self.end, self.end, text)


class View:
    """A file's IR, or its CHECK lines. `text` is masked, and has the file's offsets."""

    def __init__(self, source: Source, is_check: bool) -> None:
        self.source = source
        self.is_check = is_check
        self.comment = "#" if source.language is Language.PYTHON else "//"
        self._numbers: dict[str, Iterator[int]] = {}

    @lazy
    def text(self) -> str:
        text = self.source.text
        if self.is_check:
            return mask_checks(text, self.comment) + BOUNDARY
        return (" " * len(text) if self.source.language is Language.PYTHON else mask_ir(text)) + BOUNDARY

    def is_negative(self, offset: int) -> bool:
        """Whether this is in a `CHECK-NOT`."""
        directive_end = self.text.rfind(BOUNDARY, 0, offset + 1) if self.is_check else -1
        return directive_end >= 0 and self.source.text.endswith(("-NOT", "-NOT{LITERAL}"), 0, directive_end)

    def after(self, offset: int) -> int:
        while self.text[offset] in " \t\r\n":
            offset += 1
        return offset

    def before(self, offset: int) -> int:
        offset -= 1
        while self.text[offset] in " \t\r\n":
            offset -= 1
        return offset

    def closing(self, opening: int) -> int:
        """-1 if there is none. Angle brackets count only where they are the ones asked for."""
        tokens = r"->|>=(?= ?-?\w+[,)])|<=|[<>\x02]" if self.text[opening] == "<" else r"[(\[{}\])\x02]"
        depth = 0
        for token in re.compile(tokens).finditer(self.text, opening):
            depth += (token[0] in ("<", "(", "[", "{")) - (token[0] in (">", ")", "]", "}"))
            if token[0] == BOUNDARY or depth == 0:
                return token.start() if depth == 0 else -1
        return -1

    def outside_brackets(self, character: str, start: int, end: int) -> Iterator[int]:
        wanted = re.compile(rf"[(\[{{]|<(?!=)|{re.escape(character)}")
        while found := wanted.search(self.text, start, end):
            if found[0] == character:
                yield found.start()
            start = found.end() if found[0] == character else max(self.closing(found.start()) + 1, found.end())

    def read(self, offset: int, form: str) -> list[Piece] | None:
        """One piece for each word of the form, or None if the text has another form.

        `%` is a value, `T` a type or an attribute, `""` a string, and `()`, `[]`, `{}` or `<>` a bracketed list.
        Other words stand for themselves. A word that ends in `?` may be missing.
        """
        pieces = []
        for word in form.split():
            start = self.after(offset)
            end = self._end_of(word.removesuffix("?"), start)
            if end <= start and not word.endswith("?"):
                return None
            pieces.append(Piece(self, start, end) if end > start else Piece(self, offset, offset))
            offset = pieces[-1].end
        return pieces

    def _end_of(self, word: str, start: int) -> int:
        if word in ("()", "[]", "{}", "<>"):
            return self.closing(start) + 1 if self.text[start] == word[0] else -1
        pattern = _TOKENS.get(word) or re.escape(word) + r"(?![\w.])" * word[-1].isalnum()
        found = re.compile(pattern).match(self.text, start)
        if found and word == "T" and self.text[found.end()] == "<":
            return self.closing(found.end()) + 1
        return found.end() if found else -1

    @lazy
    def _splits(self) -> list[int]:
        return [0, *(split.start() for split in re.finditer("// -----", self.source.text)), len(self.source.text)]

    def section(self, offset: int) -> Piece:
        """The part between two `// -----` lines."""
        index = bisect_right(self._splits, offset, hi=len(self._splits) - 1)
        return Piece(self, self._splits[index - 1], self._splits[index])

    @lazy
    def _aliases(self) -> _Aliases:
        aliases: _Aliases = {}
        for found in re.finditer(r"(?m)^[ \t]*([#!][\w$.-]+)\s*=(?:\s*type\b)?", self.text):
            if value := self.read(found.end(), "T") or self.read(found.end(), "[]"):
                meaning = _expand(value[0].text, value[0].start, aliases)
                meaning = meaning if len(meaning) <= _LONGEST_EXPANSION else found[1]
                aliases.setdefault(found[1], []).append((value[0].end, meaning))
        return aliases

    def expand(self, text: str, offset: int) -> str:
        return _expand(text, offset, self._aliases) if "#" in text or "!" in text else text

    @lazy
    def _regions(self) -> Regions:
        return Regions(self.text)

    def parent(self, offset: int) -> str:
        """The name of the op whose region this is in. Empty at the top."""
        return self._regions.owner(offset)

    @lazy
    def _values(self) -> set[str]:
        return set(re.findall(r"%[\w$.-]+", self.text))

    def fresh_value(self, wish: str) -> str:
        """A name that the file does not have, and that is not handed out again."""
        numbers = self._numbers.setdefault(wish, count())
        name = next(name for n in numbers if (name := f"%{wish}_{n}" if n else f"%{wish}") not in self._values)
        self._values.add(name)
        return name

    @lazy
    def counts_lines(self) -> bool:
        """Whether the file refers to lines by their distance, so that none may come or go."""
        return self.source.holds("@LINE") or re.search(r"expected-[\w-]+\s*@", self.source.text) is not None

    def fix(self, *edits: Edit) -> Fix | Finding:
        """The edits, made to keep the line breaks and comments that they cover."""
        kept = []
        for edit in edits:
            old = self.source.text[edit.start : edit.end]
            breaks = "".join(re.findall(r"(?:[ \t]*//[^\r\n]*)?(?:\r\n?|\n)[ \t]*", old))
            if breaks and self.is_check:
                return error(edit.start, SPLIT_OVER_LINES)
            kept.append(edit._replace(text=edit.text + breaks) if "//" in breaks or self.counts_lines else edit)
        return Fix(*kept)


def _expand(text: str, offset: int, aliases: _Aliases) -> str:
    def meaning(name: re.Match[str]) -> str:
        definitions = aliases.get(name[0], [])
        earlier = bisect_right(definitions, offset, key=lambda definition: definition[0])
        return definitions[earlier - 1][1] if earlier else name[0]

    return re.sub(r"[#!][\w$.-]+", meaning, text)


def views(source: Source) -> list[View]:
    """The IR, and then the CHECK lines if there may be any. Python has only the latter. For `source.derived`."""
    has_checks = source.holds("CHECK") or source.holds("check-prefix")
    return [View(source, False), *([View(source, True)] if has_checks else [])]
