import random
import subprocess

import pytest

from codemods import Edit, Fix
from codemods.engine.differences import differences
from codemods.engine.edits import Merge
from codemods.report.diff import patch_lines

PIECES = ["a\n", "b\n", "}\n", "\n", "c", "d\r\n", "\r", "\x0c"]


def changed_lines(text, *edits):
    merge = Merge(text, [Fix(*edits)])
    return [(list(old), list(new)) for old, new in differences(text, merge.text, merge.old_offset)]


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ([Edit(2, 3, "x")], [([1], [1])]),
        ([Edit(2, 2, "x\n")], [([], [1])]),
        ([Edit(2, 4, "")], [([1], [])]),
        ([Edit(1, 2, " ")], [([0, 1], [0])]),
        ([Edit(0, 1, "x"), Edit(2, 3, "y")], [([0, 1], [0, 1])]),
        ([Edit(0, 0, "x\n"), Edit(4, 5, "y")], [([], [0]), ([2], [3])]),
        ([Edit(0, 6, "a\nx\nc\n")], [([1], [1])]),
        ([Edit(5, 6, "")], [([2], [2])]),
    ],
)
def test_only_changed_lines_differ(edits, expected):
    assert changed_lines("a\nb\nc\n", *edits) == expected


def test_each_of_many_like_changes_stands_alone():
    edits = [Edit(at, at + 1, "y") for at in range(0, 80_000, 4)]
    assert changed_lines("x\n}\n" * 20_000, *edits) == [([line], [line]) for line in range(0, 40_000, 2)]


def test_git_applies_the_patch_of_any_edits_even_with_a_wrong_hint(tmp_path):
    choose, patch, expected = random.Random(1), [], {}

    def text(most):
        return "".join(choose.choices(PIECES, k=choose.randrange(most)))

    for case in range(300):
        old = text(60)
        starts = (choose.randint(0, len(old)) for _ in range(4))
        merge = Merge(old, [Fix(Edit(at, min(at + choose.randrange(6), len(old)), text(3))) for at in starts])
        hint = merge.old_offset if case % 3 else lambda _: choose.randrange(99)
        if merge.text != old:
            (tmp_path / str(case)).write_bytes(old.encode())
            patch += patch_lines(str(case), old, merge.text, differences(old, merge.text, hint))
            expected[str(case)] = merge.text
    subprocess.run(["git", "apply", "--whitespace=nowarn"], input="".join(patch).encode(), cwd=tmp_path, check=True)
    assert {path.name: path.read_bytes().decode() for path in tmp_path.iterdir()} == expected
