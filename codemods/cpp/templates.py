"""What a template parameter stands for, where every use of the template is in sight."""

from collections.abc import Iterator

from codemods.cpp.classes import parameters_at
from codemods.cpp.resolver import Resolver
from codemods.cpp.scopes import Kind, Scope
from codemods.cpp.type_names import parse_type
from codemods.cpp.types import Type, either


def template_argument(template: Scope, parameter: str) -> Type | None:
    known = template.derived(_arguments)
    if parameter not in known and template.code.source.is_translation_unit:
        known[parameter] = None  # A template that uses itself ends here.
        known[parameter] = either(_given(template, parameter))
    return known.get(parameter)


def _arguments(template: Scope) -> dict[str, Type | None]:
    return {}


def _given(template: Scope, parameter: str) -> Iterator[Type | None]:
    code, resolver = template.code, template.code.source.derived(Resolver)
    is_method = template.kind is Kind.FUNCTION and (
        template.qualifier or (template.parent and template.parent.kind is Kind.CLASS)
    )
    if is_method or "<" in template.name:  # Its class may be in a header.
        yield None
        return
    position = template.template_parameters.index(parameter)
    for mention in code.words(template.name):
        if template.head_start <= mention <= template.end:
            continue
        bracket = code.after(mention + len(template.name))
        explicit = code.items(bracket) if code.text[bracket] == "<" else []
        if position < len(explicit):
            yield resolver.named_type(explicit[position])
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
