"""Renames a namespace whose names have moved, in a `using namespace` or an alias."""

from collections.abc import Iterator

from codemods import Finding, Fix, Project, Row, Source, cpp, upstream
from codemods.cpp.semantics.namespaces import opened_namespaces
from codemods.tables.derived import derived_rows
from codemods.tables.names import apply_to_name
from codemods.tables.reachable import Reachable


def moved_namespace_words(project: Project) -> set[str]:
    """The last part of each namespace that has a successor."""
    return {row.word for row in derived_rows(project, "namespaces")}


def move_namespace(match: cpp.Match) -> Iterator[Fix | Finding]:
    """Only where the old namespace is no longer declared. Each name in it is renamed on its own."""
    code = match.code
    if code.word_before(match.name_start) != "namespace" and not code.preceded_by(match.name_start, "="):
        return
    for row in derived_rows(match.project, "namespaces"):
        if row.word == match.word and not _may_be_declared(code.source, row) and (result := apply_to_name(match, row)):
            yield result


def _may_be_declared(source: Source, row: Row) -> bool:
    together = cpp.include_graph(source.project).with_included(source)
    if any(_opens(file, row) for file in together):
        return True
    headers = {each.header for each in upstream.target_api(source.project).declared_in(row.old)}
    reachable = source.derived(Reachable)
    return bool(headers) and (not reachable.is_known or not reachable.headers.isdisjoint(headers))


def _opens(source: Source, row: Row) -> bool:
    if row.word not in source.derived(opened_namespaces):
        return False
    scopes = source.derived(cpp.Resolver).outline.by_start.values()
    return any(scope.is_namespace and "::".join(scope.path) == row.old for scope in scopes)
