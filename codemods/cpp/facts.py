"""The common facts about a C++ file. Each is computed on first use, and cached until the file is edited."""

from codemods.cpp.text.code import Code
from codemods.engine.language import Language
from codemods.engine.project import OLDEST_TARGET, Project, Source
from codemods.preprocessor.conditions import Conditions
from codemods.upstream import earliest_release


def code_of(source: Source) -> Code:
    """The file's C++, with comments, strings and directives masked."""
    return source.derived(Code)


def conditions_of(source: Source) -> Conditions:
    """The file's `#if` branches, and which of them the target takes."""
    return source.derived(Conditions)


def is_written_for_later(source: Source, offset: int, release: int) -> bool:
    """Whether an `#if` on LLVM's version keeps this place from every release before that one."""
    if not any(branch.is_about_version for branch in conditions_of(source).at(offset)):
        return False
    earlier = range(source.project.origin or OLDEST_TARGET - 1, earliest_release(release))
    return not any(conditions_of(source.derived_for(_as_built_on, each)).is_live(offset) for each in earlier)


def _as_built_on(source: Source, release: int) -> Source:
    return Source(source.project.derived_for(_project_on, release), source.path, source.text)


def _project_on(project: Project, release: int) -> Project:
    return Project(project.named, lambda: project.files, target=release)


def project_mentions(project: Project, text: str) -> bool:
    """Whether any C++ file holds this text, comments included."""
    return project.derived_for(_mentions, text)


def _mentions(project: Project, text: str) -> bool:
    return any(source.holds(text) for source in project.sources(Language.CPP))
