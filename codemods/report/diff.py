"""The changes as a patch that `git apply` accepts."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from typing import TextIO

from codemods.engine.differences import Difference, lines_of
from codemods.engine.run import Run
from codemods.engine.text import BYTES
from codemods.report.terminal import Painter, display_path, printable

_CONTEXT = 3
_NEEDS_QUOTING = re.compile(r'[\x00-\x1f"\\\x7f]')
_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def write_diff(run: Run, load: Callable[[str], str], stream: TextIO) -> None:
    for path, text in run.changed.items():
        patch = patch_lines(display_path(path), load(path), text, run.differences[path])
        if stream.isatty():
            show_patch(patch, stream)
        else:
            stream.buffer.write("".join(patch).encode(BYTES))
    stream.flush()


def show_patch(patch: Iterable[str], stream: TextIO) -> None:
    """Prints a patch for a terminal, with colour and escapes. `git apply` may not accept it."""
    paint = Painter(stream)
    for line in patch:
        shown = printable(line.encode(BYTES).decode(errors="replace").rstrip("\r\n"))
        print(paint(_COLOURS[line[0]], shown) if line[0] in _COLOURS else shown, file=stream)


def patch_lines(path: str, old: str, new: str, differences: Iterable[Difference]) -> Iterator[str]:
    old_lines, new_lines = lines_of(old), lines_of(new)
    yield from (f"--- {_file_name(f'a/{path}')}\n", f"+++ {_file_name(f'b/{path}')}\n")
    for changes in _near_together(differences):
        for line in _hunk(changes, old_lines, new_lines):
            if line.endswith("\n"):
                yield line
            else:
                yield line + "\n"
                yield "\\ No newline at end of file\n"


def _near_together(changes: Iterable[Difference]) -> list[list[Difference]]:
    groups: list[list[Difference]] = []
    for change in changes:
        if not groups or change.old.start - groups[-1][-1].old.stop > 2 * _CONTEXT:
            groups.append([])
        groups[-1].append(change)
    return groups


def _hunk(changes: list[Difference], old_lines: list[str], new_lines: list[str]) -> Iterator[str]:
    first, last = changes[0], changes[-1]
    before, after = min(first.old.start, _CONTEXT), min(len(old_lines) - last.old.stop, _CONTEXT)
    spans = (_span(start.start - before, stop.stop + after) for start, stop in zip(first, last, strict=True))
    yield "@@ -{} +{} @@\n".format(*spans)
    done = first.old.start - before
    for old, new in changes:
        yield from (" " + line for line in old_lines[done : old.start])
        yield from ("-" + old_lines[index] for index in old)
        yield from ("+" + new_lines[index] for index in new)
        done = old.stop
    yield from (" " + line for line in old_lines[done : done + after])


def _span(start: int, stop: int) -> str:
    """A hunk header's line range. An empty range is numbered by the line before it."""
    if stop == start:
        return f"{start},0"
    return str(stop) if stop - start == 1 else f"{start + 1},{stop - start}"


def _file_name(path: str) -> str:
    name = os.fsencode(path).decode(BYTES)
    if _NEEDS_QUOTING.search(name):
        return '"' + _NEEDS_QUOTING.sub(lambda odd: f"\\{ord(odd[0]):03o}", name) + '"'
    return name + "\t" if " " in name else name
