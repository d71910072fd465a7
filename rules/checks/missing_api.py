"""Report each MLIR header, name, member, TableGen class and library that the target lacks.

This is the fallback for the other rules. It works from an index of each real release, so it also finds what no rule
knows how to rewrite.
"""

from codemods import Example, Finding, Project, Results, Rule, cmake, cpp, error, tablegen, upstream, warning
from codemods.cpp import Match
from codemods.tables.names import name_rows
from codemods.tables.reachable import Reachable
from codemods.tables.selection import GENERATED_IN_EVERY_DIALECT, older_than_origin, rows_in, skipped_row

rule = Rule(
    "missing-api",
    __doc__,
    available=14,
    due=14,
    fallback=True,
    only_in=cpp.sees_llvm,
    example=Example('#include "mlir/Dialect/Polynomial/IR/PolynomialOps.h"', finding="is gone from 21 on"),
)


SECTIONS = {
    "header": "headers",
    "name": "names",
    "member": "members",
    "TableGen class or record": "tablegen",
    "library": "libraries",
}


def _gone(project: Project, offset: int, kind: str, name: str, lifetime: range) -> Finding:
    apis = upstream.apis(project)
    row = skipped_row(project, SECTIONS[kind], name)
    unknown = f"this {kind} is gone from {apis.when(lifetime.stop)} on, and no rule knows its successor"
    cause, detail = (row.report(offset).cause, "") if row else (unknown, name)
    if apis.crosses(lifetime.stop):
        return error(offset, cause, detail)
    return older_than_origin(project, offset, cause, detail)


@rule.on(cpp.Includes(r'[^">\r\n]*(?:mlir|llvm)[^">\r\n]+'))
def report_header(include: cpp.Include) -> Results:
    project, header = include.source.project, include.plain_header
    lifetime = upstream.history_of(project).header_lifetime(header)
    is_gone = upstream.target_api(project).has_lost(lifetime)
    if is_gone and header not in rows_in(project, "headers") and not include.is_projects_own:
        yield _gone(project, include.start, "header", header, lifetime)


def _removed_names(project: Project) -> set[str]:
    return upstream.target_api(project).lost_names() - GENERATED_IN_EVERY_DIALECT


@rule.on(cpp.Words(among=_removed_names))
def report_name(match: Match) -> Results:
    history, target, _ = upstream.apis(match.project)
    meanings = cpp.upstream_meanings(match)
    stop = max((each.lifetime.stop for each in meanings if each.kind != "forward"), default=upstream.FOREVER)
    if stop > target.position or cpp.is_being_declared(match) or any(each.namespace == "llvm" for each in meanings):
        return
    is_bare_call = not match.qualifier and match.name.has_parentheses and match.word[0].islower()
    if is_bare_call and not all(target.has_lost(each.lifetime) for each in history.homes_of(match.word)):
        return  # It may be found through its arguments.
    if any(row.advice for each in meanings for row in rows_in(match.project, "headers").get(each.header, ())):
        return  # Its whole header is reported.
    has_row = any(
        cpp.may_mean(match, tuple(row.old.split("::"))) and row.arguments is None
        for row in match.project.derived(name_rows).get(match.word, ())
    )
    if not has_row and (match.qualifier or not cpp.may_come_from_elsewhere(match)) and not _sees_only_llvm(match):
        yield _gone(match.project, match.start, "name", f"{meanings[0].namespace}::{match.word}", range(stop))


def _sees_only_llvm(match: Match) -> bool:
    """Whether the file uses LLVM but not MLIR, as a plugin for `opt` in the same repository does."""
    source = match.code.source
    reachable = source.derived(Reachable)
    return reachable.is_known and not source.holds("mlir") and not any("mlir" in name for name in reachable.headers)


def _removed_members(project: Project) -> set[str]:
    """The removed methods that no row covers. Constructors are left out: `-> FailureOr<T>` is a return type."""
    methods = upstream.target_api(project).lost_methods.keys() - set(rows_in(project, "members"))
    return {method for method in methods if not method[0].isupper() and method != "decltype"}


def _removed_everywhere(project: Project) -> set[str]:
    return {method for method in _removed_members(project) if not upstream.target_api(project).lost_methods[method]}


def _still_in_use(project: Project) -> set[str]:
    """The removed methods whose name lives on elsewhere. A bare call may find a free function, as `cast` does."""
    return _removed_members(project) - _removed_everywhere(project)


@rule.on(cpp.Calls(among=_still_in_use, after="::", unreadable=None))
@rule.on(cpp.Calls(among=_removed_everywhere, unreadable=None))
def report_static_or_inherited(match: Match) -> Results:
    if not match.call.receiver and match.holder:
        yield from report_member(match)


@rule.on(cpp.Members(among=_removed_members, followed_by=r"[(<]", after="."))
def report_member(match: Match) -> Results:
    holder, target = match.holder if match.captures else None, upstream.target_api(match.project)
    is_anywhere = target.lost_methods[match.word]
    declarer = next(iter(holder.declarers(match.word)), None) if holder and len(holder.instances) == 1 else None
    if holder and declarer and declarer.is_upstream and target.is_in(declarer.lifetime):
        # An op gets many members from traits that are not listed.
        may_be_inherited = is_anywhere and (holder.is_llvm("OpState") or not holder.is_fully_known)
        if (
            declarer.written_members(match.word)
            and not holder.has_upstream(match.word, target)
            and not may_be_inherited
        ):
            yield _gone(
                match.project,
                match.start,
                "member",
                f"{declarer.name}::{match.word}",
                declarer.lifetime_of(match.word),
            )
    elif not (holder or is_anywhere or match.word.islower()):
        yield warning(match.start, "if this is a member of one of MLIR's classes, the target lacks it", match.word)


@rule.on(tablegen.Names(among=_removed_names))
def report_record(name: tablegen.Name) -> Results:
    project = name.source.project
    stop = max(
        (each.lifetime.stop for each in upstream.history_of(project).homes_of(name.text) if each.namespace == "td"),
        default=upstream.FOREVER,
    )
    if (
        stop <= upstream.target_api(project).position
        and not name.is_field
        and name.text not in rows_in(project, "tablegen")
        and not name.is_projects_own
    ):
        yield _gone(project, name.start, "TableGen class or record", name.text, range(stop))


@rule.on(cmake.Commands("MLIR"))
def report_library(command: cmake.Command) -> Results:
    project = command.source.project
    for name, start in command.arguments:
        lifetime = upstream.history_of(project).library_lifetime(name) if name.startswith("MLIR") else range(0)
        if upstream.target_api(project).has_lost(lifetime) and name not in {
            *rows_in(project, "libraries"),
            *project.derived(cmake.own_targets),
        }:
            yield _gone(project, start, "library", name, lifetime)
