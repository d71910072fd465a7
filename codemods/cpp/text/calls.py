"""Takes a call apart: its receiver, qualifier, name and arguments."""

from typing import NamedTuple

from codemods.cpp.text.code import Code, Span
from codemods.cpp.text.syntax import Node, chain_start, parse_expression

NAME_KINDS = ("field_expression", "identifier", "qualified_identifier", "template_function", "primitive_type")


class Call(NamedTuple):
    """The parts of a call to a named function or method."""

    start: int
    receiver: Node | None
    through_arrow: bool
    qualifier: str
    """`a::B` in `a::B::f()`, and `::` in `::f()`."""
    name: str
    template_arguments: list[Span]
    arguments: list[Span]


def is_named_call(node: Node) -> bool:
    """Whether the node calls a function or method by name."""
    return call_parts(node) is not None


def call_parts(node: Node) -> Call | None:
    """The parts of a call. None if the node is not a call by name."""
    if node.kind != "call_expression":
        return None
    known, key = node.code.calls, node.identity
    if key not in known:
        arguments = node["arguments"]
        is_plain = arguments.kind == "argument_list"
        known[key] = name_parts(node["function"], node.code.items(arguments.start, node.end - 1)) if is_plain else None
    call: Call | None = known[key]
    return call


def name_parts(callee: Node, arguments: list[Span]) -> Call | None:
    """The parts of a callee. A field or a constant is treated as a call with no arguments."""
    code = callee.code
    is_member = callee.kind == "field_expression"
    if callee.kind not in NAME_KINDS:
        return None
    angle = code.opening(callee.end - 1) if code.text[callee.end - 1] == ">" else -1
    name_end = code.before(angle) if angle > 0 else callee.end - 1
    name = code.word_ending_at(name_end)
    qualifier = "" if is_member else code.text[callee.start : name_end + 1 - len(name)].strip()
    return Call(
        callee.start,
        callee["argument"] if is_member else None,
        is_member and callee["operator"].kind == "->",
        qualifier.removesuffix("::") or qualifier,
        name,
        code.items(angle, callee.end - 1) if angle > 0 else [],
        arguments,
    )


def call_with_argument(code: Code, offset: int) -> tuple[Call, int] | None:
    """The call that has a whole argument starting at `offset`, and that argument's position."""
    opening = code.enclosing(offset, "(") if code.preceded_by(offset, "(", ",") else -1
    last = code.before(opening) if opening > 0 else -1
    if code.text[last] == ">":
        last = code.before(code.opening(last))
    name = code.word_ending_at(last)
    start = chain_start(code, last + 1 - len(name)) if name else -1
    node = parse_expression(code, start, code.closing(opening) + 1) if start >= 0 else None
    call = call_parts(node) if node else None
    starts = [argument.start for argument in call.arguments] if call else []
    return (call, starts.index(offset)) if call and offset in starts else None
