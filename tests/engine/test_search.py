import random
import re

import pytest

from codemods.engine import search
from codemods.engine.search import Prefixed, WordFinder

PIECES = ["a", "ab", "a::b", "a, b", " ", "\r\n", "$", "_", "\xe9", "\0", "using ", "="]


@pytest.mark.parametrize("searches_before_an_index", [0, 1000])
def test_words_are_found_where_a_regular_expression_finds_them(searches_before_an_index, monkeypatch):
    monkeypatch.setattr(search, "_SEARCHES_WORTH_AN_INDEX", searches_before_an_index)
    choose = random.Random(1)
    for _ in range(300):
        text = "".join(choose.choices(PIECES, k=choose.randrange(80)))
        start, end = sorted(choose.randint(0, len(text)) for _ in range(2))
        for word in ("a", "ab", "$a", "a::b"):
            everywhere = re.finditer(rf"(?a)(?<![\w$])(?={re.escape(word)}(?![\w$]))", text)
            expected = [found.start() for found in everywhere if start <= found.start() <= end - len(word)]
            assert WordFinder(text).offsets(word, start, end) == expected


def test_the_empty_word_is_nowhere():
    assert WordFinder("a   b").offsets("") == []


def test_a_prefixed_pattern_finds_what_the_whole_one_does():
    choose, rest = random.Random(2), r"\s+([\w ]+)="
    for _ in range(300):
        text = "".join(choose.choices(PIECES, k=choose.randrange(80)))
        expected = [found.span(1) for found in re.finditer("using" + rest, text, re.ASCII)]
        assert [found.span(1) for found in Prefixed("using", rest).finditer(text)] == expected
