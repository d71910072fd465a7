"""Reads textual pass pipelines, such as `builtin.module(func.func(cse),inline{max-iterations=2})`."""

import re
from collections.abc import Iterator
from typing import NamedTuple


class PipelineName(NamedTuple):
    """A pass, an option or an anchor in a pipeline."""

    text: str
    start: int
    following: str
    """The next character that is not a space: `(` after an anchor, and `=` after an option."""


def names_in_pipeline(pipeline: str) -> Iterator[PipelineName]:
    """Each pass, option and anchor, with its offset in the pipeline. The values of options are skipped."""
    for name in re.finditer(r"(?<![\w.%$=-])([A-Za-z][\w.-]*)(?=\s*(\S?))", pipeline):
        yield PipelineName(name[1], name.start(), name[2])


def options_in(text: str) -> Iterator[PipelineName]:
    """The options of one pass, as in `a=1 b={c d} e`, up to the end of the text or a `}` that closes them."""
    depth = 0
    for token in re.finditer(r"""[{}]|"[^"]*"|'[^']*'|=[^\s{}"']*|([^\s={}"']+)""", text):
        if token[0] == "{":
            depth += 1
        elif token[0] == "}":
            depth -= 1
        if depth < 0:
            return
        if token[1] and not depth:
            yield PipelineName(token[1], token.start(), text[token.end() : token.end() + 1])


def anchor_of(pipeline: str, hole: str = "%") -> str | None:
    """The op that the whole pipeline is nested under: `a` for `a(b,c)`, and empty for `a(b),c`.

    None if the text does not show it. `hole` marks text that is filled in later.
    """
    count = 1
    while count:
        pipeline, count = re.subn(r"\{[^{}]*\}", "", pipeline)
    depth, outside = 0, ""
    for character in pipeline:
        if character == ")":
            depth -= 1
        if not depth:
            outside += character
        if character == "(":
            depth += 1
    if depth:
        return None
    if "," in outside:
        return ""
    if anchor := re.match(r"\s*([\w.]+)\s*\(", outside):
        return None if hole in outside and anchor[1] != "builtin.module" else anchor[1]
    return None if outside.strip().startswith(hole) else ""
