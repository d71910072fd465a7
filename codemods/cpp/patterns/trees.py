"""Compares a pattern's tree with code, and finds what fills each hole."""

from collections.abc import Callable, Sequence

from codemods.cpp.patterns.holes import HOLE, Filling
from codemods.cpp.text.calls import Call, name_parts
from codemods.cpp.text.code import Code, Span
from codemods.cpp.text.syntax import Node, parse_expression

SameName = Callable[[Call, Call], bool]
"""Whether a name in the code, with no receiver, means the one in the pattern."""


class Comparison:
    """One attempt to match. It gathers `fillings` on the way."""

    def __init__(
        self, pattern: Code, code: Code, is_same_name: SameName, is_own_member: Callable[[Call], bool]
    ) -> None:
        self._pattern = pattern
        self._code = code
        self._is_same_name = is_same_name
        self._is_own_member = is_own_member
        self.fillings: dict[str, Filling] = {}
        self.names: dict[int, int] = {}
        """For where each name ends in the pattern, where it ends in the code."""

    def nodes_agree(self, wanted: Node, found: Node) -> bool:
        """Whether the code `found` matches the pattern's node `wanted`."""
        if hole := HOLE.fullmatch(wanted.text):
            return self._fill(hole["name"], Filling([found.span]))
        wanted, found = _without_parentheses(wanted), _without_parentheses(found)
        if wanted_name := name_parts(wanted, []):
            found_name = name_parts(found, [])
            self.names[wanted.end] = found.end
            return found_name is not None and self._names_agree(wanted_name, found_name)
        if wanted.kind != found.kind:
            return False
        if wanted.kind in ("argument_list", "initializer_list"):
            return self._lists_agree(self._pattern.items(wanted.start), self._code.items(found.start))
        if not wanted.children or wanted.kind in ("string_literal", "char_literal"):
            return wanted.spelling == found.spelling
        if _signs(wanted) != _signs(found) or len(wanted.children) != len(found.children):
            return False
        return all(map(self.nodes_agree, wanted.children, found.children))

    def _names_agree(self, wanted: Call, found: Call) -> bool:
        if wanted.name != found.name:
            return False
        if wanted.receiver:
            is_same = self._receivers_agree(wanted, wanted.receiver, found)
        else:
            is_same = not found.receiver and self._is_same_name(wanted, found)
        return is_same and self._lists_agree(wanted.template_arguments, found.template_arguments)

    def _receivers_agree(self, wanted: Call, receiver: Node, found: Call) -> bool:
        """`$X.f()` also matches `p->f()`, and a bare `f()` in a method."""
        hole = None if wanted.through_arrow else HOLE.fullmatch(receiver.text)
        if hole and found.receiver:
            return self._fill(hole["name"], Filling([found.receiver.span], found.through_arrow))
        if hole:
            return not found.qualifier and self._is_own_member(found) and self._fill(hole["name"], Filling([], True))
        is_same_access = wanted.through_arrow == found.through_arrow
        return found.receiver is not None and is_same_access and self.nodes_agree(receiver, found.receiver)

    def _lists_agree(self, wanted: Sequence[Span], found: Sequence[Span]) -> bool:
        for position, item in enumerate(wanted):
            hole = HOLE.fullmatch(self._pattern.text, *item)
            if hole and hole["many"]:
                later = wanted[position + 1 :]
                stop = len(found) - len(later)
                is_filled = stop >= position and self._fill(hole["name"], Filling(list(found[position:stop])))
                return is_filled and self._lists_agree(later, found[stop:])
            if position >= len(found) or not self._items_agree(item, found[position]):
                return False
        return len(wanted) == len(found)

    def _items_agree(self, wanted: Span, found: Span) -> bool:
        """A hole takes an item that does not parse, too."""
        if hole := HOLE.fullmatch(self._pattern.text, *wanted):
            return self._fill(hole["name"], Filling([found]))
        wanted_node, found_node = parse_expression(self._pattern, *wanted), parse_expression(self._code, *found)
        if wanted_node and found_node:
            return self.nodes_agree(wanted_node, found_node)
        return _tokens(self._pattern, [wanted]) == _tokens(self._code, [found])

    def _fill(self, name: str, filling: Filling) -> bool:
        """A hole that stands twice in the pattern must be the same code both times."""
        first = self.fillings.setdefault(f"_{len(self.fillings)}" if name == "_" else name, filling)
        if first is filling:
            return True
        self.fillings[f"_{len(self.fillings)}"] = filling  # The repeat is recorded too, as it may have effects.
        is_same_code = _tokens(self._code, first.items) == _tokens(self._code, filling.items)
        return is_same_code and first.is_dereferenced == filling.is_dereferenced


def _without_parentheses(node: Node) -> Node:
    while node.kind == "parenthesized_expression":
        node = node.children[0]
    return node


def _signs(node: Node) -> list[str]:
    return [child.type for child in node.raw.children if not child.is_named]


def _tokens(code: Code, items: Sequence[Span]) -> list[str]:
    """With no spaces or comments. A literal's text is hidden in masked code, so an item with one is kept as written."""
    has_literal = (any(quote in code.spelling(*item) for quote in "\"'") for item in items)
    return [
        code.spelling(*item) if is_kept else "".join(code.text[item.start : item.end].split())
        for item, is_kept in zip(items, has_literal, strict=True)
    ]
