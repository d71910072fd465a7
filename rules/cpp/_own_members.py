"""Tells the project's own members from MLIR's members of the same name."""

from codemods import Language, Project, cpp, tablegen

from ._accessors import slot_names_in


def is_own_member(holder: cpp.Type | None, name: str) -> bool:
    """Whether `holder` gets this member from one of the project's classes."""
    return holder is not None and any(each and not each.is_upstream for each in holder.declarers(name))


def is_upstream_member(holder: cpp.Type, name: str) -> bool:
    """Whether each class that `holder` may be gets this member from MLIR."""
    return all(each and each.is_upstream for each in holder.declarers(name))


def has_own_member(project: Project, name: str) -> bool:
    """Whether any class of the project has a method of this name, or a getter that TableGen generates."""
    return name in project.derived(_generated_getters) or cpp.is_project_method(project, name)


def _generated_getters(project: Project) -> set[str]:
    parts = {part for source in project.sources(Language.TABLEGEN) for part in source.derived(slot_names_in)}
    return {"get" + tablegen.camel_case(part) for part in parts}
