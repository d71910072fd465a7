"""The common facts about a C++ file. Each is computed on first use, and cached until the file is edited."""

from codemods.cpp.text.code import Code
from codemods.engine.language import Language
from codemods.engine.project import Project, Source
from codemods.preprocessor.conditions import Conditions


def code_of(source: Source) -> Code:
    """The file's C++, with comments, strings and directives masked."""
    return source.derived(Code)


def conditions_of(source: Source) -> Conditions:
    """The file's `#if` branches, and which of them the target takes."""
    return source.derived(Conditions)


def project_mentions(project: Project, text: str) -> bool:
    """Whether any C++ file holds this text, comments included."""
    return project.derived_for(_mentions, text)


def _mentions(project: Project, text: str) -> bool:
    return any(source.holds(text) for source in project.sources(Language.CPP))
