"""Whether a name that a fix writes would find something of the project's, and not what the fix means."""

import re

from codemods.cpp.semantics.index import Index
from codemods.cpp.semantics.namespaces import Namespaces, Path, opened_namespaces
from codemods.cpp.semantics.types import Type
from codemods.cpp.semantics.visibility import is_declared_by_project
from codemods.cpp.sites.matchers import Match
from codemods.cpp.text.scopes import Kind, Outline
from codemods.engine.project import Source
from codemods.preprocessor.includes import include_graph


def is_shadowed(match: Match, spelling: str) -> bool:
    """Whether the first part of a name, written at the match, may find a declaration of the project's."""
    first, is_qualifier, _ = spelling.partition("<")[0].partition("::")
    if first in ("", "mlir", "llvm", "std"):
        return False
    if not is_qualifier:
        return is_declared_by_project(match.scope, match.start, first)
    # Before `::`, only a namespace or a class can be found.
    source = match.code.source
    files = (
        file for file in include_graph(source.project).with_included(source) if first in file.derived(opened_namespaces)
    )
    paths = {path for file in files for path in file.derived(_namespace_paths) if path[-1] == first}
    paths |= {each.path for each in source.project.derived(Index).classes(first, source) if not each.is_upstream}
    visible = source.derived(Namespaces).visible(match.scope, match.start).namespaces
    return any(path[:-1] in visible for path in paths - {("mlir", first), ("llvm", first)})


def _namespace_paths(source: Source) -> set[Path]:
    paths = (scope.path for scope in source.derived(Outline).by_start.values() if scope.kind is Kind.NAMESPACE)
    return {path[:length] for path in paths for length in range(1, len(path) + 1)}


def hides_member(holder: Type | None, name: str) -> bool:
    """Whether a class that the project writes has its own member of this name, other than an override."""
    overrides = re.compile(rf"\b{re.escape(name)}\s*\([^;{{]*\)[^;{{]*\b(?:override|final)\b")
    bodies = (each.scope for each in holder.declarers(name) if each and not each.is_upstream) if holder else ()
    return any(body and not overrides.search(body.code.text, body.start, body.end) for body in bodies)
