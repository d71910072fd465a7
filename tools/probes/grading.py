"""Compiles probes before and after migrating them."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Literal

from tools.mlir_sdk import fetch
from tools.probes.uses import Probe

Grade = Literal["done", "reported", "silent", "broken", "unaffected", "invalid"]
"""`broken` compiled on the target until it was migrated. `invalid` did not compile on the origin."""

_UNIT = "probes.cpp"
_USING = "using namespace mlir;\n"
_INCLUDE = re.compile(r'#include "(.*)"\n')
_PROBES_PER_UNIT = 400


def grade(probes: Sequence[Probe], origin: int, target: int) -> Iterator[tuple[Probe, Grade]]:
    for start in range(0, len(probes), _PROBES_PER_UNIT):
        yield from _grade_unit(probes[start : start + _PROBES_PER_UNIT], origin, target)


def _grade_unit(probes: Sequence[Probe], origin: int, target: int) -> Iterator[tuple[Probe, Grade]]:
    headers = sorted({each.header for each in probes})
    functions = {number: each.as_function(f"probe{number}") + "\n" for number, each in enumerate(probes)}
    start = "".join(f'#include "{each}"\n' for each in ("mlir/IR/Builders.h", *headers)) + _USING
    invalid = _failing(start + "".join(functions.values()), origin)
    valid = "".join(text for number, text in functions.items() if number not in invalid)
    migrated, lines = _migrate(start + valid, origin, target)
    reported = _probes_at(migrated, lines)
    reported_headers = _INCLUDE.findall("".join(migrated.splitlines(keepends=True)[line - 1] for line in lines))
    # Both get the new includes, so that a header that moved does not count against each of its declarations.
    unmigrated = migrated[: migrated.index(_USING)] + _USING + valid
    with ThreadPoolExecutor() as pool:
        before, after = pool.map(_failing, (unmigrated, migrated), (target, target))
    for number, probe in enumerate(probes):
        if number in invalid:
            yield probe, "invalid"
        elif number not in before:
            yield probe, "broken" if number in after else "unaffected"
        elif number not in after:
            yield probe, "done"
        else:
            yield probe, "reported" if number in reported or probe.header in reported_headers else "silent"


def _migrate(text: str, origin: int, target: int) -> tuple[str, set[int]]:
    """The new text, and the lines that have a finding."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, _UNIT).write_text(text)
        command = [sys.executable, "-m", "codemods", f"--from={origin}", f"--to={target}", "--output-format=json", "."]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if done.returncode > 1:
            raise RuntimeError(f"migrate failed: {done.stderr}{done.stdout}")
        return Path(folder, _UNIT).read_text(), {each["line"] for each in json.loads(done.stdout)["findings"]}


def _failing(text: str, release: int) -> set[int]:
    """The numbers of the probes that do not compile."""
    errors = _compile(_without_broken_includes(text, release), release, "-fsyntax-only")
    if "fatal error" in errors:
        raise RuntimeError(f"the compiler gave up on MLIR {release}: {errors[-2000:]}")
    # An error in a template is in a header, and the compiler names the line that required it.
    return _probes_at(text, {int(line) for line in re.findall(rf"(?m)^{_UNIT}:(\d+):\d+: (?!note)", errors)})


def _without_broken_includes(text: str, release: int) -> str:
    """Blanks each include that the release lacks, or that needs a header from elsewhere."""
    include = fetch(release) / "include"
    lines = _INCLUDE.sub(lambda line: line[0] if (include / line[1]).exists() else "\n", text).split("\n")
    while "fatal error" in (errors := _compile("\n".join(lines), release, "-M")):
        lines[int(re.findall(rf"{_UNIT}:(\d+)", errors)[-1]) - 1] = ""
    return "\n".join(lines)


def _compile(text: str, release: int, mode: str) -> str:
    """The compiler's messages."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, _UNIT).write_text(text)
        command = ["c++", "-std=c++17", mode, "-w", f"-I{fetch(release) / 'include'}", _UNIT]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace").stderr


def _probes_at(text: str, lines: set[int]) -> set[int]:
    found, current = set(), None
    for number, line in enumerate(text.splitlines(), 1):
        if start := re.match(r"void probe(\d+)\(", line):
            current = int(start[1])
        if current is not None and number in lines:
            found.add(current)
    return found
