import random

import pytest

from codemods import Edit, Fix
from codemods.engine.edits import Merge


def wrap(start, end, name):
    return Fix(Edit(start, start, f"{name}("), Edit(end, end, ")"))


def test_nested_fixes_compose_in_any_order():
    fixes = [wrap(0, 1, "a"), wrap(0, 3, "b"), wrap(2, 3, "c")]
    for seed in range(6):
        random.Random(seed).shuffle(fixes)
        assert Merge("x+y", fixes).text == "b(a(x)+c(y))"


def test_a_fix_that_overlaps_another_is_left_out_whole():
    merge = Merge("a b c", [Fix(Edit(0, 3, "X")), Fix(Edit(4, 5, "Y"), Edit(1, 1, "!"))])
    assert (merge.text, len(merge.applied)) == ("X c", 1)


def test_a_shared_edit_is_made_once():
    header = Edit(0, 0, "#\n", shared=True)
    assert Merge("a b", [Fix(Edit(0, 1, "A"), header), Fix(Edit(2, 3, "B"), header)]).text == "#\nA B"


@pytest.mark.parametrize(
    ("text", "at", "inserted", "expected"),
    [("return(x)", 6, "f", "return f(x)"), ("a?b:c", 4, "::", "a?b: ::c"), ("a/p", 2, "*", "a/ *p")],
)
def test_tokens_do_not_fuse(text, at, inserted, expected):
    assert Merge(text, [Fix(Edit(at, at, inserted))]).text == expected


def test_offsets_map_back():
    merge = Merge("a b c", [Fix(Edit(2, 3, "long"))])
    assert [merge.old_offset(merge.text.index(letter)) for letter in "anc"] == [0, 2, 4]
