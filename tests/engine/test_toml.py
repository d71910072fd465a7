import pytest

from codemods.engine.failure import Failure
from codemods.engine.toml import read_toml


def test_a_byte_order_mark_and_crlf_are_accepted(tmp_path):
    (tmp_path / "a.toml").write_bytes(b'\xef\xbb\xbfa = 1\r\nb = "\xc3\xa9"\r\n')
    assert read_toml(tmp_path / "a.toml") == {"a": 1, "b": "\xe9"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b'a = "\xe9"', "it is not UTF-8"), (b"a = ", "Invalid value"), (None, "No such file")],
)
def test_a_failure_names_the_file_and_the_cause(tmp_path, monkeypatch, content, cause):
    monkeypatch.chdir(tmp_path)
    if content:
        (tmp_path / "a.toml").write_bytes(content)
    with pytest.raises(Failure, match=f"^a.toml: {cause}"):
        read_toml(tmp_path / "a.toml")
