"""Parses a pattern, or a template that replaces one."""

from collections.abc import Iterator
from functools import lru_cache

from codemods.cpp.patterns.holes import HOLE
from codemods.cpp.text.calls import name_parts
from codemods.cpp.text.code import Code
from codemods.cpp.text.syntax import Node, parse_expression
from codemods.engine.project import Project, Source
from codemods.engine.text import BYTES

_LISTS = ("argument_list", "initializer_list")


class BadPattern(ValueError):
    """The message says what is wrong with the pattern."""


@lru_cache(256)
def parse_pattern(text: str) -> Node:
    """Raises `BadPattern` unless the text is one expression with well-placed holes."""
    code = Source(Project([]), "pattern.cpp", text.strip().encode().decode(BYTES)).derived(Code)
    tree = parse_expression(code, 0, len(code.source.text)) if text.strip() else None
    if tree is None or any(node.kind in ("lambda_expression", "comma_expression") for node, _ in walk(tree)):
        raise BadPattern(f"`{text}` is not one C++ expression, without a lambda")
    lists = [node for node, _ in walk(tree) if node.kind in _LISTS]
    items = [[code.text[slice(*item)] for item in code.items(each.start)] for each in lists]
    rests = [[item for item in each if item.startswith("$$$") and HOLE.fullmatch(item)] for each in items]
    in_template_arguments = sum(
        code.preceded_by(hole.start(), "<") for hole in HOLE.finditer(tree.text) if hole["many"]
    )
    if any(len(each) > 1 for each in rests) or tree.text.count("$$$") > sum(map(len, rests)) + in_template_arguments:
        raise BadPattern("a `$$$NAME` must be a whole argument, and a list may have only one")
    return tree


def walk(node: Node, depth: int = 0) -> Iterator[tuple[Node, int]]:
    """Each node, with the number of expressions around it as `ancestors_of` counts them."""
    yield node, depth
    if name := name_parts(node, []):
        children = [name.receiver] if name.receiver else []
    elif node.kind in _LISTS:
        items = [(item, parse_expression(node.code, *item)) for item in node.code.items(node.start)]
        if broken := next((item for item, parsed in items if parsed is None), None):
            raise BadPattern(f"`{node.code.spelling(*broken)}` is not a C++ expression")
        children = [parsed for _, parsed in items if parsed]
    else:
        children = node.children
    is_counted = node.kind not in ("argument_list", "parenthesized_expression", "subscript_argument_list")
    for child in children:
        yield from walk(child, depth + 1 if is_counted else depth)
