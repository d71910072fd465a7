"""The syntax tree of a TableGen file."""

from __future__ import annotations

from typing import NamedTuple


class Expression(NamedTuple):
    kind: str
    """`text`, `number`, `unset`, `name`, `instance`, `list`, `dag`, `field`, `index`, `#` or `!operator`."""
    text: str = ""
    operands: tuple[Expression, ...] = ()
    labels: tuple[str, ...] = ()
    """The `$names` in a dag, or the keywords of an instance's arguments."""


UNSET = Expression("unset")


class Assignment(NamedTuple):
    kind: str
    """`let`, `field` or `defvar`."""
    name: str
    value: Expression
    start: int
    end: int


class Definition(NamedTuple):
    kind: str
    """`class`, `def`, `multiclass` or `defm`."""
    name: Expression
    parameters: tuple[Assignment, ...]
    parents: tuple[Expression, ...]
    body: tuple[Statement, ...]
    start: int
    end: int


class Block(NamedTuple):
    kind: str
    """`let`, `foreach` or `if`. The last two have one binding: the loop variable, or the condition."""
    bindings: tuple[Assignment, ...]
    body: tuple[Statement, ...]
    otherwise: tuple[Statement, ...] = ()


Statement = Assignment | Definition | Block
