"""Where a name is declared, and with what type as written."""

from __future__ import annotations

import re
from bisect import bisect_right
from operator import attrgetter
from typing import NamedTuple

from codemods.cpp.text.code import Code, Span
from codemods.cpp.text.scopes import (
    CONTROL,
    Kind,
    Outline,
    Scope,
    statement_end,
    statement_start,
    template_headers,
    template_parameters,
)
from codemods.engine.project import Source
from codemods.engine.search import WORD_CHARACTERS
from codemods.preprocessor.conditions import Conditions

_FOLLOWS_A_DECLARED_NAME = re.compile(r"\s*(?:[;,(){\[\]]|=(?!=)|:(?!:))").match
_DECORATION_BACKWARDS = re.compile(r"(?:[\s*&]|\.\.\.|tsnoc\b)*").match
_SPECIFIERS = frozenset(
    "const constexpr static inline virtual extern mutable typename struct class unsigned signed long "
    "volatile friend explicit typedef".split()
)
_NOT_A_TYPE = frozenset(
    "return else case new delete throw goto do sizeof namespace operator struct class enum union typename "
    "template co_return co_yield and or not public private protected using explicit friend virtual inline".split()
)
_FIRST_DECLARATOR = re.compile(r"[\w$>][\s*&]+([\w$]+)\s*(?=[=,({\[])")
_OFFSET = attrgetter("offset")


class Declaration(NamedTuple):
    """A variable, parameter, function or alias, at the place that declares it."""

    code: Code
    name: str
    offset: int
    type: str
    """As written, with `*` and `&`. For a function, what it returns; for an alias, what it stands for."""
    type_start: int
    scope: Scope
    visible_until: int
    role: str = "variable"
    """`variable`, `parameter`, `function`, `alias`, `element` (of a range-for), or `binding` (structured)."""

    @property
    def name_end(self) -> int:
        """Where the declared name ends."""
        return self.offset + len(self.name)

    @property
    def initializer(self) -> Span | None:
        """The expression after `=` or `:`, or alone in brackets."""
        code = self.code
        sign = code.after(code.text.find("]", self.offset) + 1 if self.role == "binding" else self.name_end)
        if code.text[sign] in "({":
            items = code.items(sign)
            return items[0] if len(items) == 1 else None
        if code.text[sign] not in "=:":
            return None
        if self.type_start == self.offset:  # In a capture list.
            return next(iter(code.items(sign, code.closing(code.enclosing(sign, "[")))), None)
        return initializer_after(code, sign)

    @property
    def template_parameters(self) -> list[str]:
        """The names in the declaration's own `template <...>`."""
        start = statement_start(self.code, self.type_start)
        return template_parameters(self.code, template_headers(self.code, start, self.type_start))


def initializer_after(code: Code, sign: int) -> Span | None:
    """The expression after the `=` or `:` at `sign`."""
    end = statement_end(code, sign + 1)
    return next(iter(code.items(sign, end - (code.text[end - 1] == ";"))), None)


class Declarations:
    """Finds the declarations in one file, by name and on demand."""

    def __init__(self, source: Source) -> None:
        self.outline = source.derived(Outline)
        self.code = self.outline.code
        self._found: dict[tuple[str, int], list[Declaration]] = {}
        self._members: dict[tuple[str, int], list[Declaration]] = {}

    def local(self, name: str, offset: int) -> Declaration | None:
        """The parameter, local variable or local alias that `name` means at `offset`."""
        outermost = self.outline.at(offset).outermost_local or self._function_being_opened(offset)
        if outermost is None:
            return None
        key = name, outermost.start
        if (found := self._found.get(key)) is None:
            start = outermost.start if outermost.kind is Kind.EMBEDDED else outermost.head_start
            uses = self.code.words(name, start, outermost.end)
            found = self._found[key] = [d for use in uses if (d := self.at(use, name)) and d.role != "function"]
        index = bisect_right(found, offset, key=_OFFSET) if found else 0
        while (index := index - 1) >= 0:
            if offset <= found[index].visible_until:
                is_plain = not index or not self.code.source.derived(Conditions).needed_for(found[index].offset)
                return found[index] if is_plain else self._as_compiled(found[: index + 1], offset)
        return None

    def _as_compiled(self, declarations: list[Declaration], use: int) -> Declaration | None:
        """The last of these that the use can see. Its type is left unknown if `#if`s choose between several."""
        conditions = self.code.source.derived(Conditions)
        in_reach = (each for each in declarations if use <= each.visible_until)
        possible = [each for each in in_reach if not conditions.exclude_each_other(each.offset, use)]
        if not possible:
            return None
        *earlier, last = possible
        if conditions.needed_for(last.offset) <= conditions.needed_for(use):
            return last
        are_alike = all(each.type == last.type and "auto" not in last.type for each in earlier)
        return last if are_alike else last._replace(type="")

    def constructor_being_opened(self, offset: int) -> Scope | None:
        """The body of the constructor whose member initializers the place is in."""
        for body in self.outline.children_from(offset):
            if body.kind is not Kind.LIST:
                parameters = body.parameters if body.kind is Kind.FUNCTION else None
                return body if parameters and parameters.end < offset else None
        return None

    def _function_being_opened(self, offset: int) -> Scope | None:
        """A constructor's initializers see its parameters."""
        body = self.outline.by_start.get(self.code.text.find("{", offset))
        return body if body and body.head_start < offset and body.kind is Kind.FUNCTION else None

    def members(self, name: str, scope: Scope) -> list[Declaration]:
        """The declarations of `name` directly in a class, or at namespace level if `scope` is the file."""
        key = name, scope.start
        if key not in self._members:
            uses = self.code.words(name, scope.start + 1, scope.end)
            inside = [use for use in uses if self._is_directly_in(scope, self.outline.at(use))]
            self._members[key] = [d for use in inside if (d := self.at(use, name)) and d.role != "parameter"]
        return self._members[key]

    @staticmethod
    def _is_directly_in(scope: Scope, actual: Scope) -> bool:
        return actual is scope or (scope.parent is None and actual.is_namespace)

    def at(self, offset: int, name: str) -> Declaration | None:
        """The declaration that the word at `offset` is the name in, if it is not a mere use."""
        code, text = self.code, self.code.text
        if text[offset - 1] in "(!" or text.endswith("= ", 0, offset):
            return None  # The most common uses.
        follower = _FOLLOWS_A_DECLARED_NAME(text, offset + len(name))
        if not follower:
            return None
        next_character, size = text[follower.end() - 1], len(text)
        last = size - 1 - _DECORATION_BACKWARDS(code.backwards, size - offset).end()  # type: ignore[union-attr]
        decoration = text[last + 1 : offset]
        if text[last] == "(" and decoration.strip() and next_character == ")":
            return self._pointer_to_function(offset, name, last, follower.end())
        if text[last] in "[,":
            return self._after_separator(offset, name, decoration, next_character)
        if next_character == "]" or (text[last] not in WORD_CHARACTERS and text[last] not in ">)"):
            return None
        word = code.word_ending_at(last)
        if word == "using" and next_character == "=":
            target = code.compact(follower.end(), statement_end(code, follower.end()) - 1)
            return self._declare(offset, name, target, last - 4, "alias")
        if word in _NOT_A_TYPE or word[:1].isdigit() or text.startswith("->", last - 1):
            return None
        start = self._type_start(last)
        if start < 0 or (not (word and decoration.isspace()) and self._is_expression(start, next_character)):
            return None
        role = "alias" if code.word_at(start) == "typedef" else "variable"
        return self._declare(offset, name, code.compact(start, offset), start, role)

    def _pointer_to_function(self, offset: int, name: str, opening: int, end: int) -> Declaration | None:
        """`int (*name)(int)`, whose type is left unknown."""
        code, result = self.code, self.code.word_before(opening)
        if not result or result in _NOT_A_TYPE or result in CONTROL or not code.followed_by(end, "("):
            return None
        return self._declare(offset, name, "", self._type_start(code.before(opening)), "variable")

    def _type_start(self, last: int) -> int:
        code = self.code
        if code.text[last] == ")":
            last = code.before(code.opening(last))
            if code.word_ending_at(last) != "decltype":
                return -1
        start = code.name_start(last)
        while start > 0 and (word := code.word_before(start)) in _SPECIFIERS:
            start = code.before(start) + 1 - len(word)
        return -1 if code.word_at(max(start, 0)) == "template" else start

    def _is_expression(self, start: int, next_character: str) -> bool:
        """Tells `a * b`, `a && b` and `a < b > c` from declarations, by where they stand."""
        code = self.code
        previous = code.before(start)
        character = code.text[previous] if previous >= 0 else ";"
        if character in "(,":
            opening = self._open_parenthesis(start)
            if opening < 0:
                return True
            if code.word_before(opening) in CONTROL:
                return next_character not in "=:{" and code.word_before(opening) != "catch"
            is_prototype = self.outline.at(start).kind in (
                Kind.FILE,
                Kind.NAMESPACE,
                Kind.CLASS,
                Kind.EMBEDDED,
            )
            return not is_prototype and not self.outline.body_after(code.closing(opening))
        if character in WORD_CHARACTERS:
            return not code.word_ending_at(previous).isupper()
        if character == ":":
            return "?" in code.text[statement_start(code, start) : start]
        if character == ">":
            return code.word_before(code.opening(previous)) != "template"
        if character == ")":
            return not code.word_before(code.opening(previous)).isupper()
        return character not in ";{}]\x01\x02" or self.outline.at(start).kind is Kind.LIST

    def _open_parenthesis(self, offset: int) -> int:
        code = self.code
        previous = code.before(statement_start(code, offset))
        if code.text[previous] == ";":  # Perhaps the one in `if (a; b)` or `for (a; b; c)`.
            return code.enclosing(offset, "(", max(self.outline.at(offset).start, offset - 400, 0))
        return previous if code.text[previous] == "(" else -1

    def _after_separator(self, offset: int, name: str, decoration: str, following: str) -> Declaration | None:
        """`T a, name;`, `auto [a, name]` and `[name = value]`."""
        if following == ")":
            return None
        code = self.code
        start = statement_start(code, offset)
        bracket = code.enclosing(offset, "[", start)
        if bracket >= 0:
            if re.search(r"\bauto[\s&]*$", code.text[start:bracket]):
                return self._declare(offset, name, code.compact(start, bracket), start, "binding")
            body = self.outline.by_start.get(code.text.find("{", code.closing(bracket)))
            if following == "=" and body and body.kind is Kind.LAMBDA:
                return Declaration(code, name, offset, "auto" + decoration.strip(), offset, body, body.end)
            return None
        if following == "]" or (code.preceded_by(start, "(") and code.word_before(code.before(start)) != "for"):
            return None
        if self.outline.at(offset).kind is Kind.LIST:
            return None
        candidates = (
            self.at(found.start(1), found[1]) for found in _FIRST_DECLARATOR.finditer(code.text, start, offset)
        )
        first = next(filter(None, candidates), None)
        if not first or first.role == "parameter":
            return None
        if code.items(first.offset, offset + 1)[-1].start < offset - len(decoration):
            return None  # The comma is one between template arguments.
        if first.role == "function" and ":" in code.text[code.closing(code.after(first.name_end)) : offset]:
            return None
        return self._declare(offset, name, first.type.rstrip("*& ") + decoration.strip(), first.type_start)

    def _declare(self, offset: int, name: str, type: str, start: int, role: str = "variable") -> Declaration:
        code, scope = self.code, self.outline.at(offset)
        until = scope.end
        opening = self._open_parenthesis(start) if code.preceded_by(start, "(", ",", ";") else -1
        if opening >= 0 and (keyword := code.word_before(opening)) in CONTROL:
            until = statement_end(code, code.before(opening) + 1 - len(keyword)) - 1
            if role == "variable" and code.followed_by(offset + len(name), ":"):
                role = "element"
        elif opening >= 0:
            closing = code.closing(opening)
            body = self.outline.body_after(closing)
            role, scope, until = "parameter", body or scope, body.end if body else closing
        elif code.followed_by(offset + len(name), "(") and not scope.holds_statements:
            is_local = scope.kind is Kind.EMBEDDED and not self._has_parameters(offset + len(name))
            role = role if is_local else "function"
        return Declaration(code, name, offset, type, start, scope, until, role)

    def _has_parameters(self, name_end: int) -> bool:
        """In a code block, `T f(U x);` declares a function and `T v(x);` a variable."""
        code = self.code
        opening = code.after(name_end)
        items = code.items(opening)
        is_typed = not items or re.match(r"[\w:<>]+[\s*&]+\w", code.text[slice(*items[0])])
        return bool(is_typed or self.outline.body_after(code.closing(opening)))


def type_at_start(code: Code, parameter: Span, type: str) -> Span | None:
    """Where the parameter starts with this type, ignoring namespaces and spaces. `_` stands for any type."""
    tokens = (re.escape(token) for token in re.findall(r"\w+|\S", type))
    pattern = r"\s*".join(rf"(?:(?:::)?\w+::)*{token}\b" if token.isidentifier() else token for token in tokens)
    found = re.compile(rf"(?:const\s+)?{pattern}").match(code.text, *parameter)
    return parameter if type == "_" else Span(*found.span()) if found else None
