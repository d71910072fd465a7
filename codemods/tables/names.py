"""Applies the rows of `[names]` and `[namespaces]` to C++."""

import re

from codemods import Edit, Finding, Fix, Language, Project, Row, cpp, upstream
from codemods.cpp import Match
from codemods.tables.calls import apply_to_call
from codemods.tables.derived import derived_rows, is_proven, overrides
from codemods.tables.reachable import Reachable, add_header, was_in_reach
from codemods.tables.selection import is_built_in, moves_of, obstacle, rows_in, surely_precedes


def name_rows(project: Project) -> dict[str, list[Row]]:
    """The rows of `[names]`, one for each name that a row of `[namespaces]` covers, and then the derived ones."""
    rows = {word: list(listed) for word, listed in rows_in(project, "names").items()}
    for move in (row for listed in rows_in(project, "namespaces").values() for row in listed):
        for moved in moves_of(upstream.history_of(project), move):
            if all(row.old != moved.old for row in rows.get(moved.word, ())):
                rows.setdefault(moved.word, []).append(moved)
    # `mlir::f` may also spell `llvm::f`, so MLIR's own name is tried first.
    for derived in sorted(derived_rows(project, "names"), key=lambda row: row.old.startswith("llvm")):
        if not any(overrides(row, derived) for row in rows.get(derived.word, ())):
            rows.setdefault(derived.word, []).append(derived)
    return rows


def renamed(project: Project, name: str) -> str:
    """The qualified name after all the plain renames of the run."""
    successor = project.derived_for(_successor, name)
    return renamed(project, successor) if successor else name


def _successor(project: Project, name: str) -> str | None:
    rows = project.derived(name_rows).get(name.rpartition("::")[2], ())
    plain = (row for row in rows if row.new and row.release and row.arguments is None and is_proven(row))
    return next((row.new[0] for row in plain if row.old == name), None)


def apply_to_name(match: Match, row: Row) -> Fix | Finding | None:
    """The fix or finding for a use of the row's word. None if the word means something else here."""
    code, path = match.code, tuple(row.old.split("::"))
    if code.word_before(match.start) in ("class", "struct") and code.followed_by(match.end, ";"):
        return _forward_declaration(match, row) if match.scope.path == path[:-1] and row.arguments is None else None
    if row.arguments is not None and code.followed_by(match.end, "&", "*", ">", ","):
        return None  # The row is about constructor calls, and this only names the class.
    if row.crossing and row.release and cpp.is_written_for_later(code.source, match.start, row.release):
        return None
    is_imported = _is_imported(match, row)
    if not is_imported and not (cpp.may_mean(match, path) and _was_in_reach(match, row)):
        return None
    if is_built_in(match.project, row) and not cpp.sees_llvm(code.source):
        return None
    result = _apply_to_meant_name(match, row, is_imported)
    if result and is_built_in(match.project, row) and not is_imported and _may_be_another_librarys(match, row):
        return row.report(match.start, "if this is MLIR's and not another library's,")
    return result


def _is_imported(match: Match, row: Row) -> bool:
    """Whether the name comes through a `using` line of the project's, which an earlier run may have migrated."""
    names = [row.old]
    while row.new and (successor := _successor(match.project, names[-1])):
        names.append(successor)
    old, *successors = (tuple(name.split("::")) for name in names)
    if not cpp.is_imported(match, old, *successors) or cpp.is_projects_own(match) or not _was_in_reach(match, row):
        return False
    # Once the line names a successor, the old name resolves nowhere. So nothing else may be able to own it.
    return cpp.is_imported(match, old) or not _may_have_gained_the_name(match, row)


def _may_have_gained_the_name(match: Match, row: Row) -> bool:
    """Whether another library may own the name. In code known to be old, that would have been ambiguous."""
    return not surely_precedes(match.project, row) and cpp.has_foreign_namespace_open(match)


def _may_be_another_librarys(match: Match, row: Row) -> bool:
    if match.qualifier or match.code.source.language is not Language.CPP:
        return False
    is_found_in_mlir = tuple(row.old.split("::")[:-1]) in cpp.open_namespaces(match)
    if is_found_in_mlir:
        return _may_have_gained_the_name(match, row)
    return bool(cpp.foreign_includes(match.code.source))


def _apply_to_meant_name(match: Match, row: Row, is_imported: bool) -> Fix | Finding | None:
    code = match.code
    namesakes = [each for each in cpp.upstream_meanings(match) if f"{each.namespace}::{match.word}" != row.old]
    if _is_found_elsewhere(match, row, namesakes):
        return _report_namesake(match, row, namesakes)
    if not row.call and row.arguments is None:
        if finding := obstacle(row, match.project, match.start):
            return finding
        respelled = _respelled(match, row, is_imported)
        if code.spelling(respelled.start, respelled.end) == respelled.text:
            return None
        includes = _include_for(match, row) if row.evidence else []
        return Fix(respelled, *_kept_an_expression(match, row), *_inherited_constructor(match, row), *includes)
    variable = code.after(match.end)
    opening = code.after(variable + len(code.word_at(variable)))
    if code.text[opening] not in "({" or (opening > variable and not row.call.startswith("(") and not row.advice):
        has_plain_row = any(each.arguments is None for each in match.project.derived(name_rows)[match.word])
        keeps_name = bool(row.advice) or row.call.startswith("(")
        is_using = code.word_before(match.name_start) == "using" and not keeps_name and not has_plain_row
        return row.report(match.start, "this is not a plain call, so") if is_using or row.arguments is None else None
    call = cpp.Call(match.name_start, None, False, match.qualifier, match.word, [], code.items(opening))
    return apply_to_call(match, row, call, code.closing(opening) + 1, lambda: _respelled(match, row, is_imported))


def _include_for(match: Match, row: Row) -> list[Edit]:
    """Includes the header of a name that has left MLIR. `missing-includes` follows only MLIR's own."""
    source = match.code.source
    if not row.old.startswith("mlir::") or not row.new[0].startswith("llvm::") or source.language is not Language.CPP:
        return []
    headers = [each.header for each in upstream.target_api(match.project).look_up(row.new[0]) if each.header]
    reachable = source.derived(Reachable)
    is_missing = headers and reachable.is_known and reachable.headers.isdisjoint(headers)
    return add_header(source, headers[0], match.start) if is_missing else []


def _inherited_constructor(match: Match, row: Row) -> list[Edit]:
    """Renames the second `A` of `using A<T>::A;`."""
    code, name = match.code, row.new[0].partition("<")[0].rpartition("::")[2]
    end = code.closing(code.after(match.end)) + 1 if code.followed_by(match.end, "<") else match.end
    found = re.compile(rf"\s*::\s*({match.word})\s*;").match(code.text, end) if end else None
    return [Edit(*found.span(1), name)] if found and name != match.word else []


def _kept_an_expression(match: Match, row: Row) -> list[Edit]:
    """Adds parentheses where `makeX` becomes the class `X`, since `X(y);` and `T t(X(y));` are declarations."""
    found = re.compile(r"\(\w+\)(?=\s*\)?\s*;)").match(match.code.text, match.end)
    if (
        found
        and row.word.startswith("make")
        and cpp.Usage(match.code, cpp.Span(match.name_start, found.end())).is_statement
    ):
        return [cpp.insert(match.name_start, "("), cpp.insert(found.end(), ")")]
    if not row.word.startswith("make") or not found or not match.code.preceded_by(match.name_start, "("):
        return []
    name_end = match.code.before(match.code.before(match.name_start))
    name = match.code.word_ending_at(name_end)
    is_declaration = name and match.resolver.declarations.at(name_end + 1 - len(name), name)
    return [cpp.insert(match.name_start, "("), cpp.insert(found.end(), ")")] if is_declaration else []


def _was_in_reach(match: Match, row: Row) -> bool:
    names = {row.old, *row.new}
    declared = [
        each
        for word in {name.rpartition("::")[2] for name in names}
        for each in upstream.history_of(match.project).homes_of(word)
        if f"{each.namespace}::{word}" in names
    ]
    return was_in_reach(match, declared)


def _is_found_elsewhere(match: Match, row: Row, namesakes: list[upstream.Home]) -> bool:
    """Whether the target has this very spelling, as it may through `using namespace` or an argument's namespace."""
    target = upstream.target_api(match.project)
    live = {each.namespace for each in namesakes if target.is_in(each.lifetime)}
    if row.release and surely_precedes(match.project, row):  # Old code cannot mean a namesake that came later.
        live &= {each.namespace for each in namesakes if each.lifetime.start <= row.release}
    if live:
        return True
    new_namespace, _, new_word = (row.new[0] if row.new else "").rpartition("::")
    is_function = match.word[0].islower() and match.code.followed_by(match.end, "(")
    if new_word != match.word or match.qualifier or not is_function:
        return False
    types = (match.resolver.type_at(argument) for argument in match.code.items(match.code.after(match.end)))
    return any(type and type.name.startswith(new_namespace + "::") for type in types)


def _report_namesake(match: Match, row: Row, namesakes: list[upstream.Home]) -> Finding | None:
    """With no `--from`, the spelling may be the old name, or a later one that it now happens to find."""
    are_later = bool(namesakes) and all(each.lifetime.start > row.release > 0 for each in namesakes)
    if are_later and not surely_precedes(match.project, row):
        return row.report(
            match.start, f"this now means `{namesakes[0].namespace}::{match.word}`; if it is old code, pass --from, or"
        )
    return None


def _respelled(match: Match, row: Row, is_imported: bool) -> Edit:
    """The edit to the new name. It is written in full if a shorter spelling would find a name of the project's."""
    edit = _respelled_in_kind(match, row, is_imported)
    is_looked_up_here = edit.start == match.name_start and edit.text != match.qualifier + match.word
    if is_built_in(match.project, row) and is_looked_up_here and cpp.is_shadowed(match, edit.text):
        return match.replace(match.name_start, match.end, row.new[0])
    return edit


def _respelled_in_kind(match: Match, row: Row, is_imported: bool) -> Edit:
    """Keeps as much of the user's qualification as is still valid."""
    old, new = row.old.split("::"), row.new[0].split("::")
    if is_imported and new[-1].isidentifier():
        return match.rename(new[-1])
    omitted = old[: -len(cpp.written_path(match))]
    was_found_by_argument = row.word.startswith("make") and not match.qualifier
    if was_found_by_argument and not cpp.is_visible(match.scope, match.start, new[-1], *_homes(match, new)):
        return match.rename(row.new[0])
    if old[:-1] == new[:-1]:
        return match.rename(new[-1])
    if match.qualifier.startswith("::") or (match.code.source.language is not Language.CPP and not match.qualifier):
        spelling = "::" + row.new[0]
    elif omitted[:1] == new[:1] and (len(omitted) == 1 or (new[0],) in cpp.open_namespaces(match)):
        spelling = "::".join(new[1:])
    else:
        spelling = cpp.spell(match, row.new[0]) if omitted else row.new[0]
    return match.replace(match.name_start, match.end, spelling)


def _homes(match: Match, path: list[str]) -> list[str]:
    """The namespaces that offer the name. MLIR re-exports some of LLVM's names with `using`."""
    return [path[0], *(each.namespace for each in upstream.history_of(match.project).homes_of(path[-1]))]


def _forward_declaration(match: Match, row: Row) -> Fix | Finding | None:
    if finding := obstacle(row, match.project, match.start):
        return finding
    code, here = match.code, match.scope.path
    *namespace, name = (row.new or [row.call])[0].split("::")
    start, end = cpp.statement_start(code, match.start), code.after(match.end) + 1
    if tuple(namespace[: len(here)]) != here or not name.isidentifier():
        if row.evidence:
            return _included_instead(match, row)
        return row.report(match.start, "this declares it in its old namespace:")._replace(severity="error")
    inner = "::".join(namespace[len(here) :])
    wrapping = (cpp.insert(start, f"namespace {inner} {{ "), cpp.insert(end, " }")) if inner else ()
    return Fix(match.rename(name), *wrapping)


def _included_instead(match: Match, row: Row) -> Fix | None:
    """Puts an include in place of a forward declaration that cannot follow its class out of the namespace."""
    source, new = match.code.source, renamed(match.project, row.new[0])
    headers = [each.header for each in upstream.target_api(match.project).look_up(new)]
    original = match.project.files.get(source.path, source)
    if not headers or original.holds(new) or headers[0] in source.derived(Reachable).headers:
        return None  # The file already gets the new class, so the declaration is only unused.
    declaration = match.name.statement
    return Fix(cpp.remove_statement(match.code, declaration), *add_header(source, headers[0], declaration.start))
