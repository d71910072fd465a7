"""A C++ type in full, as a value that can be compared."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from codemods.upstream.brackets import flattened, split_list

FUNCTION = "()"
"""A function, a pointer to one, or a lambda. The arguments are its result, and then its parameters."""
PACK = "..."
BRACES = "{}"
ZERO = "0"
"""The literal, which is also a null pointer."""
WRITTEN_CLASS = "written class"
"""A class in the project's C++. The arguments are its bases in LLVM."""
GENERATED_CLASS = "generated class"
"""Like `WRITTEN_CLASS`, for an op, type or attribute from the project's TableGen."""
ADAPTOR = "adaptor"
"""That of one of LLVM's ops, which is the argument."""

_SPELLINGS = {
    "bool": "",
    "char": "",
    "signed char": "int8_t",
    "unsigned char": "uint8_t",
    "short": "int16_t|short int",
    "unsigned short": "uint16_t",
    "int": "int32_t|signed|signed int",
    "unsigned": "uint32_t|unsigned int",
    "long": "int64_t|intptr_t|ptrdiff_t|ssize_t|long int|long long",
    "unsigned long": "uint64_t|uintptr_t|size_t|unsigned long int|unsigned long long",
    "float": "",
    "double": "long double",
}
NUMBERS = frozenset(_SPELLINGS)
_BUILT_IN = {each: name for name, others in _SPELLINGS.items() for each in (name, *others.split("|")) if each}
_BUILT_IN |= {"void": "void", "nullptr_t": "std::nullptr_t", "basic_string": "std::string"}
_BUILT_IN |= {"basic_string_view": "std::string_view"}
_USUAL_SPELLINGS = {"long": "int64_t", "unsigned long": "uint64_t"}
_SPECIFIER = re.compile(
    r"\b(?:const|constexpr|static|inline|virtual|extern|mutable|typename|template|struct|class|enum|volatile)\b"
)
_SHAPE = re.compile(r"\s*(?:::)?\s*([\w:<>#\s]*?)\s*(?:\(#\))?(\(#*\))?\s*([*\s]*)(&{0,2})\s*(?:\.\.\.)?\s*")
_ARGUMENTS = re.compile(r"<(#*)>")


class Term(NamedTuple):
    """A type. For an expression, `reference` is `&` if it is an lvalue."""

    name: str
    """Qualified in full, with aliases expanded: `llvm::ArrayRef`, `unsigned long`. Empty if the type is unknown."""
    arguments: tuple[Term, ...] = ()
    pointers: int = 0
    is_const: bool = False
    """Of the innermost type, as in `const char *`."""
    reference: str = ""
    is_exact: bool = True
    """If false, the real type may be derived from this one, and may differ in `const` and references."""

    @property
    def value(self) -> Term:
        """Without the reference, and without `const` unless it is a pointer."""
        return Term(self.name, self.arguments, self.pointers, self.is_const and self.pointers > 0, "", self.is_exact)

    @property
    def short_name(self) -> str:
        """The name without namespaces."""
        return self.name.rpartition("::")[2]

    def argument(self, index: int) -> Term:
        """The template argument at `index`, or `UNKNOWN`."""
        return self.arguments[index] if index < len(self.arguments) else UNKNOWN

    def decorated_like(self, written: Term) -> Term:
        """This type in place of the name in `written`, which adds its `const`, `*` and `&`."""
        is_const = self.is_const or (written.is_const and not self.pointers)
        pointers, reference = self.pointers + written.pointers, written.reference or self.reference
        return Term(self.name, self.arguments, pointers, is_const, reference, self.is_exact)

    def __str__(self) -> str:
        """As in the index, for a message."""
        arguments = [str(each) for each in self.arguments]
        if self.name == FUNCTION and arguments:
            return f"{arguments[0]}({', '.join(arguments[1:])})"
        text = _USUAL_SPELLINGS.get(self.name, self.name).removeprefix("mlir::").removeprefix("detail::") or "..."
        if arguments:
            text += f"<{', '.join(arguments)}>"
        if self.is_const:
            text = f"const {text}"
        return f"{text} {'*' * self.pointers}{self.reference}".strip()


UNKNOWN = Term("")
Meaning = Callable[[str, tuple[Term, ...]], Term]
"""Gives the type that a written name stands for, with these template arguments."""


def read_term(text: str, meaning: Meaning) -> Term:
    """The type that `text` spells."""
    return _resolved(parse_term(text), meaning)


def _resolved(written: Term, meaning: Meaning) -> Term:
    if built_in := _BUILT_IN.get(written.name.removeprefix("std::")):
        return written._replace(name=built_in, arguments=())
    if not written.name or written.name.isdigit():
        return written
    arguments = tuple(_resolved(each, meaning) for each in written.arguments)
    if written.name == FUNCTION:
        return written._replace(arguments=arguments)
    return meaning(written.name, arguments).decorated_like(written)


@cache
def parse_term(text: str) -> Term:
    """The type with its names as written. The arguments of `A<x>::B<y>` are `x` and `y`."""
    flat = flattened(text)
    specifiers = _SPECIFIER.findall(flat.partition("*")[0])
    shape = _SHAPE.fullmatch(_SPECIFIER.sub(lambda word: " " * len(word[0]), flat))
    if not shape or shape[1] in ("", "auto", "decltype"):
        return UNKNOWN
    if shape[2]:
        parameters = split_list(text[shape.start(2) + 1 : shape.end(2) - 1])
        return Term(FUNCTION, tuple(map(parse_term, (text[: shape.end(1)], *parameters))))
    lists = (text[slice(*found.span(1))] for found in _ARGUMENTS.finditer(flat))
    arguments = tuple(parse_term(item) for each in lists for item in split_list(each))
    name = "::".join(" ".join(part.split()) for part in _ARGUMENTS.sub("", shape[1]).split("::"))
    if " " in name and name not in _BUILT_IN:
        return UNKNOWN
    return Term(name, arguments, shape[3].count("*"), "const" in specifiers, shape[4])
