"""Where a token stands: in a list, or as an argument of a class."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from codemods.engine.project import Source
from codemods.tablegen.library import tokens

_OPENERS = ("[", "(", "<", "{")
_CLOSERS = ("]", ")", ">", "}")


class ClassArgument(NamedTuple):
    """The start of one argument in `Class<...>`."""

    class_name: str
    text: str
    """The argument's first token. A string has its quotes."""
    earlier: list[str]
    """The tokens of the arguments before it, without the commas."""


def class_argument_at(source: Source, offset: int) -> ClassArgument | None:
    """None unless the token that holds `offset` is the first one of a class's argument."""
    texts, starts = source.derived(tokens)
    index = bisect_right(starts, offset) - 1
    opener = _opener_around(texts, index)
    if opener is None or texts[opener] != "<" or texts[index - 1] not in ("<", ","):
        return None
    return ClassArgument(texts[opener - 1], texts[index], [text for text in texts[opener + 1 : index] if text != ","])


def is_in_list(source: Source, offset: int) -> bool:
    """Whether the innermost bracket around the token at `offset` is a `[`."""
    texts, starts = source.derived(tokens)
    opener = _opener_around(texts, bisect_left(starts, offset))
    return opener is not None and texts[opener] == "["


def dag_arguments(source: Source, offset: int) -> list[str] | None:
    """The first word of each argument of the dag whose operator is at `offset`. None if no dag starts there."""
    texts, starts = source.derived(tokens)
    index = bisect_left(starts, offset)
    if texts[index - 1] != "(" or texts[index - 2].startswith("!"):
        return None
    index += 3 if texts[index + 1] == ":" else 1  # The operator may be bound to a name.
    arguments: list[str] = []
    depth, is_first = 0, True
    for text in texts[index:]:
        if text in _CLOSERS and not depth:
            return arguments
        if is_first and text != "(":
            arguments.append(text)
            is_first = False
        if text in _OPENERS:
            depth += 1
        elif text in _CLOSERS:
            depth -= 1
        elif text == "," and not depth:
            is_first = True
    return None


def find_tokens(source: Source, start: int, end: int, *wanted: str) -> list[tuple[int, int]]:
    """The start and end of each place in the range where these tokens stand in a row."""
    texts, starts = source.derived(tokens)
    count = len(wanted)
    return [
        (starts[index], starts[index + count - 1] + len(wanted[-1]))
        for index in range(bisect_left(starts, start), bisect_left(starts, end))
        if texts[index] == wanted[0] and tuple(texts[index : index + count]) == wanted
    ]


def _opener_around(texts: list[str], index: int) -> int | None:
    depth = 0
    for earlier in reversed(range(index)):
        if texts[earlier] in _CLOSERS:
            depth += 1
        elif texts[earlier] in _OPENERS:
            if not depth:
                return earlier
            depth -= 1
        elif texts[earlier] == ";":
            break
    return None
