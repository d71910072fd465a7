"""Writes the types and the constant values of an API's declarations as code that is valid anywhere."""

import re
from typing import NamedTuple

from codemods.cpp.overloads.api_types import Member
from codemods.cpp.overloads.conversions import Conversions
from codemods.cpp.overloads.terms import NUMBERS, ZERO, Term, parse_term, read_term
from codemods.upstream import Parameter

_NAME = re.compile(r"[A-Za-z_][\w:]*")
_EMPTY = re.compile(r"\{\}|nullptr|NULL|(?:::)?(?:std::nullopt|(?:llvm::)?None)")
_CONSTRUCTED = re.compile(r"([\w:]+(?:<.*>)?)(?:\(\)|\{\})")
_LITERALS = {
    re.compile(r"true|false"): Term("bool"),
    re.compile(r"0"): Term(ZERO),
    re.compile(r"-?\d+[uU]?"): Term("int"),
    re.compile(r'"[^"]*"'): Term("char", pointers=1, is_const=True),
}


class Value(NamedTuple):
    """An expression, with MLIR's names qualified in full."""

    text: str
    type: Term


class Slot(NamedTuple):
    """A parameter or a result, as one API has it."""

    types: Conversions
    member: Member
    parameter: Parameter

    @property
    def type(self) -> Term:
        """With its `const` and reference."""
        return self.types.type_in(self.member, self.parameter.type)

    @property
    def key(self) -> str:
        """The name, whatever its case and underscores."""
        return self.parameter.name.replace("_", "").lower()

    @property
    def is_output(self) -> bool:
        """Whether it is a reference that the function may write through."""
        return self.type.reference == "&" and not self.type.is_const

    @property
    def spelled_type(self) -> str | None:
        """With no `const` or reference. None if a name in it is not known, as a template's parameter is not."""
        text = self.parameter.type.rstrip("& ")
        text = text if self.type.pointers else text.removeprefix("const ")
        names = {name: self._qualified(name) for name in _NAME.findall(text)}
        return _NAME.sub(lambda name: names[name[0]], text) if all(names.values()) else None

    def _qualified(self, name: str) -> str:
        if name == "const" or name.startswith("std::") or read_term(name, lambda *_: Term("")).name:
            return name
        scopes = ("mlir::", "", "llvm::", f"{self.member.declaration.owner}::")
        return next((scope + name for scope in scopes if self.types.definition(scope + name)), "")

    def is_empty(self, text: str) -> bool:
        """Whether the code is a null handle, an empty range or the like for this slot."""
        if constructed := _CONSTRUCTED.fullmatch(text):
            return _last_word(constructed[1]) in (_last_word(self.parameter.type), _last_word(self.type.name))
        return _EMPTY.fullmatch(text) is not None or (text == '""' and self.type.name == "llvm::StringRef")

    def is_default(self, text: str) -> bool:
        """Whether the code says what leaving the argument out does."""
        default = self.parameter.default
        if self.is_empty(default):
            return self.is_empty(text)
        value = self.constant(default)
        return value is not None and value == self.constant(text)

    def empty(self) -> Value | None:
        """The value that `{}` gives. It names its type, so that a template can forward it."""
        if self.type.pointers:
            return Value("nullptr", Term("std::nullptr_t"))
        if self.type.name in NUMBERS:
            return self.constant("false" if self.type.name == "bool" else "0")
        spelled = self.spelled_type
        return Value(f"{spelled}()", self.type.value) if spelled and not self.is_output else None

    def case(self, name: str) -> Value | None:
        """The enumerator of this name, if the slot's type is an enum that has one."""
        found = self.types.api.declarations(self.type.name, name)
        if self.type.pointers or not any(each.kind == "enumerator" for each in found):
            return None
        return Value(f"{self.type.name}::{name}", self.type.value)

    def constant(self, text: str) -> Value | None:
        """A default argument as a value for this slot. None unless it is a literal, an enumerator or empty."""
        for pattern, type in _LITERALS.items():
            if pattern.fullmatch(text):
                return Value(text, type)
        if "::" in text and (case := self.case(text.rpartition("::")[2])):
            return case
        return self.empty() if self.is_empty(text) else None


def _last_word(type: str) -> str:
    return parse_term(type).name.rpartition("::")[2]
