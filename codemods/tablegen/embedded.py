"""Finds the C++ inside a TableGen or PDLL file."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from codemods.engine.language import Language
from codemods.engine.project import Source
from codemods.tablegen.lexer import is_text
from codemods.tablegen.library import Library, tokens

# The fields and class parameters that hold something other than C++.
_PROSE = re.compile(r"(?i:.*(desc|summ|doc|mnemonic|assemblyFormat).*)|include|name|arg|passArg|sym|str(Val)?")
_OPENERS, _CLOSERS = frozenset("<(["), frozenset(">)]")


class Piece(NamedTuple):
    """Strings, or code blocks, that are pasted into one text."""

    parts: list[tuple[int, int]]
    """The range of each string's or block's content."""
    field: str
    continues: bool
    """Whether some text that is not known here is pasted on before it."""


def pieces(source: Source) -> list[Piece]:
    """The pieces of C++ in a file, in order."""
    texts, starts = source.derived(tokens)
    found: list[Piece] = []
    previous = -1
    for index, field, operator in _code_tokens(source):
        token = texts[index]
        quote = 1 if token[0] == '"' else 2
        content = starts[index] + quote, starts[index] + len(token) - quote
        if found and texts[previous][0] == token[0] and _is_joint(texts, previous + 1, index):
            found[-1].parts.append(content)
        else:
            continues = texts[index - 1] == "#" or (operator == "!strconcat" and texts[index - 1] == ",")
            found.append(Piece([content], field, continues))
        previous = index
    return found


def _code_tokens(source: Source) -> Iterator[tuple[int, str, str]]:
    """The index of each token that holds C++, with the field and the innermost class or operator around it."""
    texts = source.derived(tokens).texts
    if source.language is Language.PDLL:
        yield from ((index, "", "") for index, token in enumerate(texts) if token.startswith("[{"))
        return
    field = ""
    callees: list[str] = []
    positions: list[int] = []
    for index, token in enumerate(texts):
        if token in _OPENERS:
            callees.append(texts[index - 1] if token == "<" or texts[index - 1][:1] == "!" else "")
            positions.append(0)
        elif token in _CLOSERS:
            del callees[-1:], positions[-1:]
        elif token == "," and positions:
            positions[-1] += 1
        elif token in (";", "def", "class", "include"):
            field, callees, positions = "include" if token == "include" else "", [], []
        elif token == "=" and not callees:
            field = texts[index - 1]
        elif is_text(token) and not _is_prose(field):
            is_default = bool(callees) and texts[index - 1] == "="
            role = texts[index - 2] if is_default else _parameter(source, callees, positions) or field
            if not _is_prose(role):
                yield index, field, callees[-1] if callees else ""


@cache
def _is_prose(name: str) -> bool:
    return _PROSE.fullmatch(name) is not None


def _parameter(source: Source, callees: list[str], positions: list[int]) -> str:
    for callee, position in zip(reversed(callees), reversed(positions), strict=True):
        if callee.isidentifier():
            template = source.project.derived(Library).template(callee, source)
            parameters = template.definition.parameters if template else ()
            return parameters[position].name if position < len(parameters) else ""
    return ""


def _is_joint(texts: list[str], start: int, end: int) -> bool:
    """Whether the tokens between two strings are nothing, `#`, or `# value #`."""
    if start == end:
        return True
    if texts[start] != "#" or texts[end - 1] != "#":
        return False
    depth = 0
    for token in texts[start:end]:
        depth += (token in _OPENERS) - (token in _CLOSERS)
        if depth < 0 or is_text(token) or token == ";" or (token == "," and not depth):
            return False
    return not depth
