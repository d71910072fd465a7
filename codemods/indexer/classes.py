"""Lists MLIR's classes and functions in the form that the type resolver reads."""

import json
import re
from collections.abc import Iterator

from codemods.cpp.semantics.classes import Class, Member, classes_written_in
from codemods.cpp.semantics.index import generated_classes
from codemods.cpp.text.declarations import Declarations
from codemods.cpp.text.scopes import Scope
from codemods.cpp.text.type_names import type_names
from codemods.engine.language import Language
from codemods.engine.project import Project
from codemods.tablegen.library import records_in

_NAME = re.compile(r"\b[A-Za-z]\w*(?=\s*[(;=])")
_SPECIFIER = re.compile(r"\b(static|inline|virtual|constexpr|explicit|typename) ")


def class_rows(project: Project) -> tuple[set[tuple[str, str]], set[tuple[str, str]]]:
    """The rows of the tables `classes` and `members`. If a class is defined twice, the last definition wins."""
    heads: dict[str, dict[str, object]] = {}
    members: dict[str, str] = {}
    for definition, member_names in _definitions(project):
        name = "::".join(definition.path)
        head = {
            "name": name,
            "parameters": definition.parameters,
            "bases": definition.bases,
            "alias_of": definition.alias_of,
            "takes_optionals": definition.takes_optionals,
        }
        heads[name] = {key: value for key, value in head.items() if value}
        if definition.slots is not None:
            members[f"{name} $"] = _json(definition.slots)
        for member in member_names:
            if overloads := sorted({_compact(overload) for overload in definition.written_members(member)}):
                members[f"{name} {member}"] = _json(overloads)
    return {(name.rpartition("::")[2], _json(head)) for name, head in heads.items()}, set(members.items())


def _definitions(project: Project) -> Iterator[tuple[Class, list[str]]]:
    """Each class, with the words that may name its members."""
    for source in project.sources(Language.CPP):
        for name, offsets in source.derived(type_names).items():
            for written in classes_written_in(source, name, offsets):
                if written.alias_of:
                    yield written, []
                elif written.scope and not _is_specialization(written.scope):
                    yield written, _names_in(written.scope)
    for source in project.sources(Language.TABLEGEN):
        for generated in generated_classes(records_in(source)):
            if "PassBase" not in generated.ancestors:
                yield generated, [*_names_in(generated.extra_declarations), *generated.generated_members]


def function_rows(project: Project) -> Iterator[tuple[str, str]]:
    for source in project.sources(Language.CPP):
        declarations = source.derived(Declarations)
        for name in _names_in(declarations.outline.file):
            for found in declarations.members(name, declarations.outline.file):
                if found.role == "function":
                    yield name, _json(_compact(Member.of(found)))


def _is_specialization(body: Scope) -> bool:
    return body.code.followed_by(body.name_start + len(body.name), "<")


def _names_in(scope: Scope) -> list[str]:
    return sorted(set(_NAME.findall(scope.code.text, scope.start + 1, scope.end)))


def _compact(member: Member) -> Member:
    return member._replace(
        type=_SPECIFIER.sub("", member.type), parameters=tuple(map(_without_name, member.parameters))
    )


def _without_name(parameter: str) -> str:
    return re.sub(r"(?:(?<!const) |(?<=[*&]))\w+ ?(?==?$)", "", parameter)


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
