"""What a mention of a type belongs to: a declaration, a function's result, or a call's template arguments."""

import re
from collections.abc import Iterator

from codemods.cpp.semantics.usage import Usage
from codemods.cpp.sites.matchers import Match
from codemods.cpp.text.code import Span
from codemods.cpp.text.declarations import Declaration, Declarations
from codemods.cpp.text.scopes import Scope
from codemods.cpp.text.syntax import Node, chain_start, parse_expression

_QUALIFIED_NAME = re.compile(r"\w+(?:::\w+)*")


def declared_as(type: Match) -> Declaration | None:
    """What is declared right after the matched type, with no `*` or `&` between them."""
    start = type.code.after(type.end)
    name = type.code.word_at(start)
    return type.resolver.declarations.at(start, name) if name else None


def reassigned_variable(type: Match) -> Declaration | None:
    """Like `declared_as`, if the name is later followed by `=`. That test is much cheaper, and rules most out."""
    code = type.code
    start = code.after(type.end)
    name = code.word_at(start)
    later = code.words(name, start + 1, type.scope.end)
    is_assigned = any(code.followed_by(at + len(name), "=") for at in later)
    return type.resolver.declarations.local(name, start) if is_assigned else None


def function_returning(type: Match) -> Scope | None:
    """The body of the function or lambda whose return type is the matched one."""
    code, outline = type.code, type.resolver.outline
    start = code.after(type.end)
    if code.preceded_by(type.name_start, "->") and (body := outline.by_start.get(start)):
        return body
    name = _QUALIFIED_NAME.match(code.text, start)
    if not name or not code.followed_by(name.end(), "("):
        return None
    return outline.body_after(code.closing(code.after(name.end())))


def call_instantiated_with(type: Match) -> Node | None:
    """The call `f<T>(...)` or `x.f<T>(...)`, where the matched type is the `T`."""
    code = type.code
    if not code.preceded_by(type.name_start, "<") or not code.followed_by(type.end, ">"):
        return None
    opening, last = code.after(code.after(type.end) + 1), code.before(code.before(type.name_start))
    name = code.word_ending_at(last)
    start = chain_start(code, last + 1 - len(name)) if name and code.text[opening] == "(" else -1
    return parse_expression(code, start, code.closing(opening) + 1) if start >= 0 else None


def value_qualified_by(type: Match) -> Usage | None:
    """`Enum::value`, where the matched type is the `Enum`."""
    code = type.code
    if not code.followed_by(type.end, "::"):
        return None
    start = code.after(code.after(type.end) + len("::"))
    return Usage(code, Span(type.name_start, start + len(code.word_at(start))))


def arguments_for(parameter: Declaration) -> Iterator[Usage]:
    """The argument at the parameter's position, in each call in this file to a function of the same name.

    Only the first declaration of a function has any, so that no call is found twice.
    """
    code = parameter.code
    declarations = code.source.derived(Declarations)
    opening = code.enclosing(parameter.type_start, "(")
    name = code.word_before(opening)
    position = sum(item.end < parameter.type_start for item in code.items(opening))
    mentions = code.words(name) if name else []
    first_declaration = next((at for at in mentions if declarations.at(at, name)), None)
    if first_declaration != code.before(opening) + 1 - len(name):
        return
    for at in mentions:
        bracket = code.after(at + len(name))
        arguments = code.items(bracket) if code.text[bracket] == "(" else []
        if position < len(arguments):
            yield Usage(code, arguments[position])
