"""A cursor API over masked C++: tokens, brackets and lists."""

import re
from array import array
from bisect import bisect_left
from itertools import accumulate
from typing import Any, NamedTuple

from codemods.cpp.text.mask import Macro, mask
from codemods.engine.failure import Refusal
from codemods.engine.memo import TextCopy, lazy
from codemods.engine.project import Source
from codemods.engine.search import WORD_CHARACTERS, WordFinder
from codemods.preprocessor.directives import Directive

MAX_DEPTH = 500
_SPLIT_BY_CONDITION = "an `#if` stands in the middle of what has to change here: migrate it by hand"
_DEPTH_STEPS = bytes.maketrans(b"([{)]}", b"\x01\x01\x01\xff\xff\xff")
_NOT_BRACKETS = bytes(byte for byte in range(256) if byte not in b"([{)]}")
_SPACE = re.compile(r"[ \n]*").match
_PARTNER = {"(": ")", "[": "]", "{": "}", ")": "(", "]": "[", "}": "{"}
_IN_ANGLES = re.compile(r"->|>-|&&(?! *[,>])|\|\||[<>()\[\]{};?\x01\x02]")
_IN_LIST = re.compile(r"[,(\[{<](?:(?<!<)|(?<=[\w$]<)(?![<=]))")


class Span(NamedTuple):
    """A half-open range of offsets."""

    start: int
    end: int


def _reverse(text: str) -> str:
    return text[::-1]


class Code:
    """Masked C++, with the file's own offsets. A failed search returns -1; `text[-1]` is a harmless sentinel."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.text, self.directives, self.macros = mask(source)
        self._word_finder = WordFinder(self.text)
        self._reversed = TextCopy(self.text, _reverse)
        self._last = len(self.text) - 1
        self._around_pairs: dict[tuple[int, int], int] = {}
        self.statement_starts: dict[int, int] = {}
        """A cache for `statement_start`, so that a long statement is walked only once."""
        self.expressions: dict[tuple[int, int], Any] = {}
        """A cache for `parse_expression`, since many rules look at the same calls."""
        self.calls: dict[tuple[int, int, int], Any] = {}
        """A cache for `call_parts`."""
        self.chain_starts: dict[int, int] = {}
        """A cache for `chain_start`."""
        # Dropping each `)(` keeps the greatest depth, and leaves less to add up.
        steps = array("b", self.text.encode().translate(_DEPTH_STEPS, _NOT_BRACKETS).replace(b"\xff\x01", b""))
        if len(steps) > MAX_DEPTH and max(accumulate(steps)) > MAX_DEPTH:
            raise Refusal(f"brackets nest more than {MAX_DEPTH} deep, so this file was not migrated")
        source.edit_guards.append(self._guard_conditions)

    def _guard_conditions(self, start: int, end: int) -> str | None:
        """The mask hides `#if` lines from rules, so a fix could overwrite one unawares."""
        return _SPLIT_BY_CONDITION if self.has_condition_in(start, end) else None

    @property
    def backwards(self) -> str:
        """The text reversed, for regular expressions that search backwards. Offset `n` is `len(text) - 1 - n` in it."""
        return self._reversed.kept or self._reversed.make()

    def after(self, offset: int) -> int:
        """The offset of the first character from `offset` on that is not whitespace."""
        text, last = self.text, self._last
        if 0 <= offset < last - 1:
            if text[offset] not in " \n":
                return offset
            if text[offset + 1] not in " \n":
                return offset + 1
        return min(_SPACE(text, offset).end(), last)  # type: ignore[union-attr]

    def before(self, offset: int) -> int:
        """The offset of the last character before `offset` that is not whitespace."""
        text = self.text
        if text[offset - 1] not in " \n":
            return offset - 1
        if offset > 1 and text[offset - 2] not in " \n":
            return offset - 2
        return self._last - _SPACE(self.backwards, self._last + 1 - offset).end()  # type: ignore[union-attr]

    def word_at(self, start: int) -> str:
        """The identifier that starts at `start`, or empty."""
        return self._word_finder.word_at(start)

    def word_ending_at(self, last: int) -> str:
        """The identifier whose last character is at `last`, or empty."""
        return self._word_finder.word_ending_at(last)

    def word_before(self, offset: int) -> str:
        """The identifier just before `offset`, skipping whitespace, or empty."""
        return self.word_ending_at(self.before(offset))

    def preceded_by(self, offset: int, *tokens: str) -> bool:
        """Whether one of `tokens` comes just before `offset`, skipping whitespace."""
        return self.text.endswith(tokens, 0, self.before(offset) + 1)

    def followed_by(self, offset: int, *tokens: str) -> bool:
        """Whether one of `tokens` comes at `offset`, skipping whitespace."""
        return self.text.startswith(tokens, self.after(offset))

    def words(self, word: str, start: int = 0, end: int | None = None) -> list[int]:
        """The offsets at which `word` occurs as a whole word."""
        return self._word_finder.offsets(word, start, end)

    def closing(self, opening: int) -> int:
        """The offset of the bracket that closes the one at `opening`."""
        text, opener = self.text, self.text[opening]
        if opener == "<":
            return self._other_angle(text, opening, "<")
        depth, at, closer = 1, opening, _PARTNER[opener]
        while depth and (at := text.find(closer, (start := at + 1))) >= 0:
            depth += text.count(opener, start, at) - 1
        return at

    def opening(self, closing: int) -> int:
        """The offset of the bracket that opens the one at `closing`."""
        closer = self.text[closing]
        if closer == ">":
            found = self._other_angle(self.backwards, self._last - closing, ">")
            return self._last - found if found >= 0 else -1
        return self.enclosing(closing, _PARTNER[closer])

    def enclosing(self, offset: int, opener: str, limit: int = 0) -> int:
        """The offset of the innermost `opener` that is open at `offset`, not before `limit`."""
        text, depth, at, pairs = self.text, 1, offset, []
        while depth and (at := text.rfind(opener, limit, (end := at))) >= 0:
            depth += text.count(_PARTNER[opener], at, end) - 1
            if depth == 1:  # A whole pair was skipped. Its answer is cached, so a long row of pairs is walked once.
                if (at, limit) in self._around_pairs:
                    at = self._around_pairs[at, limit]
                    break
                pairs.append(at)
        for pair in pairs:
            self._around_pairs[pair, limit] = at
        return at

    def enclosing_angle(self, offset: int) -> int:
        """The `<` of the template arguments that `offset` is in, if they nest no further."""
        return self.text.rfind("<", 0, offset)

    @staticmethod
    def _other_angle(text: str, start: int, deeper: str) -> int:
        """The partner of the angle bracket at `start`. -1 if the bracket turns out to be a comparison."""
        angles = brackets = 0
        for token in _IN_ANGLES.finditer(text, start):
            found = token[0]
            if found in "()[]":
                brackets += 1 if (found in "([") == (deeper == "<") else -1
                if brackets < 0:
                    break
            elif found in ";{}\x01\x02":
                break
            elif brackets or found in ("->", ">-"):
                continue
            elif found not in "<>":
                break
            elif not (angles := angles + (1 if found == deeper else -1)):
                return token.start()
        return -1

    def items(self, opening: int, closing: int | None = None) -> list[Span]:
        """The comma-separated items between two brackets, without the space around them."""
        end = self.closing(opening) if closing is None else closing
        spans: list[Span] = []
        start = at = opening + 1
        while start < end:
            found = _IN_LIST.search(self.text, at, end)
            at = found.end() if found else end + 1
            if found is None or found[0] == ",":
                if (first := self.after(start)) < at - 1:
                    spans.append(Span(first, self.before(at - 1) + 1))
                start = at
            elif at < (inner_end := self.closing(at - 1)) < end:
                at = inner_end
        return spans

    def name_start(self, last: int) -> int:
        """The start of the qualified name, such as `::a::B<c>::d`, whose last character is at `last`."""
        while True:
            if self.text[last] == ">":
                last = self.before(angle) if (angle := self.opening(last)) > 0 else -1
            word = self.word_ending_at(last)
            if not word:
                return -1
            start = last + 1 - len(word)
            colon = self.before(start)
            if self.text[colon] == "e" and self.word_ending_at(colon) == "template":
                colon = self.before(colon - 7)
            if self.text[colon] != ":" or self.text[colon - 1] != ":":
                return start
            last = self.before(colon - 1)
            # `return ::a` and `Type ::a` start at the colons; nobody puts a space before `::` inside a name.
            if last != colon - 2 or not (self.text[last] in WORD_CHARACTERS or self._ends_template(last)):
                is_wrapped = self.word_ending_at(last) and "\n" in self.text[colon:start]
                if not is_wrapped:
                    return colon - 1

    def _ends_template(self, last: int) -> bool:
        return self.text[last] == ">" and self.opening(last) > 0

    def spelling(self, start: int, end: int) -> str:
        """The text as the user wrote it."""
        return self.source.text[start:end]

    def compact(self, start: int, end: int) -> str:
        """The masked text on one line."""
        return " ".join(self.text[start:end].split())

    def is_pasted(self, offset: int) -> bool:
        """Whether the character stands for text that `#` or `##` pastes in."""
        return self.text[offset] == "$" != self.source.text[offset]

    def is_in_string(self, offset: int) -> bool:
        """Whether `offset` is inside a string literal."""
        if self.text[offset] == "_" != self.source.text[offset]:
            return True  # A raw string is masked as one word.
        line = self.text.rfind("\n", 0, offset) + 1
        return self.text[offset] == " " and self.text.count('"', line, offset) % 2 == 1

    def directives_in(self, start: int, end: int) -> list[Directive]:
        """The live directives that start in this range."""
        return self.directives[bisect_left(self._directive_starts, start) : bisect_left(self._directive_starts, end)]

    @lazy
    def _directive_starts(self) -> list[int]:
        return [directive.start for directive in self.directives]

    def has_condition_in(self, start: int, end: int) -> bool:
        """Whether an `#if`, `#else` or `#endif` starts in this range."""
        return any(each.is_conditional for each in self.directives_in(start, end))

    @lazy
    def macros_by_name(self) -> dict[str, list[Macro]]:
        """The macros that the file defines. Under `#if`s, one name may have several."""
        by_name: dict[str, list[Macro]] = {}
        for macro in self.macros.values():
            by_name.setdefault(macro.name, []).append(macro)
        return by_name
