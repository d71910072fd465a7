"""The type that a template or macro parameter stands for, where every use is in sight."""

from collections.abc import Iterator

from codemods.cpp.semantics.classes import parameters_at
from codemods.cpp.semantics.macros import invocations
from codemods.cpp.semantics.resolver import Resolver
from codemods.cpp.semantics.types import Type, either
from codemods.cpp.text.scopes import Kind, Scope
from codemods.cpp.text.type_names import parse_type


def template_argument(template: Scope, parameter: str) -> Type | None:
    known = template.derived(_arguments)
    if parameter not in known and template.code.source.is_translation_unit:
        known[parameter] = None  # A template that uses itself ends here.
        given = _passed_to_macro if template.kind is Kind.EMBEDDED else _given
        known[parameter] = either(given(template, parameter))
    return known.get(parameter)


def _arguments(template: Scope) -> dict[str, Type | None]:
    return {}


def _passed_to_macro(body: Scope, parameter: str) -> Iterator[Type | None]:
    for code, _, arguments in invocations(body.code, body.code.macros[body.start]):
        yield code.source.derived(Resolver).named_type(arguments[parameter]) if parameter in arguments else None


def _given(template: Scope, parameter: str) -> Iterator[Type | None]:
    code, resolver = template.code, template.code.source.derived(Resolver)
    if template.qualifier or "<" in template.name:  # Its class may be in a header.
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
            is_base = heir and heir.head_start < mention and heir.kind is Kind.CLASS  # Its parameters are in reach.
            yield resolver.context(heir.start + 1 if heir and is_base else mention).resolve(
                code.text[slice(*explicit[position])]
            )
        elif template.parameters:
            opening = code.after(code.closing(bracket) + 1) if explicit else bracket
            yield _deduced(template, parameter, opening) if code.text[opening] == "(" else None
        else:
            yield None


def _deduced(function: Scope, parameter: str, opening: int) -> Type | None:
    assert function.parameters
    code = function.code
    for declared, argument in zip(parameters_at(code, function.parameters.start), code.items(opening), strict=False):
        written = parse_type(declared)
        if len(written.parts) == 2 and written.parts[0] == (parameter, ()) and "::" not in declared:
            type = code.source.derived(Resolver).type_at(argument)
            return type and type._replace(pointers=max(type.pointers - written.pointers, 0), is_reference=False)
    return None
