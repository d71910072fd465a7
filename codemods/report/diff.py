"""The changes as a patch that `git apply` accepts."""

import difflib
import os
import re
from collections.abc import Callable, Iterator
from typing import TextIO

from codemods.engine.run import Run
from codemods.engine.source import BYTES
from codemods.report.terminal import Painter, display_path, printable

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_NEEDS_QUOTING = re.compile(r'[\x00-\x1f"\\\x7f]')
_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def write_diff(run: Run, load: Callable[[str], str], stream: TextIO) -> None:
    for path, text in run.changed.items():
        if stream.isatty():
            show_patch(display_path(path), load(path), text, stream)
        else:
            stream.buffer.write("".join(patch_lines(display_path(path), load(path), text)).encode(BYTES))
    stream.flush()


def show_patch(path: str, old: str, new: str, stream: TextIO) -> None:
    """For eyes, and not for `git apply`."""
    paint = Painter(stream)
    for line in patch_lines(path, old, new):
        shown = printable(line.encode(BYTES).decode(errors="replace").rstrip("\r\n"))
        print(paint(_COLOURS[line[0]], shown) if line[0] in _COLOURS else shown, file=stream)


def patch_lines(path: str, old: str, new: str) -> Iterator[str]:
    names = _file_name(f"a/{path}"), _file_name(f"b/{path}")
    for line in difflib.unified_diff(_LINE.findall(old), _LINE.findall(new), *names):
        yield from (line,) if line.endswith("\n") else (line + "\n", "\\ No newline at end of file\n")


def _file_name(path: str) -> str:
    name = os.fsencode(path).decode(BYTES)
    if _NEEDS_QUOTING.search(name):
        return '"' + _NEEDS_QUOTING.sub(lambda odd: f"\\{ord(odd[0]):03o}", name) + '"'
    return name + "\t" if " " in name else name
