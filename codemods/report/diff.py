"""The changes as a patch that `git apply` accepts."""

import difflib
import os
import re
from collections.abc import Iterator
from typing import TextIO

from codemods.engine.run import Run
from codemods.engine.source import BYTES, read
from codemods.report.terminal import Painter, display_path, printable

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_NEEDS_QUOTING = re.compile(r'[\x00-\x1f"\\\x7f]')
_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def write_diff(run: Run, stream: TextIO) -> None:
    paint, on_terminal = Painter(stream), stream.isatty()
    for path, text in run.changed.items():
        lines = patch_lines(display_path(path), read(path), text)
        if not on_terminal:
            stream.buffer.write("".join(lines).encode(BYTES))
            continue
        for line in lines:
            shown = printable(line.encode(BYTES).decode(errors="replace").rstrip("\r\n"))
            print(paint(_COLOURS[line[0]], shown) if line[0] in _COLOURS else shown, file=stream)
    stream.flush()


def patch_lines(path: str, old: str, new: str) -> Iterator[str]:
    names = _file_name(f"a/{path}"), _file_name(f"b/{path}")
    for line in difflib.unified_diff(_LINE.findall(old), _LINE.findall(new), *names):
        yield from (line,) if line.endswith("\n") else (line + "\n", "\\ No newline at end of file\n")


def _file_name(path: str) -> str:
    name = os.fsencode(path).decode(BYTES)
    if _NEEDS_QUOTING.search(name):
        return '"' + _NEEDS_QUOTING.sub(lambda odd: f"\\{ord(odd[0]):03o}", name) + '"'
    return name + "\t" if " " in name else name
