"""Lists MLIR's classes with their bases and members, and its functions, through migrate's own readers."""

import json
import re
from collections.abc import Iterator
from typing import Any

from codemods import Language, Project
from codemods.cpp.classes import Class, Member, classes_written_in
from codemods.cpp.declarations import Declarations
from codemods.cpp.index import generated_classes, type_names
from codemods.cpp.scopes import Scope

_NAME = re.compile(r"\b[A-Za-z]\w*(?=\s*[(;=])")
_SPECIFIER = re.compile(r"\b(static|inline|virtual|constexpr|explicit|typename) ")


class ClassFacts:
    def __init__(self) -> None:
        self._classes: dict[str, dict[str, Any]] = {}
        self._functions: dict[str, list[Member]] = {}

    def read(self, project: Project) -> None:
        functions: dict[str, list[Member]] = {}
        for source in project.sources(Language.CPP):
            for name, offsets in source.derived(type_names).items():
                for written in classes_written_in(source, name, offsets):
                    self._add(written, _names_in(written.scope) if written.scope and not written.alias_of else [])
            declarations = source.derived(Declarations)
            for name in _names_in(declarations.outline.file):
                found = declarations.members(name, declarations.outline.file)
                functions.setdefault(name, []).extend(Member.of(f) for f in found if f.role == "function")
        self._functions.update({name: overloads for name, overloads in functions.items() if overloads})
        for source in project.sources(Language.TABLEGEN):
            for named in source.derived(generated_classes).values():
                for generated in named:
                    if "PassBase" not in generated.ancestors:
                        self._add(
                            generated,
                            [*_names_in(generated.extra_declarations), *generated.generated_members],
                        )

    def _add(self, definition: Class, member_names: list[str]) -> None:
        name = "::".join(definition.path)
        facts = self._classes.setdefault(name, {"name": name})
        members = facts.pop("members", {})
        for member in member_names:
            if overloads := sorted({_compact(overload) for overload in definition.members(member)}):
                members[member] = overloads
        if definition.slots is not None:
            current = {slot.name for slot in definition.slots}
            former = [slot for slot in facts.get("slots", ()) if slot.name not in current]
            facts["slots"] = [*definition.slots, *former]

        latest = {
            "parameters": definition.parameters,
            "bases": definition.bases,
            "alias_of": definition.alias_of,
        }
        for key, value in {**latest, "members": members}.items():
            facts.pop(key, None)
            if value:
                facts[key] = value

    def class_rows(self) -> Iterator[tuple[str, str]]:
        for name, facts in self._classes.items():
            if name.startswith("mlir::"):
                yield name.rpartition("::")[2], _json(facts)

    def function_rows(self) -> Iterator[tuple[str, str]]:
        for name, overloads in self._functions.items():
            yield from ((name, _json(_compact(overload))) for overload in overloads)


def _names_in(scope: Scope) -> list[str]:
    return sorted(set(_NAME.findall(scope.code.text, scope.start + 1, scope.end)))


def _compact(member: Member) -> Member:
    return member._replace(type=_SPECIFIER.sub("", member.type))


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
