import random
import re

import pytest

from codemods import Language, Project, Source
from codemods.engine.text import blank_bom

BOM = "\xef\xbb\xbf"


def test_lines_and_columns_for_any_line_ends():
    choose = random.Random(1)
    for _ in range(300):
        pieces = choose.choices(["a", "\n", "\r", "\r\n", "\x0c", "\x85", "\xc3\xa9"], k=choose.randrange(12))
        text = "".join(pieces)
        source = Source(Project([]), "a.cpp", text)
        breaks = [found.end() for found in re.finditer(r"\r\n?|\n", text)]
        for offset in range(len(text) + 1):
            starts = [0, *(each for each in breaks if each <= offset)]
            end = next((each for each in breaks if each > offset), len(text))
            column = len(text[starts[-1] : offset].encode("latin-1").decode(errors="replace")) + 1
            assert (source.line_start(offset), source.line_end(offset)) == (starts[-1], end)
            assert source.position(offset) == (len(starts), column)


def test_a_byte_order_mark_takes_no_column():
    assert Source(Project([]), "a.cpp", BOM + "ab").position(4) == (1, 2)


def test_only_a_leading_byte_order_mark_is_blanked():
    assert blank_bom(BOM + "a" + BOM) == "   a" + BOM
    assert blank_bom("a" + BOM) == "a" + BOM
    assert blank_bom(BOM + "a", "\n") == "\n\n\na"


@pytest.mark.parametrize("padding", [0, 200_000])
def test_small_and_large_files_are_searched_alike(padding):
    source = Source(Project([]), "a.cpp", "old bold old_ \xe9old; NewOp Op" + " " * padding + "\nold")
    assert list(source.offsets_of("old")) == [0, 15, len(source.text) - 3]
    assert not list(source.offsets_of(""))
    assert (source.holds("ld_"), source.holds("older")) == (True, False)
    assert sorted(source.words_ending_in("Op")) == ["NewOp", "Op"]


@pytest.mark.parametrize("absent", [0, 100])
def test_few_and_many_wanted_words_are_found_alike(absent):
    wanted = {"old", "new", *(f"word{n}" for n in range(absent))}
    assert Source(Project([]), "a.cpp", "old(newer)").words_among(wanted) == {"old"}
    assert Source(Project([]), "a.cpp", "bold").words_among(wanted) == set()


def test_the_files_that_hold_a_text_are_listed_by_language(tree):
    root = tree({"a.cpp": "old", "b.cpp": "new", "c.td": "old"})
    project = Project([str(path) for path in root.glob("*.*")])
    for language, name in (Language.CPP, "a.cpp"), (Language.TABLEGEN, "c.td"):
        assert [each.path for each in project.sources_holding("old", language)] == [str(root / name)]
