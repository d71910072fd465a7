"""Applies a table's row to a call, if the arguments fit it and the new call does the same."""

import re
from collections.abc import Callable, Iterator
from itertools import combinations

from codemods import Edit, Finding, Fix, Language, Row, cpp
from codemods.cpp import Match, Span
from codemods.cpp.call_templates import is_whole_item
from codemods.engine.row_templates import Template, outside_brackets

from .argument_kinds import fits
from .call_sites import is_only_passed_or_compared, is_written, may_have_effects, stands_alone, takes_declared_type
from .release_tables import obstacle, rows_in

_IS_POSTFIX = re.compile(r"(?:[\w@.]|::|->|<[\w:@, *&<>]*>(?=@|::))+").fullmatch


def apply_to_call(match: Match, row: Row, call: cpp.Call, end: int, rename: Callable[[], Edit]) -> Fix | Finding | None:
    """`end` is where the call ends. `rename` gives the edit for a row that changes only the name."""
    if cpp.has_pack(match.code, call.arguments) and row.call and row.arguments is None:
        return row.report(match.start, "with the arguments in this pack,")
    if not _takes(row, len(call.arguments)):
        return _report_misfit(match, row, len(call.arguments))
    listed = (each for each in row.arguments or () if each != "...")
    answers = [fits(match, argument, wanted) for wanted, argument in zip(listed, call.arguments, strict=False)]
    if False in answers or (None in answers and row.unknown == "ignore"):
        return None
    if None in answers and row.unknown == "warn":
        return row.report(match.start, f"if the arguments are ({', '.join(row.arguments or ())}),")
    if finding := obstacle(row, match.project, match.start):
        return finding
    if row.call and (doubt := next(_doubts(match, row, call, end), None)):
        return row.report(match.start, doubt)
    whole = Span(call.start, end)
    opening, closing = _wrapping(match, row, whole)
    template = cpp.spell(match, row.call)
    if row.call and not Template(template).is_argument_list:
        return Fix(*cpp.fill(match.code, call, end, opening + template + closing))
    if row.call:
        inside = call._replace(start=match.code.opening(end - 1) + 1)
        edits = cpp.fill(match.code, inside, end - 1, template[1:-1])
    else:
        edits = [rename()]
    return Fix(cpp.insert(call.start, opening), *edits, cpp.insert(end, closing)) if opening else Fix(*edits)


def _takes(row: Row, count: int) -> bool:
    template = Template(row.call)
    if row.arguments is None:
        return not row.call or count == template.needs or (count > template.needs and template.takes_rest)
    if "..." in row.arguments:
        return count >= max(len(row.arguments) - 1, template.needs)
    return count == len(row.arguments)


def _report_misfit(match: Match, row: Row, count: int) -> Finding | None:
    """A row that keeps the name, or only gives advice, expects other calls: the new ones."""
    siblings = [each for each in rows_in(match.project, row.section).get(row.word, ()) if each.old == row.old]
    template = Template(row.call)
    if any(_takes(each, count) for each in siblings):
        return None
    if row.arguments is None:
        is_expected = template.keeps(row.old) and count == template.gives(template.needs)
    else:
        may_be_a_namesake = row.unknown == "ignore" or (row.section == "members" and not match.holder)
        is_expected = bool(row.advice) or template.keeps(row.old) or may_be_a_namesake
    arguments = "1 argument" if count == 1 else f"{count} arguments"
    return None if is_expected else row.report(match.start, f"this call has {arguments}, and the table says only to")


def _doubts(match: Match, row: Row, call: cpp.Call, end: int) -> Iterator[str]:
    """Why the row's `call` may not do here what the old call did."""
    code, template = match.code, Template(row.call)
    is_called = code.text[end - 1] == ")"
    if cpp.has_pack(code, call.arguments):
        yield "with the arguments in this pack,"
    if not is_called and (template.is_argument_list or code.preceded_by(call.start, "using")):
        yield "this is not a plain call, so"
    if not is_called and is_written(match, Span(call.start, end)):
        yield "this may write to it, which needs a setter; only to read it,"
    if call.template_arguments and not template.is_argument_list:
        yield "with what these template arguments mean,"
    if template.has_receiver and call.qualifier:
        yield "on the object that this is for,"
    if '"' in row.call and _is_in_tablegen_string(match):
        yield "in a `[{ }]` block, or with its quotes escaped,"
    for hole in template.holes:
        is_operand = hole["position"] and not hole["rest"] and not is_whole_item(hole)
        if is_operand and code.text[call.arguments[int(hole["position"])].start] == "{":
            yield "give the braces a type, and"
    if _changes_evaluation(match, template, call):
        yield "evaluate the arguments and the receiver first, since they may have effects, and"


def _is_in_tablegen_string(match: Match) -> bool:
    embedded = match.scope.nearest(cpp.Kind.EMBEDDED)
    is_tablegen = match.code.source.language is Language.TABLEGEN
    return bool(is_tablegen and embedded and '"' in match.code.spelling(embedded.start, embedded.start + 2))


def _changes_evaluation(match: Match, template: Template, call: cpp.Call) -> bool:
    """Whether something that may have effects is dropped or repeated, or two such change places."""
    parts = dict(enumerate(call.arguments))
    if call.receiver and not template.is_argument_list:
        parts[-1] = call.receiver.span
    used = [position for position in template.positions(len(call.arguments)) if position in parts]
    if any(used.count(position) != 1 and may_have_effects(match, span) for position, span in parts.items()):
        return True
    # A receiver is evaluated before the arguments, which compilers evaluate in either order.
    receiver = re.match(r"\{(\d|this)\}(?:\.|->)", template.text)
    first = (-1 if receiver[1] == "this" else int(receiver[1])) if receiver else None
    pairs = [(a, b) for a, b in combinations(used, 2) if a > b or (a == first) != (a == -1)]
    return any(all(may_have_effects(match, parts[position]) for position in pair) for pair in pairs)


def _wrapping(match: Match, row: Row, whole: Span) -> tuple[str, str]:
    """What gives the new call the type and the precedence of the old."""
    if row.result and not takes_declared_type(match, whole):
        # A class converts to the parameter that took the old one. A number may decide a template's type.
        is_class = row.result.rpartition("::")[2][:1].isupper()
        if not (is_class and is_only_passed_or_compared(match, whole)):
            return f"static_cast<{cpp.spell(match, row.result)}>(", ")"
    is_lone_hole = any(hole[0] == row.call for hole in Template(row.call).holes)
    is_tight = not row.call or (_IS_POSTFIX(outside_brackets(row.call)) and not is_lone_hole)
    return ("", "") if is_tight or stands_alone(match, whole) else ("(", ")")
