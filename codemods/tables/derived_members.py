"""Applies the derived renames of members to C++. Each is for one class, known by its qualified name."""

import re
from collections.abc import Iterator

from codemods import Finding, Fix, Project, Row, Source, cpp, upstream
from codemods.cpp import Match
from codemods.tables.calls import apply_to_call
from codemods.tables.derived import as_far_as_proven, derived_rows, overrides
from codemods.tables.names import renamed
from codemods.tables.selection import rows_in

# Callers were not affected when `Value` became `TypedValue<T>`, and a rule follows `Optional` to `std::optional`.
_SAME_TO_CALLERS = re.compile(r"^(?:Typed)?Value\b.*|\w+::|[Oo]ptional")


def derived_member_rows(project: Project) -> dict[str, list[Row]]:
    """Those that no table overrides, by the member's name."""
    listed = rows_in(project, "members")
    rows: dict[str, list[Row]] = {}
    for derived in derived_rows(project, "members"):
        of_op = derived._replace(old=derived.old.replace("Adaptor::", "::")) if derived.word in listed else derived
        if not any(overrides(row, of_op) for row in listed.get(derived.word, ())):
            rows.setdefault(derived.word, []).append(derived)
    return rows


class DerivedMembers:
    """A matcher that gives the fixes and findings of the derived rows for members."""

    languages = cpp.Members().languages

    def matches(self, source: Source) -> Iterator[Fix | Finding]:
        if not (words := _words_in(source)):
            return
        for after in (".", "::"):
            for match in cpp.Members(*words, after=after).matches(source):
                # A use that cannot be read is most often another class's member.
                if isinstance(match, Match) and match.captures and (result := _rename(match)):
                    yield result


def _words_in(source: Source) -> set[str]:
    """The old names that the file holds. For a name that many classes have, it must hint at the class too."""
    project, words = source.project, source.words
    rare = upstream.target_api(project).lost_methods
    return {
        word
        for word in words & project.derived(derived_member_rows).keys()
        if (word in rare and not word.islower()) or not words.isdisjoint(project.derived_for(_hints_at_class, word))
    }


def _hints_at_class(project: Project, member: str) -> set[str]:
    """For each class that had the member, its dialect, or the class itself if that is in no dialect."""
    owners = map(_owner, project.derived(derived_member_rows)[member])
    return {name.split("::")[1] for owner in owners for name in (owner, _current_name(project, owner))}


def _owner(row: Row) -> str:
    return row.old.rpartition("::")[0]


def _rename(match: Match) -> Fix | Finding | None:
    """Only a use is renamed, and only if its receiver's class is known."""
    row = derived_row_for(match.project, match.holder, match.word) if match.holder else _row_by_qualifier(match)
    if not row or not cpp.sees_llvm(match.code.source):
        return None
    if _changed_type_before(match.project, row):
        row = row._replace(evidence="likeness")
    result = apply_to_call(match, row, match.call, match["call"].end, lambda: match.rename(row.new[0]))
    return result and as_far_as_proven(row, result, match.start)


def _changed_type_before(project: Project, row: Row) -> bool:
    """Whether the member got another type on the way to its rename. Under its new name, nothing would show that."""
    history, _, origin = upstream.apis(project)
    if not origin:
        return False
    first, last = (
        {_SAME_TO_CALLERS.sub("", each.type) for each in api.look_up(row.old)}
        for api in (origin, history.at(row.release - 1))
    )
    return bool(first) and first != last


def _row_by_qualifier(match: Match) -> Row | None:
    """For a static member of a class of LLVM's that the resolver does not know."""
    rows = match.project.derived(derived_member_rows)[match.word] if match.qualifier else []
    return next((row for row in rows if cpp.may_mean(match, tuple(row.old.split("::")))), None)


def derived_row_for(project: Project, holder: cpp.Type, member: str) -> Row | None:
    """The row that renames this member of this type."""
    rows = project.derived(derived_member_rows).get(member, ())
    if not rows or holder.is_foreign:
        return None
    if not holder.instances:
        return next((row for row in rows if f"::{_owner(row)}".endswith(f"::{holder.name}")), None)
    found = [_row_of_class(project, [up.definition for up in each.lineage], rows) for each in holder.instances]
    return found[0] if all(row and found[0] and row.new == found[0].new for row in found) else None


def _row_of_class(project: Project, lineage: list[cpp.Class], rows: list[Row]) -> Row | None:
    """The row of the nearest class that has one, unless a nearer class still has a member of the name."""
    member, target = rows[0].word, upstream.target_api(project)
    for each in lineage:
        if not each.is_upstream:
            # Many traits of a project's op are not read, and may give it a member of a common name.
            if each.written_members(member) or (each.slots is not None and target.lost_methods.get(member, True)):
                return None
            continue
        name = _current_name(project, "::".join(each.path))
        if row := next((row for row in rows if _current_name(project, _owner(row)) == name), None):
            return row
        if any(not declared.is_deprecated for declared in target.members(name, member)):
            return None
    return None


def _current_name(project: Project, class_name: str) -> str:
    """The receiver may be declared in a file that is read as it was before the run."""
    op = class_name.removesuffix("Adaptor")
    return renamed(project, op) + class_name.removeprefix(op)
