"""Cast a type or an attribute to the interface that it is used as.

Before 17 any `Type` converted to `ShapedType` or another type interface, and any `Attribute` to an attribute interface,
with a check at run time. The cast makes the same check, and also lets a null through. It is added to a value that is
returned as the interface, stored in a local variable of it, chosen against such a variable by `?:`, or passed to one of
the project's functions.
An `ElementsAttr` is asked for its `getShapedType()`; where a plain `Type` may do as well, that needs `--from`.
A `TypedValue` that is given a type of another class is made a plain `Value` first.
"""

import re
from collections.abc import Iterator

from codemods import Change, Example, Fix, Language, Project, Results, Rule, cpp, error
from codemods.cpp import Match, Span

from .._crossing import crossing
from ._calls import call_at

rule = Rule(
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

EXPLICIT_INTERFACE_CASTS = Change("explicit-interface-casts", 17)
ELEMENTS_ATTR_TYPE = Change(
    "elements-attr-type",
    17,
    has="mlir::ElementsAttr::getShapedType",
    advice="from 17 this gives a plain `Type`: for a `ShapedType`, write `getShapedType()`",
)
TYPED_SET_TYPE = Change(
    "typed-set-type", 17, advice="a `TypedValue` now takes only its own class of type: make it a plain `Value` first"
)

_DEFAULT_CASE = "from 17 a plain type or attribute does not convert to this interface: take the plain one, and cast it"
_UPSTREAM = {"ShapedType", "TypedAttr", "ElementsAttr"}
_BY_VALUE = re.compile(r"([\w:]+) \w* ?=?")
_DEFINED = re.compile(r'Interface<(?:(?<=\bTypeInterface<)|(?<=\bAttrInterface<))\s*"(\w+)"')


def _interfaces(project: Project) -> set[str]:
    if not project.crosses(EXPLICIT_INTERFACE_CASTS):
        return set()
    own = (name for source in project.sources(Language.TABLEGEN) for name in _DEFINED.findall(source.text))
    return {*_UPSTREAM, *own}


@rule.on(cpp.Words(among=_interfaces, followed_by=r"[\w>{]"))
def cast_values(match: Match) -> Results:
    interface = match.named_type
    if not interface or len(interface.classes) != 1:
        return
    for value in _values_used_as(match):
        if value.start < value.end and _needs_cast(_type_at(match, value), interface):
            yield _cast(match, value, _spelled(match, interface, value.start))
    parameter = cpp.declared_as(match)
    if parameter and parameter.role == "parameter" and _is_default_of_switch(parameter.scope):
        yield error(match.start, _DEFAULT_CASE)


def _cast(match: Match, value: Span, interface: str) -> Fix:
    cast = f"{cpp.spell_cast(match, 'cast_if_present')}<{interface}>("
    return Fix(cpp.insert(value.start, cast), cpp.insert(value.end, ")"))


def _type_at(match: Match, value: Span) -> cpp.Type | None:
    """A chain that starts with `TypeSwitch<T, Result>(x)` gives a `Result`."""
    code = match.code
    if not code.words("TypeSwitch", *value):
        return match.resolver.type_at(value)
    first = _start_of_switch(call_at(code, value))
    results = first.template_arguments[1:] if first else []
    return match.resolver.named_type(results[0]) if results else match.resolver.type_at(value)


def _start_of_switch(call: cpp.Call | None) -> cpp.Call | None:
    while call and call.receiver and call.name in ("Case", "Default"):
        call = cpp.call_parts(call.receiver)
    return call if call and call.name == "TypeSwitch" else None


def _is_default_of_switch(function: cpp.Scope) -> bool:
    """Whether this is a lambda that `TypeSwitch<Type>::Default` calls, with the plain type or attribute."""
    code = function.code
    found = cpp.call_with_argument(code, function.name_start) if function.kind is cpp.Kind.LAMBDA else None
    first = _start_of_switch(found[0]) if found and found[0].name == "Default" else None
    switched = [cpp.without_namespaces(code.compact(*each)) for each in first.template_arguments[:1]] if first else []
    return switched in (["Type"], ["Attribute"])


def _functions_taking_interfaces(project: Project) -> set[str]:
    """The functions in headers that take one of the project's own interfaces."""
    interfaces = project.derived(_interfaces) - _UPSTREAM
    headers = (each for each in project.sources(Language.CPP, Language.TABLEGEN) if not cpp.is_translation_unit(each))
    names = set()
    for header in headers if interfaces else ():
        for interface in header.words_among(interfaces):
            code = cpp.code_of(header)
            parameters = (at for at in code.words(interface) if code.preceded_by(code.name_start(at), "(", ","))
            names |= {code.word_before(code.enclosing(at, "(")) for at in parameters}
    return names - {"", "get", "create", "build"}


@rule.on(cpp.Calls(among=_functions_taking_interfaces, followed_by=r"\(", unreadable=None))
def cast_arguments(match: Match) -> Results:
    for argument in match.call.arguments:
        type = match.resolver.type_at(argument)
        if not type or not type.is_llvm("Type", "Attribute"):
            continue
        interface = _only_interface_for(cpp.Usage(match.code, argument), type, match)
        if interface and _needs_cast(type, interface):
            yield _cast(match, argument, cpp.spell(match, interface.name))


def _only_interface_for(argument: cpp.Usage, type: cpp.Type, call: Match) -> cpp.Type | None:
    """The interface that takes the argument by value, if every other overload has an unrelated class there."""
    kind = "Type" if type.is_llvm("Type") else "Attribute"
    related = {}
    for parameter in argument.parameter_types:
        written = _BY_VALUE.fullmatch(parameter)
        taken = _class_in_declaration(call, written[1]) if written else None
        if not taken or not taken.is_fully_known:
            return None
        if taken.is_llvm(kind):
            related[taken.name] = taken
    only = related.popitem()[1] if len(related) == 1 else None
    return only if only and only.short_name in call.project.derived(_interfaces) and len(only.classes) == 1 else None


def _class_in_declaration(call: Match, name: str) -> cpp.Type | None:
    """A method's declaration looks `name` up from its class outwards. For a function, the call's place must do."""
    path = call.holder.classes[0].path if call.holder and call.holder.classes else ()
    spellings = ["::".join(("", *path[:depth], name)) for depth in range(len(path), 0, -1)]
    types = map(call.resolver.context(call.start).resolve, (*spellings, name))
    return next((each for each in types if each and each.instances), None)


@rule.on(cpp.Calls("getType", followed_by=r"\(\)", unreadable=None), when=crossing(ELEMENTS_ATTR_TYPE))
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
    if cpp.is_written_for_later(match.code.source, match.start, ELEMENTS_ATTR_TYPE.release):
        return
    needs_shape = _needs_shaped_type(match)
    if needs_shape or (needs_shape is None and match.project.surely_crosses(ELEMENTS_ATTR_TYPE)):
        yield Fix(match.rename("getShapedType"))
    elif needs_shape is None:
        yield ELEMENTS_ATTR_TYPE.report(match.start, severity="warning")


def _needs_shaped_type(match: Match) -> bool | None:
    """Whether a plain `Type` would not do where the call stands. None if that cannot be told."""
    usage = cpp.usage_of(match["call"])
    if (member := usage.member) and not member.through_arrow:
        plain = match.resolver.context(match.start).resolve("::mlir::Type")
        return not (plain and any(plain.declarers(member.name)))
    if usage.operator_after in ("==", "!=") or usage.operator_before in ("==", "!=", "<<"):
        return False
    if (argument := usage.argument) and argument.call.name in (*cpp.CASTS, "isa"):
        return False
    destination = usage.destination
    if destination and destination.is_llvm("optional", "Optional", "FailureOr"):
        destination = destination.argument(0)
    return destination.short_name != "Type" if destination else None


@rule.on(cpp.Calls("setType", followed_by=r"\(", after=".", unreadable=None), when=crossing(TYPED_SET_TYPE))
def set_any_type(match: Match) -> Results:
    receiver, arguments = match.call.receiver, match.call.arguments
    wanted = _static_type(match, receiver) if receiver and len(arguments) == 1 else None
    given = match.resolver.type_at(arguments[0]) if wanted and wanted.short_name != "Type" else None
    if not receiver or not wanted or not given or not given.is_llvm("Type") or given.is_llvm(wanted.short_name):
        return
    if match.call.through_arrow:
        yield TYPED_SET_TYPE.report(match.start)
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
    """The interface's name as the declaration writes it, or in full if the value is in another namespace."""
    written, place = match.qualifier + match.word, match.resolver.outline.at(offset)
    return written if place.path[: len(match.scope.path)] == match.scope.path else interface.name


def _needs_cast(type: cpp.Type | None, interface: cpp.Type) -> bool:
    """Whether the type is a base class of the interface, or one of MLIR's while the interface is the project's."""
    if not type or type.pointers or not type.is_llvm("Type", "Attribute"):
        return False
    if interface.classes[0].is_upstream:
        return type.name in ("mlir::Type", "mlir::Attribute")
    return bool(interface.classes[0].record and type.classes) and all(each.is_upstream for each in type.classes)


def _values_used_as(match: Match) -> Iterator[Span]:
    """The values that are converted to the interface because of this mention of it."""
    if variable := _auto_variable_cast_to(match):
        yield from cpp.assigned_values(variable)
        yield from _other_branches(variable)
    elif body := cpp.function_returning(match):
        yield from match.resolver.returned_values(body)
    elif declared := cpp.declared_as(match):
        value = declared.initializer if declared.role == "variable" else None
        if value and cpp.Usage(match.code, value).initialized:
            yield value
        if declared.role == "parameter":
            yield from (each.span for each in cpp.arguments_for(declared) if _is_always_taken_as(each, match.word))
        if match.resolver.declarations.local(declared.name, declared.name_end) == declared:
            yield from cpp.assigned_values(declared)
            yield from _other_branches(declared)


def _other_branches(variable: cpp.Declaration) -> Iterator[Span]:
    """`other` in `condition ? variable : other`, and with the branches swapped."""
    for usage in cpp.usages(variable) if "*" not in variable.type else ():
        is_branch = usage.code.preceded_by(usage.span.start, "?", ":")
        node = cpp.parse_expression(usage.code, *usage.span) if is_branch else None
        choice = cpp.parent_of(node) if node else None
        if choice and choice.kind == "conditional_expression":
            branches = [choice[name].span for name in ("consequence", "alternative")]
            yield from (each for each in branches if usage.span in branches and each != usage.span)


def _auto_variable_cast_to(match: Match) -> cpp.Declaration | None:
    """`x` in `auto x = cast<Interface>(y)`."""
    if match.code.word_at(cpp.statement_start(match.code, match.name_start)) not in ("auto", "const"):
        return None  # This saves parsing most casts.
    node = cpp.call_instantiated_with(match)
    call = cpp.parts_of(node)
    if not node or not call or call.receiver or "cast" not in call.name:
        return None
    variable = cpp.usage_of(node).initialized
    return variable if variable and variable.type in ("auto", "const auto") else None


def _is_always_taken_as(argument: cpp.Usage, interface: str) -> bool:
    """Whether each overload that the call may be to takes the interface by value at this position."""
    if argument.argument and argument.argument.call.name in argument.code.source.project.derived(
        _functions_taking_interfaces
    ):
        return False  # `cast_arguments` has these.
    by_value = re.compile(rf"(?:\w*::)*{interface} \w*=?")
    types = argument.parameter_types
    return bool(types) and all(map(by_value.fullmatch, types))
