"""The head of a function's declaration or definition: its return type, parameters and specifiers."""

import re
from typing import NamedTuple

from codemods.cpp.text.code import Code, Span
from codemods.cpp.text.declarations import Declarations
from codemods.cpp.text.names import Name
from codemods.cpp.text.scopes import Outline, Scope

_ATTRIBUTE = re.compile(r"\s*\[\[.*?\]\]|\s*__attribute__\s*\(\(.*?\)\)|\s*\bLLVM_ATTRIBUTE_UNUSED\b")
_NAME_AT_END = re.compile(r"(?<!^const)(?:\s+|(?<=[*&>]))(\w+)$")
_AFTER_PARAMETERS = re.compile(
    r"[^;{=]*?(?:->\s*(?P<returns>[^;{=]*?)(?:\s*\b(?:override|final)\b)*\s*)?(?=[;{=]|\Z)"
).match
_SPECIFIER = re.compile(r"\b(?:const|noexcept|override|final)\b")


class Parameter(NamedTuple):
    """One parameter of a function."""

    span: Span
    type: str
    """As written, on one line, without attributes."""
    name: str
    """Empty if it has none."""


class Signature(NamedTuple):
    """A function's head. `signature_at` finds it."""

    name: Name
    parentheses: Span
    """From the `(` to the `)` of the parameters."""

    @property
    def parameters(self) -> list[Parameter]:
        """In order."""
        return _parameters(self.name.code, self.parentheses)

    @property
    def body(self) -> Scope | None:
        """None unless the function is defined here."""
        return self.name.code.source.derived(Outline).body_after(self.parentheses.end)

    @property
    def is_declaration(self) -> bool:
        """Whether this declares or defines the function, and does not call it."""
        declarations = self.name.code.source.derived(Declarations)
        return bool(self.body or declarations.at(self.name.start, self.name.text))

    @property
    def return_type(self) -> Span | None:
        """The trailing return type, or else the one before the name, without `static`, `const` and the like."""
        if self._tail["returns"]:
            return Span(*self._tail.span("returns"))
        code = self.name.code
        last = end_of_name = code.before(self.name.qualified_start)
        while code.text[end_of_name] in "*&":
            end_of_name = code.before(end_of_name)
        start = code.name_start(end_of_name)
        return Span(start, last + 1) if start >= 0 else None

    @property
    def specifiers(self) -> dict[str, Span]:
        """Where `const`, `noexcept`, `override` and `final` stand after the parameters."""
        words = _SPECIFIER.finditer(self.name.code.text, *self._tail.span())
        return {word[0]: Span(*word.span()) for word in words}

    @property
    def _tail(self) -> re.Match[str]:
        tail = _AFTER_PARAMETERS(self.name.code.text, self.parentheses.end + 1)
        assert tail
        return tail


def signature_at(name: Name) -> Signature | None:
    """Reads `name(...)` as the head of a function. None if no parentheses follow the name."""
    opening = name.code.after(name.end)
    closing = name.code.closing(opening) if name.has_parentheses else -1
    return Signature(name, Span(opening, closing)) if closing > 0 else None


def parameters_of(body: Scope) -> list[Parameter]:
    """The parameters of the function or lambda that has this body."""
    return _parameters(body.code, body.parameters) if body.parameters else []


def _parameters(code: Code, parentheses: Span) -> list[Parameter]:
    parameters = []
    for span in code.items(*parentheses):
        written = _ATTRIBUTE.sub("", code.compact(*span)).strip()
        if name := _NAME_AT_END.search(written):
            parameters.append(Parameter(span, written[: name.start()], name[1]))
        else:
            parameters.append(Parameter(span, written, ""))
    return parameters
