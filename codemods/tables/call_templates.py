"""The `call` of a table's row, such as `{0}.isStrided({1...})`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

HOLE = re.compile(r"\{(?:this|(?P<position>\d)(?P<rest>\.\.\.)?)\}")
_LITERAL = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)+'|/\*.*?\*/""")
_INNERMOST = re.compile(r"\([^(){}[\]]*\)|\[[^(){}[\]]*\]|\{[^(){}[\]]*\}")
# Braces that were surely meant as a hole. `Size{width}` and `{true}` are C++.
_MISSPELLED_HOLE = re.compile(r"(?<![\w>])\{(?!(?:true|false|nullptr)\})[a-z]+\}|\{\s*(?:this|\w*\.\.+)\s*\}")


def outside_brackets(text: str) -> str:
    """The text with `@` for each literal and each pair of brackets."""
    text, count = _LITERAL.sub("@", text), 1
    while count:
        text, count = _INNERMOST.subn("@", text)
    return text


def has_balanced_brackets(text: str) -> bool:
    return not re.search(r'[(){}[\]"]', outside_brackets(text))


class Template(NamedTuple):
    """The text of a `call`, with its holes."""

    text: str

    @property
    def holes(self) -> list[re.Match[str]]:
        return list(HOLE.finditer(self.text))

    @property
    def is_argument_list(self) -> bool:
        """Whether it is in parentheses, so that it replaces only the arguments."""
        return self.text.startswith("(") and outside_brackets(self.text) == "@"

    @property
    def has_receiver(self) -> bool:
        return "{this}" in self.text

    @property
    def takes_rest(self) -> bool:
        return any(hole["rest"] for hole in self.holes)

    @property
    def rests(self) -> list[int]:
        """Where each `{N...}` starts."""
        return [int(hole["position"]) for hole in self.holes if hole["rest"]]

    @property
    def with_named_holes(self) -> str:
        """The text with a pattern's holes in place of its own."""

        def named(hole: re.Match[str]) -> str:
            if not hole["position"]:
                return "$THIS"
            return ("$$$FROM" if hole["rest"] else "$ARG") + hole["position"]

        return HOLE.sub(named, self.text)

    @property
    def needs(self) -> int:
        """The fewest arguments that fill every hole."""
        numbered = (hole for hole in self.holes if hole["position"])
        return max((int(hole["position"]) + (not hole["rest"]) for hole in numbered), default=0)

    def positions(self, count: int) -> list[int]:
        """Which of `count` arguments the template uses, in its own order. The receiver is -1."""
        positions: list[int] = []
        for hole in self.holes:
            first = int(hole["position"] or -1)
            positions += range(first, count if hole["rest"] else first + 1)
        return positions

    def keeps(self, name: str) -> bool:
        """Whether it makes a call of the same qualified name."""
        callee, parenthesis, rest = self.text.partition("(")
        is_same = callee in ("", name, "{this}." + name.rpartition("::")[2])
        return is_same and Template(parenthesis + rest).is_argument_list

    def gives(self, count: int) -> int:
        """How many arguments the new call has, for a template that keeps the name."""
        listed = self.text.partition("(")[2][:-1]
        items = outside_brackets(listed).count(",") + bool(listed.strip())
        return items + sum(count - int(hole["position"]) - 1 for hole in self.holes if hole["rest"])

    def faults(self) -> Iterator[str]:
        """Each mistake in the template, worded to follow "`call` has"."""
        if not self.text.strip() or "\n" in self.text or ";" in outside_brackets(self.text):
            yield "to be one expression, on one line"
        if not has_balanced_brackets(self.text):
            yield "a bracket or a quote that is not closed"
        if misspelled := _MISSPELLED_HOLE.search(HOLE.sub("(x)", _LITERAL.sub("", self.text))):
            yield f"`{misspelled[0]}`, which is none of `{{this}}`, `{{0}}` and `{{1...}}`"
        if any(HOLE.search(literal) for literal in _LITERAL.findall(self.text)):
            yield "an argument inside a string or a comment"
