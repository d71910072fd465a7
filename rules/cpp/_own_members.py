"""Whether a call on an unknown receiver may well be to a member of the project's own."""

from codemods import Language, Project, cpp, tablegen

from ._accessors import slot_names_in


def has_own_member(project: Project, name: str) -> bool:
    """A method that is written, or a getter that TableGen makes for an op, a type or an attribute."""
    return name in project.derived(_generated_getters) or cpp.is_project_method(project, name)


def _generated_getters(project: Project) -> set[str]:
    parts = {part for source in project.sources(Language.TABLEGEN) for part in source.derived(slot_names_in)}
    return {"get" + tablegen.camel_case(part) for part in parts}
