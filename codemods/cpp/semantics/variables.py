"""How a local variable or a parameter is used."""

import re
from collections.abc import Iterator
from itertools import chain, count
from typing import NamedTuple

from codemods.cpp.semantics.usage import Usage
from codemods.cpp.text.code import Code, Span
from codemods.cpp.text.declarations import Declaration, Declarations
from codemods.cpp.text.scopes import Kind, Scope, statement_start

_WORD = re.compile(r"[\w$]+")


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


def first_local_in_statement(code: Code, offset: int) -> Declaration | None:
    """The first local that the statement at `offset` declares or names. Brackets do not start a statement here."""
    declarations = code.source.derived(Declarations)
    scope = declarations.outline.at(offset)
    start = statement_start(code, scope.start if scope.kind is Kind.LIST else offset)
    while code.preceded_by(start, "("):
        start = statement_start(code, code.before(start))
    words = _WORD.findall(code.text, start, offset)
    return next(filter(None, (declarations.local(word, offset) for word in words)), None)


def constructor_arguments(variable: Declaration) -> list[Span] | None:
    """`a` and `b` in `T x(a, b);`, or the one value in `T x = a;` and `T x{a, b};`, with its braces.

    None if the statement declares other variables too, which share the type.
    """
    code = variable.code
    sign = end = code.after(variable.name_end)
    arguments = []
    if code.text[sign] in "({":
        end = code.closing(sign) + 1
        arguments = code.items(sign) if code.text[sign] == "(" else [Span(sign, end)]
    elif code.text[sign] == "=" and (value := variable.initializer):
        arguments, end = [value], value.end
    return arguments if code.followed_by(end, ";") and not code.preceded_by(variable.offset, ",") else None


def is_declared_alone(variable: Declaration) -> bool:
    """Whether its declaration is a statement that declares nothing else, so that it can be changed or removed."""
    return constructor_arguments(variable) is not None


class WrittenType(NamedTuple):
    """The parts of a type such as `const llvm::SmallVector<int, 4> &`."""

    name: Span
    """The class, without its qualifier."""
    template_arguments: list[Span]


def written_type(variable: Declaration) -> WrittenType:
    """Where the parts of its type stand, for an edit."""
    code = variable.code
    angle = code.text.find("<", variable.type_start, variable.offset)
    *_, name = _WORD.finditer(code.text, variable.type_start, angle if angle >= 0 else variable.offset)
    return WrittenType(Span(*name.span()), code.items(angle) if angle >= 0 else [])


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
    words = set(_WORD.findall(scope.code.text[scope.head_start : scope.end] + " " + taken))
    numbered = (f"{wishes[-1]}{number}" for number in count(2))
    return (name for name in chain(wishes, numbered) if name not in words)
