"""The `#define` lines that choose a part of a generated file, as `GET_OP_CLASSES` does."""

from typing import NamedTuple

from codemods.engine.project import Source
from codemods.preprocessor.conditions import Conditions, may_have_conditions
from codemods.preprocessor.directives import scan
from codemods.preprocessor.includes import Include


class Define(NamedTuple):
    """A `#define`, from its `#` to the end of the macro's name and parameters."""

    name: str
    start: int
    end: int
    next_directive: int
    """Where the next directive starts, if only space and comments come before it. Otherwise -1."""


def defines_in(source: Source) -> list[Define]:
    """Each `#define` of a C++ file that the target may compile."""
    return source.derived(_read_defines)


def defines_ahead_of(include: Include) -> list[Define]:
    """The unbroken row of `#define` lines right before an include."""
    row: list[Define] = []
    start = include.source.text.index("#", include.line_start)
    while define := include.source.derived(_by_next_directive).get(start):
        row.insert(0, define)
        start = define.start
    return row


def _by_next_directive(source: Source) -> dict[int, Define]:
    return {define.next_directive: define for define in defines_in(source)}


def _read_defines(source: Source) -> list[Define]:
    scanned = scan(source)
    defines = []
    for directive, following in zip(scanned.directives, [*scanned.directives[1:], None], strict=False):
        if definition := scanned.definition(directive):
            next_directive = -1
            if following and scanned.text[directive.end : following.start].isspace():
                next_directive = following.start
            defines.append(Define(definition.name, directive.start, definition.body_start, next_directive))
    if not may_have_conditions(source):
        return defines
    return [define for define in defines if source.derived(Conditions).is_live(define.start)]
