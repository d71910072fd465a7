"""Paths, colour and escaping, for everything that people read."""

import os
import re
import sys
import time
from collections.abc import Iterable, Iterator
from typing import TextIO, TypeVar

T = TypeVar("T")
# The last range holds the bytes of a file name that is not UTF-8.
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\udc80-\udcff]")
_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}


def display_path(path: str) -> str:
    return os.path.relpath(path).replace(os.sep, "/")


def printable(text: str) -> str:
    """Escapes control characters, so that the user's text cannot steer the terminal or start a new line."""
    return _CONTROL.sub(lambda control: f"\\x{ord(control[0]) & 0xFF:02x}", text)


def count(number: int, noun: str) -> str:
    plural = noun + ("es" if noun.endswith("x") else "s")
    return f"{number:,} {noun if number == 1 else plural}"


def progress(items: Iterable[T], total: int) -> Iterable[T]:
    """Shows a bar on a terminal, once a run has taken a second."""
    return _with_bar(iter(items), total) if sys.stderr.isatty() else items


def _with_bar(items: Iterator[T], total: int) -> Iterator[T]:
    deadline = time.monotonic() + 1
    for done, item in enumerate(items, 1):
        yield item
        if time.monotonic() > deadline:
            from tqdm import tqdm

            yield from tqdm(items, total=total, initial=done, unit=" files", leave=False)


class Painter:
    def __init__(self, stream: TextIO) -> None:
        self.enabled = stream.isatty() and not os.environ.get("NO_COLOR")

    def __call__(self, style: str, text: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self.enabled and text else text
