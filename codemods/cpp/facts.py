"""The common facts about a C++ file. Each is computed on first use, and cached until the file is edited."""

from codemods.cpp.semantics.resolver import Resolver
from codemods.cpp.text.code import Code
from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.preprocessor.conditions import Conditions
from codemods.preprocessor.includes import Includes


def code_of(source: Source) -> Code:
    """The file's C++, with comments, strings and directives masked."""
    return source.derived(Code)


def resolver_of(source: Source) -> Resolver:
    """The file's scopes, declarations and expression types."""
    return source.derived(Resolver)


def conditions_of(source: Source) -> Conditions:
    """The file's `#if` branches, and which of them the target takes."""
    return source.derived(Conditions)


def include_graph(project: Project) -> Includes:
    """Which of the project's files include which."""
    return project.derived(Includes)
