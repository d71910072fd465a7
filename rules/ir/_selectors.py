"""Finds the op names that FileCheck is given outside plain CHECK text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codemods import Edit, Language, Source, ir

# A dot may be escaped. A name that goes on with a quantifier or a group is only the start of what is matched.
_NAME = re.compile(r"(?<![\w.!#\\])\w+(?:\\?\.\w+)+(?![\w?*+{(\[]|\\?\.\w|\\\.)")
_REGULAR_EXPRESSION = re.compile(r"\{\{(.*?)\}\}")


class Selector(NamedTuple):
    """A name that stands for every op of its kind."""

    source: Source
    start: int
    spelling: str

    @property
    def name(self) -> str:
        return self.spelling.replace("\\", "")

    def becomes(self, name: str) -> Edit:
        """Renames it, and escapes the dots if they were escaped."""
        new = name.replace(".", r"\.") if "\\" in self.spelling else name
        return Edit(self.start, self.start + len(self.spelling), new)


class Selectors:
    """Each dotted name in an `--implicit-check-not`, or in the `{{...}}` of a CHECK line."""

    languages = ir.Commands.languages

    def matches(self, source: Source) -> Iterator[Selector]:
        for start, end in (*_implicit_checks(source), *_regular_expressions(source)):
            for name in _NAME.finditer(source.text, start, end):
                yield Selector(source, name.start(), name[0])


def _implicit_checks(source: Source) -> Iterator[tuple[int, int]]:
    if not source.holds("implicit-check-not"):
        return
    for command in ir.Commands().matches(source):
        for index, word in enumerate(command.arguments):
            rest = command._replace(arguments=command.arguments[index:])
            if word.flag == "implicit-check-not" and (value := rest.value_of(word.flag)):
                yield value.start, value.end


def _regular_expressions(source: Source) -> Iterator[tuple[int, int]]:
    if source.language is not Language.MLIR:
        return
    for found in _REGULAR_EXPRESSION.finditer(source.text):
        if len(found[1]) > 4 and _NAME.search(found[1]) and ir.views(source)[-1].text[found.start()] == ir.PATTERN:
            yield found.span(1)
