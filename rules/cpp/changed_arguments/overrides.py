"""Gives an override the parameters of the method that it overrides, where its body uses none that changed."""

from collections.abc import Iterator

from codemods import Fix, Language, Results, cpp, error
from codemods.cpp import Breakage
from codemods.cpp.adapting.values import Slot
from codemods.cpp.overloads.api_types import Member
from codemods.cpp.sites.overrides import Override
from codemods.upstream import Declaration

from .edits import list_edits


def adapted_override(method: Override, breakage: Breakage) -> Results:
    """Parameters keep their places, and new ones come last."""
    match, own, old = method.match, method.signature.parameters, breakage.old.overloads[0].declaration
    new = _successor(old, breakage)
    if new is None or len(own) != len(old.parameters):
        return
    texts = list(_parameters(method, old, new))
    if len(texts) < len(new.declaration.parameters) or _is_overridden(method):
        return
    doubt = f"`{old.qualified_name}` was `{old}`, and is now `{new.declaration}`: it may be called in new cases"
    if edits := list_edits(match, method.signature.parentheses.start, [each.span for each in own], texts):
        yield Fix(*edits, unsafe=error(match.start, doubt) if len(texts) > len(own) else None)


def _successor(old: Declaration, breakage: Breakage) -> Member | None:
    """The new overload that has most parameters in common with the old, and each of those in its old place."""

    def likeness(new: Member) -> int:
        return len({each.type for each in old.parameters} & {each.type for each in new.declaration.parameters})

    earlier = {each.declaration.signature for each in breakage.old.candidates}
    gained = [each for each in breakage.new.candidates if each.declaration.signature not in earlier]
    gained = [each for each in gained if each.declaration.owner == old.owner]
    nearest = [each for each in gained if likeness(each) == max(map(likeness, gained))]
    if len(nearest) != 1:
        return None
    new = nearest[0].declaration
    if new.type != old.type or ("const" in new.specifiers) != ("const" in old.specifiers):
        return None
    places = {each.name: place for place, each in enumerate(new.parameters) if each.name}
    has_moved = any(places.get(each.name, place) != place for place, each in enumerate(old.parameters))
    return None if has_moved or len(new.parameters) < len(old.parameters) else nearest[0]


def _parameters(method: Override, old: Declaration, new: Member) -> Iterator[str]:
    """The new parameters as code, up to the first that the body would notice."""
    match, code, own, body = method.match, method.match.code, method.signature.parameters, method.signature.body
    for place, declared in enumerate(new.declaration.parameters):
        if place < len(own) and declared.type == old.parameters[place].type:
            yield code.spelling(*own[place].span)
            continue
        slot, name = Slot(match.typing.conversions, new, declared), own[place].name if place < len(own) else ""
        has_default = place < len(own) and "=" in code.compact(*own[place].span)
        if not body or not slot.spelled_type or has_default or (name and code.words(name, body.start, body.end)):
            return
        const = "const " if slot.type.is_const and not slot.type.pointers else ""
        type = f"{const}{cpp.spell(match, slot.spelled_type)} {slot.type.reference}".rstrip()
        yield type + name if type.endswith(("*", "&")) else f"{type} {name}".rstrip()


def _is_overridden(method: Override) -> bool:
    """Whether a class that derives from the method's own declares it too, and would have to change with it."""
    word, own = method.match.word, method.this.classes[0]
    files = method.match.project.sources_holding(word, Language.CPP)
    matches = (each for file in files for each in cpp.Words(word).matches(file) if isinstance(each, cpp.Match))
    classes = (each.declaring_class for each in matches if each.signature and each.signature.is_declaration)
    return any(base.path == own.path for each in classes if each for base in each.lineage[1:])
