"""Applies a table's row to a call, if the arguments fit it and the new call does the same."""

from collections.abc import Callable, Iterator

from codemods import Edit, Finding, Fix, Row, cpp
from codemods.cpp import Match, Span
from codemods.cpp.patterns.holes import Filling
from codemods.cpp.patterns.replacement import Replacement
from codemods.cpp.sites.argument_kinds import fits
from codemods.cpp.sites.usage import is_only_passed_or_compared
from codemods.tables.call_templates import Template
from codemods.tables.selection import obstacle, rows_in


def apply_to_call(match: Match, row: Row, call: cpp.Call, end: int, rename: Callable[[], Edit]) -> Fix | Finding | None:
    """Applies a row to the call that ends at `end`. `rename` gives the edit for a row that changes only the name."""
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
    whole = Span(call.start, end)
    conversion = _conversion(match, row, whole)
    if not row.call:
        edits = [rename()]
    else:
        replacement = _replacement(match, Template(row.call), call, end)
        if doubt := next(_doubts(match, row, call, end), None) or replacement.doubt():
            return row.report(match.start, doubt)
        if not Template(row.call).is_argument_list:
            return Fix(*replacement.edits(conversion))
        edits = replacement.edits(("", ""))
    if conversion:
        return Fix(cpp.insert(call.start, conversion[0]), *edits, cpp.insert(end, conversion[1]))
    return Fix(*edits)


def _replacement(match: Match, template: Template, call: cpp.Call, end: int) -> Replacement:
    """The row as a pattern: `{this}` is the hole `$THIS`, `{0}` is `$ARG0`, and `{1...}` is `$$$FROM1`."""
    fillings = {f"ARG{position}": Filling([argument]) for position, argument in enumerate(call.arguments)}
    fillings |= {f"FROM{position}": Filling(call.arguments[position:]) for position in template.rests}
    if template.is_argument_list:
        inside = Span(match.code.opening(end - 1) + 1, end - 1)
        return Replacement(match, inside, fillings, template.with_named_holes[1:-1], "")
    fillings["THIS"] = Filling([call.receiver.span], call.through_arrow) if call.receiver else Filling([], True)
    return Replacement(match, Span(call.start, end), fillings, template.with_named_holes, "$THIS.f()")


def _takes(row: Row, count: int) -> bool:
    template = Template(row.call)
    if row.arguments is None:
        return not row.call or count == template.needs or (count > template.needs and template.takes_rest)
    if "..." in row.arguments:
        return count >= max(len(row.arguments) - 1, template.needs)
    return count == len(row.arguments)


def _report_misfit(match: Match, row: Row, count: int) -> Finding | None:
    """The finding for a call whose number of arguments fits no row. None if the call may be in the new form."""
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
    """Each reason why the row's `call` may behave differently here."""
    code, template = match.code, Template(row.call)
    is_called = code.text[end - 1] == ")"
    if cpp.has_pack(code, call.arguments):
        yield "with the arguments in this pack,"
    if not is_called and (template.is_argument_list or code.preceded_by(call.start, "using")):
        yield "this is not a plain call, so"
    if not is_called and cpp.Usage(code, Span(call.start, end)).may_be_written:
        yield "this may write to it, which needs a setter; only to read it,"
    if call.template_arguments and not template.is_argument_list:
        yield "with what these template arguments mean,"
    if template.has_receiver and call.qualifier:
        yield "on the object that this is for,"


def _conversion(match: Match, row: Row, whole: Span) -> tuple[str, str] | None:
    """The text to put around the new call to give it the old call's type, where that can matter."""
    if not row.result or cpp.Usage(match.code, whole).destination:
        return None
    # A class converts to the parameter that took the old one. A number may decide a template's type.
    is_class = row.result.rpartition("::")[2][:1].isupper()
    is_overloaded_on_new_class = any(
        f"{name}::" in row.call
        for type in cpp.Usage(match.code, whole).parameter_types
        for name in cpp.words_in(type)
        if name[0].isupper()
    )
    if is_class and not is_overloaded_on_new_class and is_only_passed_or_compared(match, whole):
        return None
    return f"static_cast<{cpp.spell(match, row.result)}>(", ")"
