"""How a local variable or a parameter is used."""

import re
from collections.abc import Iterator
from itertools import chain, count

from codemods.cpp.semantics.resolver import Resolver, call_with_argument
from codemods.cpp.text.code import Code, Span
from codemods.cpp.text.declarations import Declaration, Declarations, initializer_after
from codemods.cpp.text.scopes import Kind, Scope, statement_start

_ASSIGNS = re.compile(r"[\s)]*(?:[-+*/|&^]?=(?!=)|\+\+|--|\.\s*(?:consume_\w+|operator)\b)")
_BINDS_A_REFERENCE = re.compile(r"&\s*[\w$]+\s*[=({]\s*$")
_MUTABLE_REFERENCE = re.compile(r"(?!const\b)[^&]*(?<!const)(?<!const )&[^&]*")
# Functions of the standard library and MLIR that write to a handle or an ArrayRef that they are given.
_WRITES_ITS_ARGUMENTS = re.compile(r"swap|tie|exchange|ref|parse\w*|read\w*")


def uses(variable: Declaration) -> list[int]:
    code = variable.code
    declarations = code.source.derived(Declarations)
    return [
        offset
        for offset in code.words(variable.name, variable.name_end, variable.visible_until)
        if not code.preceded_by(offset, ".", "->", "::")
        and not code.followed_by(offset + len(variable.name), "::")
        and declarations.local(variable.name, offset) == variable
    ]


def assigned_values(variable: Declaration) -> Iterator[Span]:
    """The right side of each plain `=` after its declaration."""
    code = variable.code
    for use in uses(variable):
        sign = code.after(use + len(variable.name))
        if code.text[sign] == "=" != code.text[sign + 1] and (value := initializer_after(code, sign)):
            yield value


def may_write(variable: Declaration, use: int) -> bool:
    """Whether this use may change the variable, or let something else change it."""
    code, end = variable.code, use + len(variable.name)
    if _ASSIGNS.match(code.text, end):
        return True
    if code.followed_by(end, ".", "[", "->"):
        return False
    if code.preceded_by(use, "&") and not code.preceded_by(use, "&&"):
        return True
    if _BINDS_A_REFERENCE.search(
        code.text, statement_start(code, use) if code.preceded_by(use, "=") else max(use - 80, 0), use
    ):
        return True
    return code.preceded_by(use, "(", ",") and code.followed_by(end, ")", ",") and _is_passed_by_reference(code, use)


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


def _is_passed_by_reference(code: Code, use: int) -> bool:
    found = call_with_argument(code, use)
    if found is None:
        return False
    call, position = found
    overloads = code.source.derived(Resolver).overloads(call)
    parameters = [each.parameters[position] for each in overloads if position < len(each.parameters)]
    if not overloads:
        return bool(_WRITES_ITS_ARGUMENTS.fullmatch(call.name))
    return any(_MUTABLE_REFERENCE.fullmatch(parameter) for parameter in parameters)
