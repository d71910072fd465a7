"""The holes of a pattern: `$NAME` for one expression, `$$$NAME` for any number of arguments, and `$_` for any one."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from codemods.cpp.semantics.types import Type
from codemods.cpp.text.code import Span

HOLE = re.compile(r"\$(?P<many>\$\$)?(?P<name>[A-Z_][A-Z0-9_]*)\b")


class Filling(NamedTuple):
    """The code that a hole stands for at one site."""

    items: list[Span]
    """One, unless the hole is a `$$$NAME`. None for the object of a method that is called with no receiver."""
    is_dereferenced: bool = False
    """The hole stands for `*item`, as it does for `p` in `p->f()`."""

    @property
    def span(self) -> Span:
        return Span(self.items[0].start, self.items[-1].end)

    @property
    def is_implicit_this(self) -> bool:
        return self.is_dereferenced and not self.items


Fillings = Mapping[str, Filling]
"""By the hole's name, with no `$`, in the order of the code."""


def has_type(type: Type, wanted: str) -> bool | None:
    """`wanted` is like `mlir::Value`, `Operation *` or `ArrayRef<Value>|ValueRange`. None if it cannot be told."""
    answers = [_has_one_type(type, each.strip()) for each in wanted.split("|")]
    return any(answers) or (None if None in answers else False)


def _has_one_type(type: Type, wanted: str) -> bool | None:
    if type.pointers != wanted.count("*", wanted.rfind(">") + 1):
        return False
    name, _, element_name = wanted.rstrip("*& ").removesuffix(">").partition("<")
    is_named = type.derives_from(tuple(name.strip(": ").split("::")))
    if not is_named or not element_name:
        return is_named
    element = type.element() or type.argument(0)
    return _has_one_type(element, element_name) if element else None
