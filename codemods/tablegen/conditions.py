"""Makes the parts of a definition that depend on an `#ifdef` unknown."""

import re
from collections.abc import Iterable

from codemods.engine.search import Prefixed
from codemods.tablegen.syntax import Assignment, Block, Definition, Expression, Statement

_DIRECTIVE = Prefixed("#", r"(ifn?def|else|endif)\b")
_UNKNOWN_VALUE = Expression("name", "?")
_UNKNOWN_PARENT = Expression("instance", "?")


def without_conditional_values(statements: list[Statement], text: str) -> list[Statement]:
    """The statements, with an unknown value or parent wherever an `#ifdef` inside one decides it."""
    directives = [each for each in _DIRECTIVE.finditer(text) if _starts_line(text, each.start())]
    return list(_settled(statements, directives)) if directives else statements


def _starts_line(text: str, offset: int) -> bool:
    return not text[text.rfind("\n", 0, offset) + 1 : offset].strip(" \t")


def _settled(statements: Iterable[Statement], directives: list[re.Match[str]]) -> Iterable[Statement]:
    for statement in statements:
        if isinstance(statement, Block):
            body, otherwise = _settled(statement.body, directives), _settled(statement.otherwise, directives)
            yield statement._replace(body=tuple(body), otherwise=tuple(otherwise))
        elif not (inside := [each for each in directives if statement.start < each.start() < statement.end]):
            yield statement
        elif isinstance(statement, Assignment):
            yield statement._replace(value=_UNKNOWN_VALUE)
        else:
            yield _settled_definition(statement, inside)


def _settled_definition(old: Definition, directives: list[re.Match[str]]) -> Definition:
    def is_conditional(item: Assignment) -> bool:
        before = [each[1] for each in directives if each.start() < item.start]
        return sum(keyword.startswith("if") for keyword in before) > before.count("endif")

    items = _settled(old.body, directives)
    body = (
        item._replace(value=_UNKNOWN_VALUE) if isinstance(item, Assignment) and is_conditional(item) else item
        for item in items
    )
    first = directives[0]
    is_in_head = not re.search(r"(?<!\[)\{", first.string[old.start : first.start()])
    parents = (*old.parents, _UNKNOWN_PARENT) if is_in_head else old.parents
    return Definition(old.kind, old.name, old.parameters, parents, tuple(body), old.start, old.end)
