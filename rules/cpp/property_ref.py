"""Write "no properties" as `PropertyRef()`, which no longer converts from a pointer.

`OpaqueProperties` is `PropertyRef` from 23, and the table renames it. It now holds the type of what it points to, so
one that is made from any other pointer is reported.
"""

from codemods import Change, Example, Fix, Results, Rule, Source, cpp
from codemods.cpp import Match, Span

from .._crossing import crossing
from .opaque_properties import HOOKS

rule = Rule(
    "property-ref",
    __doc__,
    available=23,
    due=23,
    removed=23,
    only_in=cpp.sees_llvm,
    example=Example(
        "void f() { AOp::inferReturnTypes(context, loc, operands, attrs, nullptr, regions, types); }",
        "void f() { AOp::inferReturnTypes(context, loc, operands, attrs, mlir::PropertyRef(), regions, types); }",
    ),
)

TYPED_PROPERTIES = Change(
    "property-ref",
    23,
    has="mlir::PropertyRef",
    advice="from 23 this also holds the type of the properties: write `PropertyRef(TypeID::get<T>(), pointer)`",
)
_NULLS = ("nullptr", "{nullptr}", "NULL")
_CROSSING = crossing(TYPED_PROPERTIES)


def _is_null(match: Match, value: Span) -> bool:
    return cpp.without_namespaces(match.code.compact(*value)) in _NULLS


@rule.on(cpp.Words("OpaqueProperties", "PropertyRef"), when=_CROSSING)
def construct(match: Match) -> Results:
    if not cpp.may_mean(match, ("mlir", match.word)):
        return
    code, declared = match.code, cpp.declared_as(match)
    if match.name.is_constructed:
        values = match.name.constructor_arguments
        if len(values) == 1 and _is_null(match, values[0]):
            yield Fix(match.replace(*values[0], ""))
    elif declared and declared.role != "function" and declared.initializer:
        values = [declared.initializer]
        if _is_null(match, values[0]):
            end = values[0].end if code.followed_by(declared.name_end, "=") else _bracket_end(code, declared.name_end)
            yield Fix(match.replace(declared.name_end, end, " = {}"))
    else:
        return
    if len(values) == 1 and not _is_null(match, values[0]) and _is_pointer(match, values[0]):
        yield TYPED_PROPERTIES.report(match.start)


def _bracket_end(code: cpp.Code, before: int) -> int:
    return code.closing(code.after(before)) + 1


def _is_pointer(match: Match, value: Span) -> bool:
    type = match.resolver.type_at(value)
    return match.code.text[value.start] == "&" or (type is not None and type.pointers > 0)


@rule.on(cpp.Calls(*HOOKS, unreadable=None), when=_CROSSING)
def pass_to_hook(match: Match) -> Results:
    arguments = match.call.arguments
    if len(arguments) == 7 and all(map(_takes_properties, match.resolver.overloads(match.call))):
        yield from _pass(match, arguments[4])


def _takes_properties(function: cpp.Member) -> bool:
    return any("OpaqueProperties" in each or "PropertyRef" in each for each in function.parameters)


@rule.on(cpp.Words("create", after="Operation::", followed_by=r"\("), when=_CROSSING)
def pass_to_operation(match: Match) -> Results:
    if len(arguments := match.name.arguments) >= 6:
        yield from _pass(match, arguments[5])


def _adaptors(source: Source) -> set[str]:
    return set(source.words_ending_in("Adaptor")) if source.holds("nullptr") else set()


@rule.on(cpp.Words(among_file=_adaptors, followed_by=r"\w*\s*[({]"), when=_CROSSING)
def pass_to_adaptor(match: Match) -> Results:
    arguments = match.name.constructor_arguments
    if len(arguments) in (3, 4) and _is_null(match, arguments[2]):
        adaptor = match.named_type
        if adaptor and adaptor.classes and all(each.slots is not None for each in adaptor.classes):
            yield from _pass(match, arguments[2])


def _pass(match: Match, properties: Span) -> Results:
    if _is_null(match, properties):
        yield Fix(match.replace(*properties, cpp.spell(match, "mlir::PropertyRef()")))
    elif _is_pointer(match, properties):
        yield TYPED_PROPERTIES.report(properties.start)
