"""Converts a result or a field's value where its use no longer fits its new type."""

from codemods import Edit, Fix, Results, cpp, error
from codemods.cpp import Span, Term
from codemods.cpp.adapting.retyping import HOLE, Code, Conversion, converted, restored
from codemods.cpp.adapting.values import Slot
from codemods.cpp.sites.api_uses import (
    ChangedValue,
    assigned_value,
    consumer_of,
    destination,
    initialized_variable,
    named_use,
)
from codemods.upstream import Parameter

from .edits import can_rewrite, filled, includes

_STRING = Term("llvm::StringRef")


def adapted_use(value: ChangedValue, use: Span) -> Results:
    """`use` is the value itself, or an `auto` variable that holds it."""
    match = value.match
    old, new = _slot(value, value.old), _slot(value, match.typing)
    if old is None or new is None:
        return
    if assigned := assigned_value(match.code, use):
        given = Code(match.code.spelling(*assigned), match.typing.at(assigned))
        fit = match.typing.conversions.fit
        if fit(given.type, old.type).is_sure and not fit(given.type, new.type):
            yield from _fix(value, assigned, converted(given, old, new))
    elif (conversion := restored(old, new)) and _needs(value, use, conversion.type):
        yield from _fix(value, use, conversion)
    elif (variable := initialized_variable(match.code, use)) and _may_own_base(match.typing, variable, old, new):
        pointee = cpp.written_type(variable).template_arguments[0]
        yield Fix(Edit(*pointee, cpp.spell(match, new.type.argument(0).name)))


def _slot(value: ChangedValue, typing: cpp.Typing) -> Slot | None:
    """The declaration that gives the value its type in one API."""
    use, type = named_use(value.match), typing.at(value.span).value._replace(is_exact=True)
    members = typing.callees(use) if use else []
    slots = (Slot(typing.conversions, each, Parameter(each.declaration.type)) for each in members)
    return next((each for each in slots if each.type.value == type), None)


def _fix(value: ChangedValue, span: Span, conversion: Conversion | None) -> Results:
    match = value.match
    if conversion and can_rewrite(match, [span], conversion.template.replace(HOLE, "$V0")):
        doubt = f"`{match.word}` now gives a wider type than `{conversion.type}`: cast it, if it can be no other"
        edits = Edit(*span, filled(match, conversion, span)), *includes(match, [conversion])
        yield Fix(*edits, unsafe=error(match.start, doubt) if conversion.evidence == "cast" else None)


def _needs(value: ChangedValue, use: Span, old: Term) -> bool:
    """Whether the use takes a value of the old type, and none of the new."""
    code, typing = value.match.code, value.match.typing
    conversions, usage, new = typing.conversions, cpp.Usage(code, use), typing.at(use)
    if member := usage.member:
        is_declared = old.name == "std::string" or conversions.members(old, member.name)
        return bool(is_declared) and not conversions.members(new, member.name)
    if {usage.operator_before, usage.operator_after} & {"==", "!="}:
        return _is_compared_with_string(typing, usage) and not conversions.fit(new, _STRING)
    if usage.operator_before == "<<" and not usage.operator_after.strip("<"):
        return new.name == "llvm::Triple"
    if (consumer := consumer_of(code, use)) and use in consumer.arguments and consumer.breakage:
        types = [old if each == use else typing.at(each) for each in consumer.arguments]
        return bool(conversions.overloads(consumer.on_target.candidates, types))
    wanted = destination(typing, code, use)
    return not conversions.fit(new, wanted) and conversions.fit(old, wanted).is_sure


def _is_compared_with_string(typing: cpp.Typing, usage: cpp.Usage) -> bool:
    code, (start, end) = usage.code, usage.span
    if usage.operator_after in ("==", "!="):
        is_literal = code.followed_by(code.after(end) + 2, '"')
    else:
        is_literal = code.preceded_by(code.before(start) - 1, '"')
    other = usage.compared_with
    return is_literal or (other is not None and typing.conversions.fit(typing.at(other), _STRING).is_sure)


def _may_own_base(typing: cpp.Typing, variable: cpp.Declaration, old: Slot, new: Slot) -> bool:
    """Whether a factory now gives a `unique_ptr` to a base class, into a local that is only moved from."""
    if not variable.scope.holds_statements or "unique_ptr<" not in variable.type:
        return False
    if typing.declared(variable) != old.type or new.type.name != old.type.name or new.type.argument(0).arguments:
        return False
    if not typing.conversions.fit(old.type, new.type).is_sure or typing.conversions.fit(new.type, old.type):
        return False
    arguments = (usage.argument for usage in cpp.usages(variable))
    return all(each and each.call.name == "move" for each in arguments)
