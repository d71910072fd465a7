import gzip
import random

import pytest

from codemods.upstream.tables import Table
from tools.facts.tables import packed


@pytest.mark.parametrize("page_bytes", [0, 40, 10_000])
def test_every_key_finds_its_own_rows_wherever_the_pages_break(page_bytes):
    choose = random.Random(page_bytes)
    keys = ["a", "a b", "ab", "abc", "b", "b1", "Z", "_"]
    rows = {(choose.choice(keys), str(choose.randrange(99))) for _ in range(60)}
    table = Table(packed(rows, page_bytes))
    for key in (*keys, "", "A", "a ", "abcd", "z"):
        assert table.look_up(key) == sorted(value for each, value in rows if each == key)


def test_an_empty_table_finds_nothing():
    assert Table(packed([])).look_up("a") == []


def test_any_gzip_reader_shows_the_rows():
    assert gzip.decompress(packed([("b", "2"), ("a", "1")], 0)).endswith(b"a\t1\nb\t2\n")
