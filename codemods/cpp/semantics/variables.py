"""How a local variable or a parameter is used."""

import re
from collections.abc import Iterator
from itertools import chain, count

from codemods.cpp.semantics.usage import Usage
from codemods.cpp.text.code import Code, Span
from codemods.cpp.text.declarations import Declaration, Declarations
from codemods.cpp.text.scopes import Kind, Scope


def uses(variable: Declaration) -> list[int]:
    """Where each mention of the variable after its declaration starts."""
    code = variable.code
    declarations = code.source.derived(Declarations)
    return [
        offset
        for offset in code.words(variable.name, variable.name_end, variable.visible_until)
        if not code.preceded_by(offset, ".", "->", "::")
        and not code.followed_by(offset + len(variable.name), "::")
        and declarations.local(variable.name, offset) == variable
    ]


def usages(variable: Declaration) -> list[Usage]:
    """What is done with the variable at each of its `uses`."""
    return [Usage(variable.code, Span(use, use + len(variable.name))) for use in uses(variable)]


def local_at(code: Code, span: Span) -> Declaration | None:
    """The local variable or parameter that the expression names, if it is just a name."""
    name = code.text[span.start : span.end]
    return code.source.derived(Declarations).local(name, span.start) if code.word_at(span.start) == name else None


def assigned_values(variable: Declaration) -> Iterator[Span]:
    """The right side of each plain `=` after its declaration."""
    return filter(None, (usage.assigned_value for usage in usages(variable)))


def may_write(variable: Declaration, use: int) -> bool:
    """Whether this use may change the variable, or let something else change it."""
    return Usage(variable.code, Span(use, use + len(variable.name))).may_be_written


def is_captured(variable: Declaration, use: int) -> bool:
    """Whether the use is in a lambda, or its capture list, that the variable is declared outside of."""
    code = variable.code
    outline = code.source.derived(Declarations).outline
    inside = outline.at(use).nearest(Kind.LAMBDA)
    upcoming = outline.by_start.get(code.text.find("{", use))
    is_listed = upcoming is not None and upcoming.kind is Kind.LAMBDA and upcoming.name_start < use
    return is_listed or (inside is not None and inside.name_start > variable.offset)


def fresh_names(scope: Scope, *wishes: str, taken: str = "") -> Iterator[str]:
    """Names that occur neither in the scope, with its head, nor in `taken`."""
    words = set(re.findall(r"[\w$]+", scope.code.text[scope.head_start : scope.end] + " " + taken))
    numbered = (f"{wishes[-1]}{number}" for number in count(2))
    return (name for name in chain(wishes, numbered) if name not in words)
