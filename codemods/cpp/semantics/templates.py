"""The type that a template or macro parameter stands for, if all uses are in the same translation unit."""

from collections.abc import Callable, Iterator
from typing import Protocol

from codemods.cpp.semantics.classes import parameters_at
from codemods.cpp.semantics.macros import invocations
from codemods.cpp.semantics.types import Context, Type, either
from codemods.cpp.text.code import Span
from codemods.cpp.text.scopes import Kind, Outline, Scope
from codemods.cpp.text.type_names import parse_type
from codemods.engine.project import Source
from codemods.preprocessor.units import is_translation_unit


class Types(Protocol):
    """The part of `Resolver` that this module needs."""

    outline: Outline

    def context(self, offset: int) -> Context: ...
    def named_type(self, span: Span) -> Type | None: ...
    def type_at(self, span: Span) -> Type | None: ...


TypesIn = Callable[[Source], Types]


def template_argument(types_in: TypesIn, template: Scope, parameter: str) -> Type | None:
    """The type that all uses of a template or macro pass for the parameter. None outside a translation unit."""
    known = template.derived(_arguments)
    if parameter not in known and is_translation_unit(template.code.source):
        known[parameter] = None  # Stops the recursion if the template uses itself.
        given = _passed_to_macro if template.kind is Kind.EMBEDDED else _given
        known[parameter] = either(given(types_in, template, parameter))
    return known.get(parameter)


def _arguments(template: Scope) -> dict[str, Type | None]:
    return {}


def _passed_to_macro(types_in: TypesIn, body: Scope, parameter: str) -> Iterator[Type | None]:
    for code, _, arguments in invocations(body.code, body.code.macros[body.start]):
        yield types_in(code.source).named_type(arguments[parameter]) if parameter in arguments else None


def _given(types_in: TypesIn, template: Scope, parameter: str) -> Iterator[Type | None]:
    code, resolver = template.code, types_in(template.code.source)
    if template.qualifier or "<" in template.name:  # A method's or a specialisation's uses may be in other files.
        yield None
        return
    position = template.template_parameters.index(parameter)
    for mention in code.words(template.name):
        is_inherited_constructor = code.preceded_by(mention, ">::") and code.followed_by(
            mention + len(template.name), ";"
        )
        if template.head_start <= mention <= template.end or is_inherited_constructor:
            continue
        bracket = code.after(mention + len(template.name))
        explicit = code.items(bracket) if code.text[bracket] == "<" else []
        if position < len(explicit):
            heir = resolver.outline.by_start.get(code.text.find("{", mention))
            # A base class's arguments can name the template parameters of the derived class.
            is_base = heir and heir.head_start < mention and heir.kind is Kind.CLASS
            yield resolver.context(heir.start + 1 if heir and is_base else mention).resolve(
                code.text[slice(*explicit[position])]
            )
        elif template.parameters:
            opening = code.after(code.closing(bracket) + 1) if explicit else bracket
            yield _deduced(resolver, template, parameter, opening) if code.text[opening] == "(" else None
        else:
            yield None


def _deduced(resolver: Types, function: Scope, parameter: str, opening: int) -> Type | None:
    assert function.parameters
    code = function.code
    for declared, argument in zip(parameters_at(code, function.parameters.start), code.items(opening), strict=False):
        written = parse_type(declared)
        if len(written.parts) == 2 and written.parts[0] == (parameter, ()) and "::" not in declared:
            type = resolver.type_at(argument)
            return type and type._replace(pointers=max(type.pointers - written.pointers, 0), is_reference=False)
    return None
