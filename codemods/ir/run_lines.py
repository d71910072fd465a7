"""Reads the shell commands in a lit test's RUN lines."""

import re
from typing import NamedTuple

from codemods.engine.language import Language
from codemods.engine.project import Source

_RUN = r"RUN:(?<!\wRUN:)"
_DEFINE = r"\b(?:RE)?DEFINE:(?:\s*%\{[\w:-]+\}\s*=)?"
_SUBSTITUTION = r"%\{[^\s{}%]*\}"
_PART = rf""""(?:\\.|[^"\\\n])*"|'[^'\n]*'|\\\S|{_SUBSTITUTION}|%(?![{{}}])|[^\s|;&"'<>%]"""
# The braces of lit's `%if` open a command, unless they hold flags of the one that they stand in.
_WORD = rf" *+(?:%\}}|%\{{(?= *-)|(\d?[<>]+(?:&\d)?|(?:{_PART})+|[|;&\n]|%\{{))"
_SEPARATORS = ("|", ";", "&", "\n", "%{")
_WRAPPERS = r"not|env|time|timeout|-.*|\w+=.*|[\d.]+[smhd]?"
_WRAPPER_FLAGS_WITH_A_VALUE = ("-u", "--unset", "-C", "-s", "--signal")


class Argument(NamedTuple):
    """One word of a shell command, and its offset in the file."""

    start: int
    text: str
    """The text with its quotes. A line continuation inside it is replaced by spaces."""

    @property
    def end(self) -> int:
        """The offset just past the argument."""
        return self.start + len(self.text)

    @property
    def flag(self) -> str:
        """`cse` for `-cse`, `--cse` and `--cse=options`. Empty if it is no flag."""
        found = re.match(r"[\"']?--?(\w[\w-]*)", self.text)
        return found[1] if found else ""

    @property
    def last_word(self) -> "Argument | None":
        """The name that the argument ends in: `mlir-opt` for `%tools/mlir-opt`."""
        found = re.search(r"\w[\w-]*$", self.text)
        return Argument(self.start + found.start(), found[0]) if found else None

    @property
    def dashes(self) -> str:
        """The `-` or `--` that this flag starts with."""
        return "--" if "--" in self.text[:3] else "-"

    @property
    def flag_start(self) -> int:
        """The offset of the flag's name, past its dashes."""
        return self.start + self.text.index(self.flag)


class Command(NamedTuple):
    """One shell command of a RUN line."""

    source: Source
    arguments: list[Argument]
    """The words, starting with the program unless the command is a fragment in a `DEFINE:` line."""
    piped_into: list[Argument]
    """The rest of the RUN line."""

    @property
    def program(self) -> str:
        """The name of the program, past any `not`, `env` or `timeout` and their arguments."""
        words = [each.text for each in self.arguments]
        for previous, word in zip(["", *words], words, strict=False):
            if not re.fullmatch(_WRAPPERS, word) and previous not in _WRAPPER_FLAGS_WITH_A_VALUE:
                return word.rpartition("/")[2]
        return ""

    def value_of(self, flag: str) -> Argument | None:
        """What follows the flag's `=`, or else the next argument."""
        for argument, following in zip(self.arguments, [*self.arguments[1:], None], strict=True):
            if argument.flag == flag:
                _, has_value, value = argument.text.partition("=")
                return (Argument(argument.end - len(value), value) if value else None) if has_value else following
        return None


def commands(source: Source) -> list[Command]:
    """The commands in all of a file's RUN and DEFINE lines."""
    found = []
    words = [Argument(word.start(1), word[1]) for word in re.finditer(_WORD, _script(source)) if word[1]]
    start = 0
    for index, word in enumerate(words):
        if word.text in _SEPARATORS:
            if start < index:
                last = next(later for later in range(index, len(words)) if words[later].text == "\n")
                found.append(Command(source, words[start:index], words[index:last]))
            start = index + 1
    return found


def _starts_comment(source: Source, offset: int) -> bool:
    """Whether only a comment's mark comes before it on its line. In a program, other text may be in a string."""
    mark = "#" if source.language is Language.PYTHON else "/"
    return set(source.text[source.line_start(offset) : offset].strip()) == {mark}


def _script(source: Source) -> str:
    """The commands, at their offsets in the file. Only a line that is not continued ends in a line break."""
    text, parts, length = source.text, [], 0
    keywords = f"{_RUN}|{_DEFINE}" if "DEFINE:" in text else _RUN  # One alone is found many times faster.
    for directive in re.finditer(rf"(?:{keywords})([^\r\n]*)", text):
        if source.language is not Language.MLIR and not _starts_comment(source, directive.start()):
            continue
        line = directive[1].rstrip()
        parts.append(" " * (directive.start(1) - length) + (line[:-1] if line.endswith("\\") else line + "\n"))
        length += len(parts[-1])
    return "".join(parts) + "\n"
