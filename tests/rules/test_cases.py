"""Runs the command on each folder under `cases/`.

`case.toml` has the `arguments`, and the releases that the files must compile on `before` and `after`.
`X.golden` is what `X` must become; a file without one must stay. `// want: text` marks a finding on its line.
"""

import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest

CASES = sorted(path.parent for path in (Path(__file__).parent / "cases").rglob("case.toml"))


def settings(case):
    return tomllib.loads((case / "case.toml").read_text())


def inputs(case):
    return [path for path in case.iterdir() if path.suffix not in (".golden", ".toml")]


def golden(path):
    return path.with_name(path.name + ".golden")


def expected(path):
    return golden(path) if golden(path).exists() else path


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_output_and_findings(case, migrate, tmp_path, request):
    arguments = [*shlex.split(settings(case)["arguments"]), "--output-format", "json", "."]
    for path in inputs(case):
        shutil.copy(path, tmp_path)
    findings = migrate(*arguments).json["findings"]

    wanted = []
    for path in inputs(case):
        output = (tmp_path / path.name).read_text()
        if request.config.getoption("--update-goldens"):
            golden(path).unlink(missing_ok=True)
            if output != path.read_text():
                golden(path).write_text(output)
        assert output == expected(path).read_text()
        for number, line in enumerate(output.splitlines(), 1):
            wanted += [(path.name, number, text) for text in re.findall(r"(?://|#) want: (.*?)(?= // want|$)", line)]

    assert sorted((each["path"], each["line"]) for each in findings) == sorted(want[:2] for want in wanted)
    for name, line, text in wanted:
        assert any(text in each["message"] for each in findings if (each["path"], each["line"]) == (name, line))
    assert migrate(*arguments).json["changed"] == []


@pytest.mark.parametrize(
    ("case", "side", "release"),
    [
        (case, side, release)
        for case in CASES
        for side in ("before", "after")
        for release in settings(case).get(side, ())
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_compiles(case, side, release, mlir, tmp_path):
    for path in inputs(case):
        shutil.copy(expected(path) if side == "after" else path, tmp_path / path.name)
    mlir(release).check_syntax(tmp_path)
