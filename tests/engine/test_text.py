import random
import re

from codemods import Project, Source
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
