"""What the surrounding code does with an expression.

Only the tokens next to the expression are read, so a question is cheap, and has an answer even where the rest of the
statement does not parse.
"""

import re
from typing import NamedTuple

from codemods.cpp.semantics.resolver import Resolver
from codemods.cpp.semantics.types import Type
from codemods.cpp.text.calls import Call, call_with_argument
from codemods.cpp.text.code import Code, Span
from codemods.cpp.text.declarations import Declaration, initializer_after
from codemods.cpp.text.scopes import statement_start, unbraced_statement_start
from codemods.cpp.text.syntax import Node, chain_start

_MODIFIES = re.compile(r"[\s)]*(?:(?:[-+*/%|&^]|<<|>>)?=(?!=)|\+\+|--)")
_REFERENCE_DECLARATOR = re.compile(r"&\s*[\w$]+\s*[=({]\s*$")
_MUTABLE_REFERENCE = re.compile(r"(?!const\b)[^&]*(?<!const)(?<!const )&[^&]*")
# Functions of the standard library and MLIR that write to their arguments.
_WRITES_ITS_ARGUMENTS = re.compile(r"swap|tie|exchange|ref|parse\w*|read\w*")
_MEMBER = re.compile(r"\s*(?P<operator>\.|->)\s*(?:template\s+)?(?P<name>\w+)")
_OPERATOR = r"==|!=|<=|>=|<<|>>|&&|\|\||->|[-+*/%<>?!]"
_OPERATOR_AFTER = re.compile(rf"\s*({_OPERATOR})")
_OPERATOR_BEFORE = re.compile(rf"(?:{_OPERATOR})$")
_OPERAND_START = re.compile(r"\s*(?:-\s*)?[\w$:]+")
COMPARISONS = ("==", "!=", "<=", ">=", "<", ">")


class Argument(NamedTuple):
    """An expression's place in the call that it is passed to."""

    call: Call
    position: int


class MemberAccess(NamedTuple):
    """The `.name`, `->name` or `.name<T>(a, b)` that follows an expression."""

    name: str
    through_arrow: bool
    template_arguments: list[Span]
    arguments: list[Span] | None
    """None if the member is not called."""
    result: "Usage"
    """What is done in turn with the member, or with the result of its call."""


class Usage:
    """What the code around one expression does with it."""

    def __init__(self, code: Code, span: Span) -> None:
        self.code = code
        self.span = span
        """Of the expression."""

    @property
    def _resolver(self) -> Resolver:
        return self.code.source.derived(Resolver)

    @property
    def is_statement(self) -> bool:
        """Whether it is a whole statement, so that its value is dropped."""
        code, (start, end) = self.code, self.span
        if not code.followed_by(end, ";"):
            return False
        is_first = unbraced_statement_start(code, start) == start or code.preceded_by(start, ":")
        return is_first and "?" not in code.text[statement_start(code, start) : start]

    @property
    def is_returned(self) -> bool:
        """Whether it is the whole value of a `return`."""
        return self.code.word_before(self.span.start) == "return" and self.code.followed_by(self.span.end, ";")

    @property
    def is_condition(self) -> bool:
        """Whether it is the whole condition of an `if` or a `while`."""
        return self.enclosing_keyword in ("if", "while")

    @property
    def is_tested(self) -> bool:
        """Whether only its truth is used: as a condition, or as a whole operand of `!`, `&&`, `||` or `?`."""
        before, after = self.operator_before, self.operator_after
        if self.code.followed_by(self.span.end, ".", "->", "[", "(", "= "):
            return False
        is_whole = before in ("", "&&", "||", "?") and after in ("", "&&", "||", "?")
        return self.is_condition or before == "!" or (is_whole and (before in ("&&", "||") or after != ""))

    @property
    def enclosing_keyword(self) -> str:
        """`switch` for the `x` in `switch (x)`: the word before the parentheses that it fills, if any."""
        code, (start, end) = self.code, self.span
        fills_parentheses = code.preceded_by(start, "(") and code.followed_by(end, ")")
        return code.word_before(code.before(start)) if fills_parentheses else ""

    @property
    def destination(self) -> Type | None:
        """The written type that it is returned as, assigned to or initializes. None for `auto`."""
        return self._resolver.destination(self.span.start) if self.code.followed_by(self.span.end, ";") else None

    @property
    def initialized(self) -> Declaration | None:
        """The variable `x` in `T x = expression;`."""
        if not self.code.followed_by(self.span.end, ";", ",", ")"):
            return None
        return self._declared_before("=")

    @property
    def loop_variable(self) -> Declaration | None:
        """The variable `x` in `for (T x : expression)`. Of a structured binding, the last name."""
        variable = self._declared_before(":") if self.code.followed_by(self.span.end, ")") else None
        return variable if variable and variable.role in ("element", "binding") else None

    def _declared_before(self, sign: str) -> Declaration | None:
        code = self.code
        if not code.preceded_by(self.span.start, sign):
            return None
        last = code.before(code.before(self.span.start))
        is_binding = code.text[last] == "]"
        if is_binding:
            last = code.before(last)
        name = code.word_ending_at(last)
        declared = self._resolver.declarations.at(last + 1 - len(name), name) if name else None
        return declared if declared and is_binding == (declared.role == "binding") else None

    @property
    def assigned_value(self) -> Span | None:
        """The `value` in `expression = value`."""
        code = self.code
        sign = code.after(self.span.end)
        return initializer_after(code, sign) if code.text[sign] == "=" != code.text[sign + 1] else None

    @property
    def assigned_name(self) -> str:
        """The `x` in `x = expression` or `a.x = expression`. Empty if it is not assigned to a name."""
        code = self.code
        return code.word_before(code.before(self.span.start)) if code.preceded_by(self.span.start, "=") else ""

    @property
    def argument(self) -> Argument | None:
        """The call that it is a whole argument of."""
        found = call_with_argument(self.code, self.span.start) if self.code.followed_by(self.span.end, *",)") else None
        return Argument(*found) if found else None

    @property
    def parameter_types(self) -> list[str]:
        """For each known overload of the function that it is passed to, the parameter that takes it, as written."""
        argument = self.argument
        if not argument:
            return []
        overloads, position = self._resolver.overloads(argument.call), argument.position
        return [each.parameters[position] if position < len(each.parameters) else "" for each in overloads]

    @property
    def member(self) -> MemberAccess | None:
        """The member that is accessed on it."""
        code = self.code
        found = _MEMBER.match(code.text, self.span.end)
        if not found:
            return None
        end, template_arguments, arguments = found.end(), [], None
        angle = code.closing(code.after(end)) if code.followed_by(end, "<") else -1
        if angle > 0 and code.followed_by(angle + 1, "("):
            template_arguments, end = code.items(code.after(end), angle), angle + 1
        if code.followed_by(end, "(") and (closing := code.closing(code.after(end))) > 0:
            arguments, end = code.items(code.after(end), closing), closing + 1
        result = Usage(code, Span(self.span.start, end))
        return MemberAccess(found["name"], found["operator"] == "->", template_arguments, arguments, result)

    @property
    def subscript(self) -> Span | None:
        """The `[index]` that follows it, with the brackets."""
        opening = self.code.after(self.span.end)
        closing = self.code.closing(opening) if self.code.text[opening] == "[" else -1
        return Span(opening, closing + 1) if closing > 0 else None

    @property
    def is_index(self) -> bool:
        """Whether it starts the index in `array[index]`."""
        code = self.code
        if not code.preceded_by(self.span.start, "["):
            return False
        bracket = code.before(self.span.start)
        return code.word_before(bracket) not in ("", "return") or code.preceded_by(bracket, ")", "]")

    @property
    def operator_before(self) -> str:
        """The operator token on its left, such as `!` or `==`, even if it applies to more, as in `!x.f()`."""
        end = self.code.before(self.span.start) + 1
        found = _OPERATOR_BEFORE.search(self.code.text, max(end - 2, 0), end)
        return found[0] if found else ""

    @property
    def operator_after(self) -> str:
        """Like `operator_before`, on its right."""
        found = _OPERATOR_AFTER.match(self.code.text, self.span.end)
        return found[1] if found else ""

    @property
    def with_prefix(self) -> "Usage":
        """What is done with `!x` or `*x`, where this is the `x`."""
        return Usage(self.code, Span(self.code.before(self.span.start), self.span.end))

    @property
    def compared_with(self) -> Span | None:
        """The other side of its comparison, if that is a name, a number, or a chain of calls and members."""
        code = self.code
        if (operator := self.operator_before) in COMPARISONS:
            return _operand_ending_at(code, code.before(code.before(self.span.start) + 1 - len(operator)))
        if (operator := self.operator_after) in COMPARISONS:
            return _operand_from(code, code.after(code.after(self.span.end) + len(operator)))
        return None

    @property
    def is_address_taken(self) -> bool:
        """Whether `&` is applied to it, or to one of its members."""
        return self.code.preceded_by(self.span.start, "&") and not self.code.preceded_by(self.span.start, "&&")

    @property
    def is_modified(self) -> bool:
        """Whether it is assigned to, incremented, or has its address taken or a mutable reference bound to it."""
        code, (start, end) = self.code, self.span
        if _MODIFIES.match(code.text, end):
            return True
        if code.followed_by(end, ".", "[", "->"):
            return False
        if self.is_address_taken or code.preceded_by(start, "++", "--"):
            return True
        if not code.preceded_by(start, "=", "(", "{"):
            return False
        # `statement_start` stops at an open bracket, so the search starts from before the sign.
        statement = statement_start(code, code.before(start))
        if not _REFERENCE_DECLARATOR.search(code.text, statement, start):
            return False
        reference = self.initialized
        return not reference or "*" in reference.type or "const" not in reference.type.replace("&", " ").split()

    @property
    def may_be_written(self) -> bool:
        """Whether it is modified, or passed to a function or a method that may modify it."""
        if self.is_modified:
            return True
        if member := self.member:
            return not member.through_arrow and (member.name == "operator" or member.name.startswith("consume_"))
        if types := self.parameter_types:
            return any(map(_MUTABLE_REFERENCE.fullmatch, types))
        argument = self.argument
        return argument is not None and _WRITES_ITS_ARGUMENTS.fullmatch(argument.call.name) is not None


def usage_of(node: Node) -> Usage:
    """What the code around the node does with it."""
    return Usage(node.code, node.span)


def _operand_from(code: Code, start: int) -> Span | None:
    name = _OPERAND_START.match(code.text, start)
    if not name:
        return None
    end = name.end()
    if code.text[end] == "(":
        end = max(code.closing(end) + 1, end)
    operand = Usage(code, Span(start, end))
    while member := operand.member:
        operand = member.result
    return operand.span


def _operand_ending_at(code: Code, last: int) -> Span | None:
    name_end = code.before(code.opening(last)) if code.text[last] == ")" else last
    name = code.word_ending_at(name_end)
    start = chain_start(code, name_end + 1 - len(name)) if name else -1
    return Span(start, last + 1) if start >= 0 else None
