"""The values of TableGen, and its operators on them."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from codemods.tablegen.records import Record


class Unknown:
    """What a missing include, or an operator that this reader lacks, evaluates to."""


UNKNOWN = Unknown()


class Dag(NamedTuple):
    operator: Value
    arguments: list[tuple[Value, str]]


Value: TypeAlias = "int | str | list[Value] | Dag | Record | Unknown | None"


def as_text(value: Any) -> str:
    return str(value) if isinstance(value, int | str) else str(value.name)


def _range(*bounds: Any) -> list[int]:
    return list(range(len(bounds[0])) if isinstance(bounds[0], list) else range(*bounds))


# Each is called with evaluated operands, none unknown. Operands of the wrong type make the result unknown.
OPERATORS: dict[str, Callable[..., Value]] = {
    "#": lambda a, b: a + b if isinstance(a, list) else as_text(a) + as_text(b),
    "index": lambda items, index: items[index],
    "!add": lambda *numbers: sum(numbers),
    "!and": lambda *bits: int(all(bits)),
    "!con": lambda *dags: Dag(dags[0].operator, [argument for dag in dags for argument in dag.arguments]),
    "!dag": lambda operator, values, names: Dag(operator, list(zip(values, names, strict=True))),
    "!empty": lambda items: int(not (items.arguments if isinstance(items, Dag) else items)),
    "!eq": lambda a, b: int(a == b),
    "!ge": lambda a, b: int(a >= b),
    "!gt": lambda a, b: int(a > b),
    "!head": lambda items: items[0],
    "!interleave": lambda items, separator: separator.join(map(as_text, items)),
    "!le": lambda a, b: int(a <= b),
    "!listconcat": lambda *lists: [item for items in lists for item in items],
    "!listsplat": lambda item, count: [item] * count,
    "!lt": lambda a, b: int(a < b),
    "!mul": lambda *numbers: math.prod(numbers),
    "!ne": lambda a, b: int(a != b),
    "!not": lambda bit: int(not bit),
    "!or": lambda *bits: int(any(bits)),
    "!range": lambda *bounds: [*_range(*bounds)],
    "!size": lambda items: len(items.arguments if isinstance(items, Dag) else items),
    "!strconcat": lambda *texts: "".join(texts),
    "!sub": lambda a, b: a - b,
    "!subst": lambda old, new, text: text.replace(old, new),
    "!substr": lambda text, start, length=None: text[start:][:length],
    "!tail": lambda items: items[1:],
    "!through": lambda first, last: [*range(first, last + 1)],
    "!tolower": lambda text: text.lower(),
    "!toupper": lambda text: text.upper(),
}
