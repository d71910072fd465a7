import gzip
import pickle
import random

import pytest

from codemods.upstream.tables import Table

KEYS = ["a", "a b", "ab", "abc", "b", "b1", "Z", "_", "é"]


@pytest.mark.parametrize("page_bytes", [0, 40, 10_000])
def test_every_prefix_finds_its_own_lines_wherever_the_pages_break(page_bytes):
    choose = random.Random(page_bytes)
    lines = sorted({f"{choose.choice(KEYS)}\t{choose.randrange(99)}" for _ in range(60)})
    text = Table.of_lines(lines, page_bytes)
    for table in (text, Table.of_packed(text.packed()), pickle.loads(pickle.dumps(text))):
        for prefix in (*KEYS, *(key + "\t" for key in KEYS), "", "A", "a ", "abcd", "z"):
            assert table.starting_with(prefix) == [each for each in lines if each.startswith(prefix)]


@pytest.mark.parametrize("lines", [[], ["a\t1", "b\t2"]])
def test_a_table_opens_as_text_or_packed(tmp_path, lines):
    table = Table.of_lines(lines)
    (tmp_path / "text.tsv").write_bytes(table.text())
    (tmp_path / "packed.gz").write_bytes(table.packed())
    for name in ("text", "packed"):
        assert Table.open(str(tmp_path / name)).starting_with("") == lines


def test_any_gzip_reader_shows_the_lines():
    assert gzip.decompress(Table.of_lines(["b\t2", "a\t1"], 0).packed()).endswith(b"a\t1\nb\t2\n")
