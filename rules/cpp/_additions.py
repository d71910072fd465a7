"""Adds statements that use more of MLIR, with their includes."""

from collections.abc import Iterable, Sequence

from codemods import Edit, Language, Project, Source, cpp, upstream
from codemods.cpp import Match
from codemods.tables.reachable import add_header, reachable_at


def mentions(source: Source, name: str, followed_by: str = "") -> list[Match]:
    """Each place where the file's code names this function or class of MLIR's."""
    path = tuple(name.split("::"))
    words = cpp.Words(path[-1], followed_by=followed_by).matches(source)
    return [each for each in words if isinstance(each, Match) and cpp.may_mean(each, path)]


def is_named_in_project(project: Project, name: str) -> bool:
    """Like `mentions`, in any file."""
    return project.derived_for(_is_named_in_project, name)


def _is_named_in_project(project: Project, name: str) -> bool:
    word = name.rpartition("::")[2]
    return any(mentions(source, name) for source in project.sources_holding(word, Language.CPP))


def includes_for(site: Match, names: Iterable[str]) -> list[Edit]:
    """Includes the header of each of these qualified names, unless the site has it."""
    target, reachable = upstream.target_api(site.project), reachable_at(site).headers
    headers = set()
    for namespace, _, word in (name.rpartition("::") for name in names):
        declared = target.homes_of(word)
        homes = [each.header for each in declared if each.namespace == namespace and each.kind in ("class", "other")]
        if homes and reachable.isdisjoint(homes):
            headers.add(min(homes, key=len))
    return [edit for header in sorted(headers) for edit in add_header(site.code.source, header, site.start)]


def add_statements(code: cpp.Code, start: int, before: Sequence[str] = (), after: Sequence[str] = ()) -> list[Edit]:
    """Adds statements on both sides of the one at `start`, and braces if that one is a body without them."""
    source, end = code.source, cpp.statement_end(code, start)
    gap = cpp.line_break(code, start, source.indentation(start)) if source.starts_line(start) else " "
    _, *braces = cpp.insert_before_statement(code, start, "")
    rest_of_line = source.text[end : source.line_end(end)].rstrip("\r\n")
    if gap != " " and rest_of_line.lstrip().startswith("//") and not rest_of_line.endswith("\\"):
        end += len(rest_of_line)
    opening, closing = (braces[:1], braces[1].text) if braces else ([], "")
    edits = (
        *opening,
        cpp.insert(start, "".join(statement + gap for statement in before)),
        cpp.insert(end, "".join(gap + statement for statement in after) + closing),
    )
    return [edit for edit in edits if edit.text]


def statement_of(call: Match) -> int | None:
    """Where the statement starts that is nothing but the captured `@call`. None if the call is a part of more."""
    node = call["call"]
    is_whole = cpp.usage_of(node).is_statement and call.code.followed_by(node.end, ";")
    return node.start if is_whole and call.scope.holds_statements else None
