"""Makes `const` the parameters that a pattern's type converter is passed to."""

import re

from codemods import Edit, Language, cpp, upstream

MUTABLE_CONVERTER = re.compile(r"[\w:]*TypeConverter ?[*&] ?\w*")


def needs_mutable_converter(usage: cpp.Usage) -> bool:
    """Whether the converter is passed to a function that does not take a `const` one."""
    types = _dereferenced(usage).parameter_types
    return bool(types) and all(map(MUTABLE_CONVERTER.fullmatch, types))


def _dereferenced(usage: cpp.Usage) -> cpp.Usage:
    return usage.with_prefix if usage.operator_before == "*" else usage


def constant_parameters(usage: cpp.Usage) -> list[Edit]:
    """The edits for the function that takes the converter, and for those that it hands it on to.

    Empty unless all of them are this file's alone, and only read the converter.
    """
    starts: set[int] = set()
    for current in (queue := [usage]):
        parameters = _receiving_parameters(_dereferenced(current))
        if not parameters:
            return []
        for parameter, variable in parameters:
            if parameter.span.start in starts:
                continue
            starts.add(parameter.span.start)
            for use in cpp.usages(variable) if variable else ():
                if needs_mutable_converter(use):
                    queue.append(use)
                elif not _only_reads(use, parameter):
                    return []
    return [Edit(start, start, "const ", shared=True) for start in sorted(starts)]


def _receiving_parameters(usage: cpp.Usage) -> list[tuple[cpp.Parameter, cpp.Declaration | None]]:
    """The parameter in each declaration of the called function, with its variable in the definition."""
    code, argument = usage.code, usage.argument
    if not argument or not _is_confined(code, argument.call.name):
        return []
    found = []
    for name in cpp.occurrences(code, argument.call.name):
        signature = cpp.signature_at(name)
        if not signature or (signature.is_declaration and argument.position >= len(signature.parameters)):
            return []  # Its address is taken, or it is overloaded.
        if not signature.is_declaration:
            continue
        parameter, body = signature.parameters[argument.position], signature.body
        if not MUTABLE_CONVERTER.fullmatch(parameter.type) or _may_be_virtual(signature):
            return []
        variable = cpp.resolver_of(code.source).declarations.local(parameter.name, body.start + 1) if body else None
        found.append((parameter, variable))
    return found if any(variable for _, variable in found) else []


def _may_be_virtual(signature: cpp.Signature) -> bool:
    name = signature.name
    head_end = signature.body.start if signature.body else name.statement.end
    return not {"virtual", "override", "final"}.isdisjoint(
        cpp.words_in(name.code.text[name.statement.start : head_end])
    )


def _is_confined(code: cpp.Code, function: str) -> bool:
    """Whether no other file can declare the function."""
    source = code.source
    if not cpp.is_translation_unit(source):
        return False
    heads = (code.text[each.statement.start : each.start] for each in cpp.occurrences(code, function)[:1])
    if any("static" in cpp.words_in(head) for head in heads):
        others = cpp.include_graph(source.project).with_included(source)
    else:
        others = source.project.sources(Language.CPP, Language.TABLEGEN)
    return not any(each.words_among({function}) for each in others if each.path != source.path)


def _only_reads(usage: cpp.Usage, parameter: cpp.Parameter) -> bool:
    if member := usage.member:
        target = upstream.target_api(usage.code.source.project)
        converter = cpp.without_namespaces(parameter.type).rstrip("*&")
        overloads = target.members(f"mlir::{converter}", member.name)
        return bool(overloads) and all({"const", "static"} & set(each.specifiers) for each in overloads)
    if types := _dereferenced(usage).parameter_types:
        return all(each.startswith("const ") and "TypeConverter" in each for each in types)
    return usage.is_condition or usage.operator_before == "!"
