"""Evaluates the expression of an `#if`. Only the macros that it is given have values, and None is "unknown"."""

import operator
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from tree_sitter import Node

from codemods.preprocessor.grammar import parser

_MAX_EXPANSIONS = 16
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne},
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "|": operator.or_, "&": operator.and_},
    "<<": lambda value, bits: value << bits % 64,
}
_LITERAL = re.compile(r"(0|[1-9]\d{0,18}|0[xX][0-9a-fA-F]{1,16})[uUlL]*")


class KnownMacro(NamedTuple):
    """A macro whose definition is known on the target."""

    body: str | None
    """None if the macro is known not to be defined."""
    parameters: tuple[str, ...] = ()


class Evaluator(NamedTuple):
    """Evaluates conditions, and records why a value is unknown."""

    macros: Mapping[str, KnownMacro]
    unknown_names: set[str]
    """Gathers the names that had no value."""
    unsettled: list[str]
    """Gathers the comparisons that had no value."""
    arguments: Mapping[str, int | None] = {}
    depth: int = 0

    def value_of(self, expression: str) -> int | None:
        """The value of an `#if` expression, or None if it is unknown."""
        root = parser().parse(f"#if {expression}\n#endif\n".encode()).root_node
        if root.has_error or self.depth > _MAX_EXPANSIONS:
            self.unsettled.append(expression)
            return None
        return self._value(root.children[0].child_by_field_name("condition"))

    def _value(self, node: Node | None) -> int | None:
        match node:
            case Node(type="number_literal") if literal := _LITERAL.fullmatch(_text(node)):
                return int(literal[1], 0)
            case Node(type="parenthesized_expression"):
                return self._value(node.named_children[0])
            case Node(type="preproc_defined"):
                macro = self._macro(_text(node.named_children[0]))
                return None if macro is None else macro.body is not None
            case Node(type="identifier"):
                return self.arguments[name] if (name := _text(node)) in self.arguments else self._expanded(name, [])
            case Node(type="call_expression"):
                name_node, argument_list = node.named_children
                return self._expanded(_text(name_node), [self._value(each) for each in argument_list.named_children])
            case Node(type="unary_expression") if node.children[0].type == "!":
                operand = self._value(node.children[1])
                return None if operand is None else not operand
            case Node(type="binary_expression"):
                return self._binary(node)
        self.unsettled.append(_text(node))
        return None

    def _binary(self, node: Node) -> int | None:
        left, sign, right = self._value(node.children[0]), node.children[1].type, self._value(node.children[2])
        truths = {None if side is None else bool(side) for side in (left, right)}
        if sign in ("&&", "||"):
            deciding = sign == "||"
            if deciding in truths:
                return deciding
            return None if None in truths else not deciding
        if left is None or right is None or sign not in _OPERATORS:
            self.unsettled.append(_text(node))
            return None
        return _OPERATORS[sign](left, right)

    def _macro(self, name: str) -> KnownMacro | None:
        if name not in self.macros:
            self.unknown_names.add(name)
        return self.macros.get(name)

    def _expanded(self, name: str, arguments: list[int | None]) -> int | None:
        macro = self._macro(name)
        if macro is None or len(arguments) != len(macro.parameters):
            return None
        if macro.body is None:
            return 0
        bound = dict(zip(macro.parameters, arguments, strict=True))
        return self._replace(arguments=bound, depth=self.depth + 1).value_of(macro.body)


def _text(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""
