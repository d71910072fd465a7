"""Chooses, among the classes of one name, those that the name may mean where it is written."""

from __future__ import annotations

from collections.abc import Sequence

from codemods.cpp.semantics.classes import Class
from codemods.cpp.semantics.index import Index
from codemods.cpp.semantics.namespaces import Namespaces, Path
from codemods.cpp.text.scopes import Scope
from codemods.engine.project import Project, Source
from codemods.upstream import apis


def classes_meant(project: Project, written: Path, path: Path, scope: Scope | None, offset: int) -> list[Class]:
    """The classes that `written` may mean inside the namespace or class `path`, at an offset in a scope."""
    source = scope.code.source if scope else None
    namesakes = project.derived(Index).namesakes(written[-1], source)
    named = namesakes.classes
    if named and len(written) == 1 and _is_taken_from_another_library(source, written[0], named):
        return []
    if len(named) < 2 and (not named or named[0].path[-len(written) :] == written):
        return named
    nearest = namesakes.nearest(written, path)
    if nearest and not nearest[0].is_upstream:
        own = [each for each in nearest if each.scope and each.scope.code.source is source]
        # Only under `#if`s does a file define one name twice, but it may specialise a template.
        return (own if own[0].is_conditional else own[:1]) if own else nearest
    namespaces = source.derived(Namespaces) if source else None
    fitting = namesakes.ending_in(written)
    if not fitting and len(written) > 1:
        meanings = [written, *(namespaces.other_spellings(written) if namespaces else ())]
        return [each for each in named if any(_may_be_spelled(each, meaning) for meaning in meanings)]
    if len(fitting) < 2:
        return fitting
    if namespaces and scope:
        visible = namespaces.visible(scope, offset)
        imports = visible.imports(written[-1])
        imported = (
            [each for each in fitting if any(each.path[-len(name) :] == name for name in imports)] if imports else []
        )
        if found := imported or namesakes.inside(visible.namespaces, written):
            # If both were visible, the name would be ambiguous. So MLIR's is from another release or header.
            return [each for each in found if not each.is_upstream] or imported or _current(project, nearest, found)
    if nearest:
        return nearest
    return namesakes.inside((("mlir",), ("llvm",)), written) or fitting


def _current(project: Project, nearest: list[Class], visible: list[Class]) -> list[Class]:
    """The nearest of MLIR's classes hides the others, but only in the releases that have it."""
    _, target, origin = apis(project)
    if nearest and not target.has_lost(nearest[0].lifetime):
        return nearest
    return [each for each in visible if not (origin and origin.has_lost(each.lifetime))] or nearest or visible


def _is_taken_from_another_library(source: Source | None, name: str, named: Sequence[Class]) -> bool:
    target = source.derived(Namespaces).imported_from_unread.get(name) if source else None
    return target is not None and all(each.is_upstream and not _may_be_spelled(each, target) for each in named)


def _may_be_spelled(definition: Class, written: Path) -> bool:
    path = definition.path
    if definition.record and len(path) == 1:
        return True  # It is in whatever namespace includes its generated header.
    # MLIR's `using` lines make `mlir::ArrayRef` LLVM's class, and in some releases the reverse holds.
    return path[-len(written) :] == written or (len(path) == 2 and {path[0], written[0]} == {"mlir", "llvm"})
