"""Lists MLIR's classes with their bases and members, and its functions, through migrate's own readers."""

import json
import re
from collections.abc import Iterator
from typing import Any

from codemods import Language, Project
from codemods.cpp.semantics.classes import Class, Member, classes_written_in
from codemods.cpp.semantics.index import generated_classes
from codemods.cpp.text.declarations import Declarations
from codemods.cpp.text.scopes import Scope
from codemods.cpp.text.type_names import type_names
from codemods.tablegen import records_in
from codemods.upstream import FOREVER
from tools.mlir_sdk import RELEASES

_NAME = re.compile(r"\b[A-Za-z]\w*(?=\s*[(;=])")
_SPECIFIER = re.compile(r"\b(static|inline|virtual|constexpr|explicit|typename) ")


class ClassFacts:
    def __init__(self) -> None:
        self._classes: dict[str, dict[str, Any]] = {}
        self._functions: dict[str, list[Member]] = {}
        self._release = 0

    def read(self, project: Project, release: int) -> None:
        self._release = release
        functions: dict[str, list[Member]] = {}
        for source in project.sources(Language.CPP):
            for name, offsets in source.derived(type_names).items():
                for written in classes_written_in(source, name, offsets):
                    if written.alias_of:
                        self._add(written, [])
                    elif written.scope and not _is_specialization(written.scope):
                        self._add(written, _names_in(written.scope))
            declarations = source.derived(Declarations)
            for name in _names_in(declarations.outline.file):
                found = declarations.members(name, declarations.outline.file)
                functions.setdefault(name, []).extend(Member.of(f) for f in found if f.role == "function")
        self._functions.update({name: overloads for name, overloads in functions.items() if overloads})
        for source in project.sources(Language.TABLEGEN):
            for generated in generated_classes(records_in(source)):
                if "PassBase" not in generated.ancestors:
                    self._add(generated, [*_names_in(generated.extra_declarations), *generated.generated_members])

    def _add(self, definition: Class, member_names: list[str]) -> None:
        name = "::".join(definition.path)
        facts = self._classes.setdefault(name, {"name": name})
        members = facts.pop("members", {})
        for member in member_names:
            if overloads := sorted({_compact(overload) for overload in definition.written_members(member)}):
                members[member] = overloads
                self._extend(facts.setdefault("lifetimes", {}), member)
        for slot in definition.slots or ():
            self._extend(facts.setdefault("lifetimes", {}), "$" + slot.name)
        self._extend(facts, "releases")
        if definition.slots is not None:
            current = {slot.name for slot in definition.slots}
            former = [slot for slot in facts.get("slots", ()) if slot.name not in current]
            facts["slots"] = [*definition.slots, *former]

        latest = {
            "parameters": definition.parameters,
            "bases": definition.bases,
            "alias_of": definition.alias_of,
            "takes_optionals": definition.takes_optionals,
        }
        for key, value in {**latest, "members": members}.items():
            facts.pop(key, None)
            if value:
                facts[key] = value

    def _extend(self, lifetimes: dict[str, Any], key: str) -> None:
        """A lifetime is the first release with the thing, and the first that is known to lack it again."""
        later = [release for release in RELEASES if release > self._release]
        lifetimes[key] = [lifetimes.get(key, [self._release])[0], later[0] if later else FOREVER]

    def class_rows(self) -> Iterator[tuple[str, str]]:
        for name, facts in self._classes.items():
            lifetimes = facts.pop("lifetimes", {})
            if differing := {key: span for key, span in lifetimes.items() if span != facts["releases"]}:
                facts["lifetimes"] = differing
            if name.startswith("mlir::"):
                yield name.rpartition("::")[2], _json(facts)

    def slot_rows(self) -> Iterator[tuple[str, str]]:
        """The names of operands and the like from before their accessors had a prefix."""
        old = (facts for facts in self._classes.values() if facts["releases"][0] < 16)
        yield "slots", _json(sorted({slot.name for facts in old for slot in facts.get("slots", ())}))

    def alias_rows(self) -> Iterator[tuple[str, str]]:
        members = (member for facts in self._classes.values() for member in facts.get("members", {}).items())
        yield "aliases", _json(sorted({name for name, overloads in members if overloads[0].role == "alias"}))

    def method_lifetimes(self) -> dict[str, list[list[int]]]:
        """For each name, one per class."""
        lifetimes: dict[str, list[list[int]]] = {}
        for facts in self._classes.values():
            for name, overloads in facts.get("members", {}).items():
                if overloads[0].role == "function":
                    lifetimes.setdefault(name, []).append(facts.get("lifetimes", {}).get(name, facts["releases"]))
        return lifetimes

    def function_rows(self) -> Iterator[tuple[str, str]]:
        for name, overloads in self._functions.items():
            yield from ((name, _json(_compact(overload))) for overload in overloads)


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
