"""How a local variable or a parameter is used."""

import re
from collections.abc import Iterator

from codemods.cpp.code import WORD_CHARACTERS, Code
from codemods.cpp.declarations import Declaration, Declarations
from codemods.cpp.index import Index
from codemods.cpp.resolver import Resolver
from codemods.cpp.scopes import Kind, Scope, statement_start

_ASSIGNS = re.compile(r"[\s)]*(?:[-+*/|&^]?=(?!=)|\+\+|--|\.\s*(?:consume_\w+|operator)\b)")
_BINDS_A_REFERENCE = re.compile(r"&\s*[\w$]+\s*[=({]\s*$")
_MUTABLE_REFERENCE = re.compile(r"(?!const\b)[^&]*(?<!const)(?<!const )&")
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


def fresh_name(scope: Scope, *wishes: str, taken: str = "") -> str:
    """A name that occurs neither in the scope, with its head, nor in `taken`."""
    words = set(re.findall(r"[\w$]+", scope.code.text[scope.head_start : scope.end] + " " + taken))
    numbered = (f"{wishes[-1]}{number}" for number in range(2, len(words) + 3))
    return next(name for name in (*wishes, *numbered) if name not in words)


def _is_passed_by_reference(code: Code, use: int) -> bool:
    opening = code.enclosing(use, "(")
    position = sum(item.end <= use for item in code.items(opening))
    last = code.before(opening)
    if code.text[last] == ">":
        last = code.before(code.opening(last))
    if code.text[last] not in WORD_CHARACTERS:
        return False
    callee = code.word_ending_at(last)
    signatures = list(_parameter_lists(code, callee, last + 1 - len(callee)))
    for declared_in, parenthesis in signatures:
        parameters = declared_in.items(parenthesis)
        if position < len(parameters) and _MUTABLE_REFERENCE.match(declared_in.compact(*parameters[position])):
            return True
    return not signatures and bool(_WRITES_ITS_ARGUMENTS.fullmatch(callee))


def _parameter_lists(code: Code, callee: str, offset: int) -> Iterator[tuple[Code, int]]:
    resolver, index = code.source.derived(Resolver), code.source.project.derived(Index)
    if local := resolver.declarations.local(callee, offset):
        if (body := resolver.lambda_of(local)) and body.parameters:
            yield code, body.parameters.start
        return
    for function in index.globals(callee, code.source):
        if function.role == "function" and function.code.source is not index.prelude:
            yield function.code, function.code.after(function.name_end)
    # A method: any of that name in this file.
    for mention in code.words(callee) if code.preceded_by(offset, ".", "->", "::") or resolver.this(offset) else ():
        parenthesis = code.after(mention + len(callee))
        if code.text[parenthesis] == "(" and resolver.outline.at(mention).kind in (
            Kind.CLASS,
            Kind.FILE,
            Kind.NAMESPACE,
        ):
            yield code, parenthesis
