"""The functions, methods and op builders that some release changed, so that a call may no longer fit.

Arguments are judged by coarse kinds. What is not listed here may convert to anything.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from codemods.upstream.store import Store

_NAME_AND_DEFAULT = re.compile(r"(?:(?<=[\w>]) |(?<=[*&]))\w+=?$|=$")
_NUMBER = r"(?:u?int\d*(?:_t)?|unsigned|size_t|float|double)"
# A parameter's type, and the kinds of argument that convert to it. The first kind is its own.
_ACCEPTED = {
    r"Value|TypedValue<.*>": "value op",
    r"ValueRange|OperandRange|ArrayRef<Value>": "values value op",
    r"\w*Type": "type",
    r"TypeRange|ArrayRef<Type>": "types type values",
    r"ArrayAttr": "array attribute",
    r"Attribute": "attribute array location",
    r"\w+Attr": "attribute location",
    r"ArrayRef<NamedAttribute>": "named",
    r"bool": "number operation context string",
    _NUMBER: "number",
    rf"ArrayRef<{_NUMBER}>": "numbers number attribute",
    r"ArrayRef<OpFoldResult>": "folded value op attribute array",
    r"StringRef|Twine": "string attribute",
    r"Location": "location attribute",
    r"MLIRContext \*": "context",
    r"Operation \*": "operation op",
    r"\w+Op": "op operation",
    r"OpBuilder|RewriterBase|\w*PatternRewriter": "builder",
    r"function(?:_ref)?<.*>": "function",
    r"\w+(?:Options|Config)": "options",
    r"\w+Flags|Properties|OpOperand \*|ArrayRef<Reassociation\w+>|RaggedArray<.*>": "other",
}


class Overload(NamedTuple):
    lifetime: range
    returns: str
    parameters: tuple[str, ...]
    """With no namespaces and no `const`. Of a default argument only the `=` is left."""

    def takes(self, count: int) -> bool:
        required = sum(not each.endswith("=") and "..." not in each for each in self.parameters)
        return required <= count and (count <= len(self.parameters) or any("..." in each for each in self.parameters))

    def may_take(self, kinds: Sequence[str | None]) -> bool:
        """None is an argument whose kind is not known."""
        pairs = zip(kinds, map(accepted_kinds, self.parameters), strict=False)
        return self.takes(len(kinds)) and all(not kind or not accepted or kind in accepted for kind, accepted in pairs)

    def gives_other_than(self, old: "Overload") -> bool:
        """Whether what it returns cannot be used as the old result was."""
        given, wanted = accepted_kinds(self.returns), accepted_kinds(old.returns)
        return bool(given and wanted) and given[0] != wanted[0]


class Function(NamedTuple):
    owner: str
    """A class or a namespace."""
    name: str
    overloads: list[Overload]
    """Those of an op's `build` lack the builder and the state."""


@cache
def accepted_kinds(parameter: str) -> tuple[str, ...]:
    """Empty if it may take anything."""
    type = _NAME_AND_DEFAULT.sub("", parameter).replace("&", "").strip()
    return next((tuple(kinds.split()) for pattern, kinds in _ACCEPTED.items() if re.fullmatch(pattern, type)), ())


def functions_under(store: Store, word: str) -> list[Function]:
    """The changed functions of this name. For the name of a class, its `build` or `get`."""
    overloads: dict[str, list[Overload]] = {}
    for key, lifetime, value in store.rows_from("signatures", word + " "):
        returns, *parameters = value.split("\t")
        overloads.setdefault(key, []).append(Overload(lifetime, returns, tuple(parameters)))
    functions = []
    for key, found in overloads.items():
        _, owner, name = key.split(" ")
        if len(found) > 1:
            found.sort(key=lambda each: (each.lifetime.start, each.lifetime.stop, each[1:]))
        functions.append(Function(owner, name, found))
    return functions
