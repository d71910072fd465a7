"""The holes of a pattern: `$NAME` for one expression, `$$$NAME` for any number of arguments, and `$_` for any one."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from codemods.cpp.text.code import Span

HOLE = re.compile(r"\$(?P<many>\$\$)?(?P<name>[A-Z_][A-Z0-9_]*)\b")


class Filling(NamedTuple):
    """The code that a hole stands for at one site."""

    items: list[Span]
    """One, unless the hole is a `$$$NAME`. Empty for the object of a method that is called with no receiver."""
    is_dereferenced: bool = False
    """The hole stands for `*item`, as it does for `p` in `p->f()`."""

    @property
    def span(self) -> Span:
        """From the first item to the last."""
        return Span(self.items[0].start, self.items[-1].end)

    @property
    def is_implicit_this(self) -> bool:
        """Whether it is the `*this` of a bare `f()` in a method."""
        return self.is_dereferenced and not self.items


Fillings = Mapping[str, Filling]
"""By the hole's name, with no `$`, in the order of the code."""
