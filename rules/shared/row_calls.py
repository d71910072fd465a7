"""Applies a table's row to a call, if the arguments fit it."""

from collections.abc import Callable, Iterator

from codemods import Edit, Finding, Fix, Row, cpp
from codemods.cpp import Match, Span

from .release_tables import obstacle


def apply_to_call(match: Match, row: Row, call: cpp.Call, end: int, rename: Callable[[], Edit]) -> Fix | Finding | None:
    """`end` is where the call ends. `rename` gives the edit for a row that changes only the name."""
    fits = list(_fits(match, row, call.arguments))
    if False in fits or (None in fits and row.unknown == "ignore"):
        return None
    if None in fits and row.unknown == "warn":
        return row.report(match.start, f"if the arguments are ({', '.join(row.arguments or ())}),")
    if finding := obstacle(row, match.project, match.start):
        return finding
    if row.call and cpp.has_pack(match.code, call.arguments):
        return row.report(match.start, "with the arguments in this pack,")
    if row.call.startswith("("):
        opening = match.code.opening(end - 1)
        return Fix(*cpp.fill(match.code, call._replace(start=opening + 1), end - 1, cpp.spell(match, row.call[1:-1])))
    if row.call:
        return Fix(*cpp.fill(match.code, call, end, cpp.spell(match, row.call)))
    return Fix(rename())


def _fits(match: Match, row: Row, arguments: list[Span]) -> Iterator[bool | None]:
    """None for an argument whose type is not known."""
    if row.arguments is None:
        return
    wanted = [each for each in row.arguments if each != "..."]
    yield len(arguments) == len(wanted) or (len(arguments) > len(wanted) and "..." in row.arguments)
    for names, argument in zip(wanted, arguments, strict=False):
        if names.startswith("="):
            yield match.code.compact(*argument) == names[1:]
        elif names.startswith("~"):
            yield names[1:] in match.code.compact(*argument)
        elif names != "_":
            type = match.resolver.type_at(argument)
            yield type and type.is_a(*names.split("|"))
