"""Turns conversions and new lists into small edits."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from codemods import Edit, cpp
from codemods.cpp import Match, Span
from codemods.cpp.adapting.retyping import HOLE, Conversion
from codemods.cpp.patterns.holes import Filling
from codemods.cpp.patterns.replacement import Replacement
from codemods.tables.reachable import Reachable, add_header


def filled(match: Match, conversion: Conversion, value: Span | None) -> str:
    """The conversion as code, with the user's expression in it."""
    code, template = match.code, cpp.spell(match, conversion.template)
    if value is None:
        return template
    text = code.spelling(*value)
    if conversion.method:
        text = text.replace(*conversion.method, 1)
    is_whole = template == HOLE or template.count(HOLE) == template.count(f"({HOLE})")
    is_tight = cpp.is_postfix(code, value) and not cpp.is_macro_parameter(code, value)
    return template.replace(HOLE, text if is_whole or is_tight else f"({text})")


def can_rewrite(match: Match, values: Sequence[Span], template: str) -> bool:
    """Whether the values may be dropped, repeated and reordered as in the template, where `$V0` is the first."""
    fillings = {f"V{index}": Filling([value]) for index, value in enumerate(values)}
    whole = Span(values[0].start, values[-1].end) if values else Span(match.end, match.end)
    # The same `?` stands in both forms, as a conversion never makes the other arguments conditional.
    old_form = "f(?)" if "?" in template else "f()"
    return not Replacement(match, whole, fillings, f"f({template})", old_form).doubt()


def includes(match: Match, conversions: Sequence[Conversion]) -> list[Edit]:
    """For the headers that the conversions need, and that the file does not reach."""
    source, needed = match.code.source, {each.header for each in conversions if each.header}
    missing = sorted(needed - source.derived(Reachable).headers) if needed else []
    return [edit for header in missing for edit in add_header(source, header, match.start)]


def list_edits(match: Match, opening: int, items: Sequence[Span], new: Sequence[str]) -> list[Edit]:
    """Gives the list in the brackets at `opening` new items. Its line breaks and comments stay."""
    code, edits = match.code, []
    old = [code.spelling(*each) for each in items]
    for _, first, stop, new_first, new_stop in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        pairs = list(zip(items[first:stop], new[new_first:new_stop], strict=False))
        edits += [Edit(*item, text) for item, text in pairs if code.spelling(*item) != text]
        done, added = first + len(pairs), ", ".join(new[new_first + len(pairs) : new_stop])
        if added and done:
            edits.append(cpp.insert(items[done - 1].end, f", {added}"))
        elif added:
            edits.append(cpp.insert(items[0].start, f"{added}, ") if items else cpp.insert(opening + 1, added))
        elif done < stop and done:
            edits.append(match.replace(items[done - 1].end, items[stop - 1].end, ""))
        elif done < stop:
            edits.append(match.replace(items[0].start, items[stop].start if items[stop:] else items[-1].end, ""))
    return edits
