"""Reads the commands of a CMake file."""

import re
from typing import NamedTuple

from codemods.engine.edits import Edit
from codemods.engine.language import Language
from codemods.engine.project import Project, Source
from codemods.engine.text import BOM

_TOKEN = re.compile(
    rf"""\#?\[(=*)\[.*?\]\1\] | \#[^\r\n]* | "(?:[^"\\]|\\.)*+" | [()] | (?:[^\s()"\#\\{BOM}]|\\.)++""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_CLOSING_QUOTE = re.compile(r'"|\]=*\]')
_OPENS_A_BLOCK = ("if", "elseif", "else", "foreach", "while", "function", "macro")
_CLOSES_A_BLOCK = ("elseif", "else", "endif", "endforeach", "endwhile", "endfunction", "endmacro")
_ADDS_A_TARGET = re.compile(r"add_\w*(library|executable|tool)")


class Argument(NamedTuple):
    """One argument of a command."""

    text: str
    """Without its quotes or brackets."""
    start: int

    @property
    def end(self) -> int:
        """Where the text ends, before any closing quote."""
        return self.start + len(self.text)


class Command(NamedTuple):
    """One call of a CMake command."""

    source: Source
    name: str
    """In lower case."""
    start: int
    arguments: list[Argument]
    tokens: list[str]
    """The arguments' texts, with the inner parentheses that group a condition."""
    blocks: tuple[int, ...] = ()
    """Where each branch, loop or function around it starts, outermost first."""

    @property
    def texts(self) -> list[str]:
        """The text of each argument."""
        return [argument.text for argument in self.arguments]

    def runs_whenever(self, other: "Command") -> bool:
        """Whether it is under no condition that `other`, of the same file, is not under."""
        return self.blocks == other.blocks[: len(self.blocks)]

    @property
    def adds_a_target(self) -> bool:
        """Whether it adds a library or a program, which its first argument names."""
        return bool(self.arguments and _ADDS_A_TARGET.search(self.name))

    def replace(self, argument: Argument, *texts: str) -> Edit:
        """Puts these in place of an argument, one to a line if the argument had a line to itself."""
        closing = found[0] if (found := _CLOSING_QUOTE.match(self.source.text, argument.end)) else ""
        opening = closing.replace("]", "[")
        if not self.source.text.endswith(opening, 0, argument.start):  # It is only a part of an argument.
            opening = closing = ""
        if not texts:
            start, end = argument.start - len(opening), argument.end + len(closing)
            if self.source.text.startswith(")", end) and not self.source.starts_line(start):
                start = len(self.source.text[:start].rstrip(" \t"))
            return Edit(*self.source.whole_lines(start, end), "")
        has_own_line = self.source.starts_line(argument.start - len(opening))
        gap = self.source.newline + self.source.indentation(argument.start) if has_own_line else " "
        return Edit(argument.start, argument.end, (closing + gap + opening).join(texts))


def commands(source: Source) -> list[Command]:
    """Each command of a file, in every branch."""
    found: list[Command] = []
    depth, name = 0, Argument("", 0)
    blocks: tuple[int, ...] = ()
    for token in _TOKEN.finditer(source.text):
        text = token[0]
        if text == "(" and not depth:
            word = name.text.lower()
            if word in _CLOSES_A_BLOCK:
                blocks = blocks[:-1]
            found.append(Command(source, word, name.start, [], [], blocks))
            if word in _OPENS_A_BLOCK:
                blocks += (name.start,)
        if text in "()":
            outer_depth = depth if text == "(" else depth - 1
            if outer_depth > 0:
                found[-1].tokens.append(text)
            depth = depth + 1 if text == "(" else max(outer_depth, 0)
        elif text[0] != "#":
            name = _argument(token)
            if depth:
                found[-1].arguments.append(name)
                found[-1].tokens.append(name.text)
    return found


def _argument(token: re.Match[str]) -> Argument:
    """Without its quotes, or its `[=[` and `]=]`."""
    width = 0
    if token[1] is not None:
        width = len(token[1]) + 2
    elif token[0][0] == '"':
        width = 1
    return Argument(token[0][width : len(token[0]) - width], token.start() + width)


def own_targets(project: Project) -> set[str]:
    """The libraries and programs that the project's own CMake files add."""
    return {
        command.arguments[0].text
        for source in project.sources(Language.CMAKE)
        for command in source.derived(commands)
        if command.adds_a_target
    }
