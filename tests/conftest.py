import json
import os
from typing import NamedTuple

import pytest

from codemods.cli.main import main
from tests.real_mlir import RealMlir
from tools.mlir_sdk import Unavailable, fetch


def pytest_addoption(parser):
    parser.addoption("--update-goldens", action="store_true", help="rewrite the .golden files")


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def tree(tmp_path, monkeypatch):
    """Writes files into an empty current folder."""
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path

    return write


@pytest.fixture
def migrate(tree, capfdbinary):
    """Runs the command in this process."""

    def run(*arguments):
        capfdbinary.readouterr()
        status = main([str(argument) for argument in arguments])
        return Result(status, *(stream.decode(errors="surrogateescape") for stream in capfdbinary.readouterr()))

    return run


@pytest.fixture(scope="session")
def mlir():
    """Gives a real release. Without one the test is skipped, or fails if REQUIRE_MLIR is set."""
    unavailable = {}

    def release(number):
        if number not in unavailable:
            try:
                return RealMlir(fetch(number))
            except Unavailable as reason:
                unavailable[number] = str(reason)
        return (pytest.fail if os.environ.get("REQUIRE_MLIR") else pytest.skip)(unavailable[number])

    return release
