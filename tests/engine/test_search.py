import random
import re

import pytest

from codemods.engine import search
from codemods.engine.search import ManyTexts, Prefixed, WordFinder

PIECES = ["a", "ab", "a::b", "a, b", " ", "\r\n", "$", "_", "\xe9", "\0", "using ", "="]


@pytest.mark.parametrize("earlier_searches", [0, search._SEARCHES_WORTH_AN_INDEX + 1])
def test_words_are_found_where_a_regular_expression_finds_them(earlier_searches):
    choose = random.Random(1)
    for _ in range(300):
        text = "".join(choose.choices(PIECES, k=choose.randrange(80)))
        start, end = sorted(choose.randint(0, len(text)) for _ in range(2))
        finder = WordFinder(text)
        for _ in range(earlier_searches):
            finder.offsets("z")
        for word in ("a", "ab", "$a", "a::b"):
            everywhere = re.finditer(rf"(?a)(?<![\w$])(?={re.escape(word)}(?![\w$]))", text)
            expected = [found.start() for found in everywhere if start <= found.start() <= end - len(word)]
            assert finder.offsets(word, start, end) == expected


def test_a_word_is_read_from_any_of_its_characters():
    choose = random.Random(3)
    for _ in range(100):
        text = "".join(choose.choices(PIECES, k=choose.randrange(20)))
        finder = WordFinder(text)
        for at in range(len(text)):
            assert finder.word_at(at) == re.match(r"(?a)[\w$]*", text[at:])[0]
            assert finder.word_ending_at(at) == re.search(r"(?a)[\w$]*\Z", text[: at + 1])[0]
        assert finder.word_at(len(text)) == finder.word_ending_at(-1) == ""


def test_the_empty_word_is_nowhere():
    assert WordFinder("a   b").offsets("") == []


def test_a_prefixed_pattern_finds_what_the_whole_one_does():
    choose, rest = random.Random(2), r"\s+([\w ]+)="
    for _ in range(300):
        text = "".join(choose.choices(PIECES, k=choose.randrange(80)))
        expected = [found.span(1) for found in re.finditer("using" + rest, text, re.ASCII)]
        assert [found.span(1) for found in Prefixed("using", rest).finditer(text)] == expected


def test_letters_beyond_ascii_keep_their_offsets():
    finder = WordFinder("\xe9\xe9 a \xe9a a", frozenset("a\xe9"))
    assert (finder.offsets("a"), finder.offsets("\xe9a")) == ([3, 8], [5])


def test_a_text_is_searched_alike_after_many_others():
    finders = [WordFinder(f"a{n} b".ljust(10_000)) for n in range(500)]
    for _ in range(2):
        assert [(each.word_at(0), each.word_ending_at(0)) for each in finders] == [(f"a{n}", "a") for n in range(500)]
        assert finders[0].offsets("b") == [3]


@pytest.mark.parametrize("earlier_searches", [0, search._SEARCHES_WORTH_AN_INDEX + 1])
def test_letters_beyond_ascii_are_told_apart(earlier_searches):
    finder = WordFinder("a\xe9 a\xe8 a", frozenset("a\xe8\xe9"))
    for _ in range(earlier_searches):
        finder.offsets("z")
    assert [finder.offsets(word) for word in ("a\xe9", "a\xe8", "a")] == [[0], [3], [6]]


def test_many_texts_are_searched_as_each_would_be():
    choose = random.Random(4)
    for _ in range(200):
        texts = ["".join(choose.choices(PIECES, k=choose.randrange(4))) for _ in range(choose.randrange(6))]
        for word in ("a", "ab", "aa", "b"):
            assert list(ManyTexts(texts).holding(word)) == [index for index, text in enumerate(texts) if word in text]
