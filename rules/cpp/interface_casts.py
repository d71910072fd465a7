"""Cast a type or an attribute to the interface that it is used as.

Before 17 any `Type` converted to `ShapedType` or another type interface, and any `Attribute` to an attribute interface,
with a check at run time. The cast makes the same check, and also lets a null through. It is added to a value that is
returned as the interface, stored in a local variable of it, or passed to a function that the same file declares.
An `ElementsAttr` is asked for its `getShapedType()`; where a plain `Type` may do as well, that needs `--from`.
A `TypedValue` that is given a type of another class is made a plain `Value` first.
"""

import re
from collections.abc import Iterator

from codemods import Example, Fix, Language, Project, Results, cpp, error, warning
from codemods.cpp import Match, Span

rule = cpp.Rule(
    "interface-casts",
    __doc__,
    available=17,
    due=17,
    removed=17,
    last=True,
    only_in=cpp.sees_llvm,
    example=Example(
        "mlir::ShapedType shapeOf(mlir::Type type) { return type; }",
        "mlir::ShapedType shapeOf(mlir::Type type) { return llvm::cast_if_present<mlir::ShapedType>(type); }",
    ),
)

_DEFINED = re.compile(r'Interface<(?:(?<=\bTypeInterface<)|(?<=\bAttrInterface<))\s*"(\w+)"')
_QUALIFIED_NAME = re.compile(r"\w+(?:::\w+)*")
_MEMBER = re.compile(r"\s*\.\s*(?:template\s+)?(\w+)")
_AUTO_FROM_CAST = re.compile(r"\s*auto\s+(\w+)\s*=\s*(?:\w*::)*\w*cast\w*<\s*")


def _interfaces(project: Project) -> set[str]:
    if not project.crosses(17):
        return set()
    own = (name for source in project.sources(Language.TABLEGEN) for name in _DEFINED.findall(source.text))
    return {"ShapedType", "TypedAttr", "ElementsAttr", *own}


@rule.on(cpp.Words(among=_interfaces, followed_by=r"[\w>{]"))
def cast_values(match: Match) -> Results:
    interface = match.named_type
    if not interface or len(interface.classes) != 1:
        return
    for value in _values_used_as(match):
        if value.start < value.end and _needs_cast(match.resolver.type_at(value), interface):
            cast = f"{cpp.spell_cast(match, 'cast_if_present')}<{_spelled(match, interface, value.start)}>("
            yield Fix(cpp.insert(value.start, cast), cpp.insert(value.end, ")"))


def _getter_of_type(project: Project) -> set[str]:
    return {"getType"} if project.crosses(17) else set()


@rule.on(cpp.Calls(among=_getter_of_type, followed_by=r"\(\)", unreadable=None))
def ask_for_shaped_type(match: Match) -> Results:
    """`ElementsAttr::getType` gave a `ShapedType`. The classes that implement the interface have their own."""
    holder = match.holder
    if not holder or match.call.qualifier or len(holder.classes) != 1:
        return
    own = [each for each in holder.lineage if not each.is_upstream]
    nearest = holder.lineage[len(own) :][:1]
    is_interface = [each.path for each in nearest] == [("mlir", "ElementsAttr")]
    if not is_interface or any(each.record or each.members("getType") for each in own):
        return
    needs_shape = _needs_shaped_type(match)
    if needs_shape or (needs_shape is None and match.project.surely_crosses(17)):
        yield Fix(match.rename("getShapedType"))
    elif needs_shape is None:
        yield warning(match.start, "from 17 this gives a plain `Type`: for a `ShapedType`, write `getShapedType()`")


def _needs_shaped_type(match: Match) -> bool | None:
    """None if the use of the type does not show."""
    code, call = match.code, match["call"]
    if code.followed_by(call.end, "."):
        member = _MEMBER.match(code.text, call.end)
        plain = match.resolver.context(match.start).resolve("::mlir::Type")
        return not (member and plain and any(plain.declarers(member[1])))
    if code.followed_by(call.end, "==", "!=") or code.preceded_by(call.start, "==", "!=", "<<"):
        return False
    outer = cpp.call_with_argument(code, call.start) if code.followed_by(call.end, ")") else None
    if outer and outer[0].name in (*cpp.CASTS, "isa"):
        return False
    destination = match.resolver.destination(call.start) if code.followed_by(call.end, ";") else None
    if destination and destination.is_llvm("optional", "Optional", "FailureOr"):
        destination = destination.argument(0)
    return destination.short_name != "Type" if destination else None


def _setter_of_type(project: Project) -> set[str]:
    return {"setType"} if project.crosses(17) else set()


@rule.on(cpp.Calls(among=_setter_of_type, followed_by=r"\(", after=".", unreadable=None))
def set_any_type(match: Match) -> Results:
    receiver, arguments = match.call.receiver, match.call.arguments
    wanted = _static_type(match, receiver) if receiver and len(arguments) == 1 else None
    given = match.resolver.type_at(arguments[0]) if wanted and wanted.short_name != "Type" else None
    if not receiver or not wanted or not given or not given.is_llvm("Type") or given.is_llvm(wanted.short_name):
        return
    if match.call.through_arrow:
        yield error(match.start, "a `TypedValue` now takes only its own class of type: make it a plain `Value` first")
    else:
        yield Fix(cpp.insert(receiver.start, cpp.spell(match, "mlir::Value(")), cpp.insert(receiver.end, ")"))


def _static_type(match: Match, value: cpp.Node) -> cpp.Type | None:
    """The `T` of a `TypedValue<T>`, such as an op's only result."""
    call = cpp.call_parts(value)
    if call and call.name == "getResult" and not call.arguments:
        op = match.resolver.holder_of(call)
        return op.member("getType") if op and op.is_llvm("OpState") else None
    return match.holder.argument(0) if match.holder and match.holder.short_name == "TypedValue" else None


def _spelled(match: Match, interface: cpp.Type, offset: int) -> str:
    """As the declaration has it, if that still holds at the value."""
    written, place = match.qualifier + match.word, match.resolver.outline.at(offset)
    return written if place.path[: len(match.scope.path)] == match.scope.path else interface.name


def _needs_cast(type: cpp.Type | None, interface: cpp.Type) -> bool:
    """None of MLIR's classes derives from an interface of the project's."""
    if not type or type.pointers or not type.is_llvm("Type", "Attribute"):
        return False
    if interface.classes[0].is_upstream:
        return type.name in ("mlir::Type", "mlir::Attribute")
    return bool(interface.classes[0].record and type.classes) and all(each.is_upstream for each in type.classes)


def _values_used_as(match: Match) -> Iterator[Span]:
    code, declarations = match.code, match.resolver.declarations
    if auto := _AUTO_FROM_CAST.fullmatch(code.text, cpp.statement_start(code, match.name_start), match.name_start):
        variable = declarations.at(auto.start(1), auto[1])
        is_whole = code.followed_by(match.end, ">(") and code.followed_by(code.closing(match.end + 1) + 1, ";", ")")
        yield from cpp.assigned_values(variable) if variable and is_whole else ()
        return
    start = code.after(match.end)
    if code.preceded_by(match.name_start, "->") and (body := match.resolver.outline.by_start.get(start)):
        yield from match.resolver.returned_values(body)
        return
    name = _QUALIFIED_NAME.match(code.text, start)
    is_function = name and code.followed_by(name.end(), "(")
    if name and is_function and (body := match.resolver.outline.body_after(code.closing(code.after(name.end())))):
        yield from match.resolver.returned_values(body)
        return
    declared = declarations.at(start, code.word_at(start)) if name else None
    if declared and declared.role == "variable" and code.followed_by(declared.name_end, "=") and declared.initializer:
        yield declared.initializer
    if declared and declared.role == "parameter":
        yield from _passed(match)
    if declared and declarations.local(declared.name, declared.name_end) == declared:
        yield from cpp.assigned_values(declared)


def _passed(match: Match) -> Iterator[Span]:
    """Only where every overload that the call may be to has the interface at this position."""
    code = match.code
    opening = code.enclosing(match.start, "(")
    name, position = code.word_before(opening), sum(item.end < match.start for item in code.items(opening))
    places = code.words(name) if name else []
    declared = (at for at in places if match.resolver.declarations.at(at, name))
    if next(declared, -1) != code.before(opening) + 1 - len(name):
        return  # A function may be declared twice, and its calls get one cast.
    for at in places:
        arguments = code.items(code.after(at + len(name))) if code.followed_by(at + len(name), "(") else []
        found = cpp.call_with_argument(code, arguments[position].start) if position < len(arguments) else None
        overloads = match.resolver.overloads(found[0]) if found else []
        if overloads and all(
            re.match(rf"(?:\w*::)*{match.word} \w*=?$", "".join(each.parameters[position:][:1])) for each in overloads
        ):
            yield arguments[position]
