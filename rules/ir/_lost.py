"""The ops, passes and pass options that the API index shows to be gone or renamed on the way to the target."""

from codemods import Project, Row, upstream
from codemods.tables.selection import rows_in
from codemods.upstream import Declaration

NO_SUCCESSOR = "it is gone, and no rule knows its successor"


def lost_ops(project: Project) -> dict[str, Row]:
    """By mnemonic. The row has a new name if the op's class and parts live on under it, in the same dialect."""
    return project.derived_for(_lost, "op")


def lost_passes(project: Project) -> dict[str, Row]:
    """By flag. The row has a new name if the pass's factory and options live on under it."""
    return project.derived_for(_lost, "pass")


def op_rows(project: Project) -> dict[str, list[Row]]:
    """The tables' rows for ops, and the renames that the index shows."""
    return project.derived(_op_rows)


def _op_rows(project: Project) -> dict[str, list[Row]]:
    return {name: [row] for name, row in lost_ops(project).items() if row.new} | rows_in(project, "ops")


def _lost(project: Project, owner: str) -> dict[str, Row]:
    apis = upstream.apis(project)
    stops: dict[str, int] = {}
    for key, lifetime, _ in apis.history.store.rows_from("declarations", owner + " "):
        if lifetime.start <= apis.target.position:
            stops[key] = max(stops.get(key, 0), lifetime.stop)
    rows = {}
    for key, stop in stops.items():
        name = key.partition(" ")[2]
        if not apis.crosses(stop) or (owner == "op" and "." not in name):
            continue
        before, after = apis.history.at(stop - 1), apis.history.at(stop)
        if not any(each.header in after.unread_headers for each in before.declarations(owner, name)):
            new = _new_names(upstream.difference(before, after, owner, name), apis.target)
            section, advice = "ops" if owner == "op" else "options", "" if new else NO_SUCCESSOR
            rows[name] = Row(section, name, after.release or 0, new, advice=advice)
    return rows


def _new_names(difference: upstream.Difference | None, target: upstream.Api) -> list[str]:
    if not difference:
        return []
    return [
        each.new
        for each in upstream.listed_successors(difference)
        if each.evidence in ("mnemonic", "flag")
        and target.declarations(each.old.owner, each.new)
        and any(_is_alike(each.old, new) for new in difference.new_api.declarations(each.old.owner, each.new))
    ][:1]


def _is_alike(old: Declaration, new: Declaration) -> bool:
    """A dialect that changes its name also changes the spelling of its types and attributes."""
    keeps_dialect = old.kind == "pass" or old.name.partition(".")[0] == new.name.partition(".")[0]
    return keeps_dialect and old.parameters == new.parameters


def lost_options(project: Project, flag: str) -> dict[str, Row]:
    """The options that a pass has lost, by flag. One is renamed if its member, type and default stay."""
    return project.derived_for(_lost_options, flag)


def _lost_options(project: Project, flag: str) -> dict[str, Row]:
    history, target, origin = upstream.apis(project)
    declared = target.declarations("pass", flag)
    if not declared:
        return {}
    current = {option.role: option._replace(role="") for option in declared[0].parameters}
    rows = {}
    for before, after in history.steps(origin, target):
        for option in (option for each in before.declarations("pass", flag) for option in each.parameters):
            if option.role not in current:
                new = [name for name, each in current.items() if each == option._replace(role="")]
                advice = "" if new else f"`{flag}` no longer has this option"
                rows[option.role] = Row("options", option.role, after.release or 0, new, advice=advice)
    return rows
