"""Fit calls, op builders, results and overrides to LLVM's declarations, where their parameters or types have changed.

Each fix is derived from the old and the new declaration. Arguments follow their parameters' names. A new parameter gets
its default, or the value that leaves an op's new part out. An argument is dropped only if it was the default. A value
is converted where nothing is lost, as from a string to an `llvm::Triple` or to the enum case that it spells.
A fix that rests on less, such as an argument's place alone, needs `--unsafe-fixes`.
"""

from codemods import Change, Example, Project, Results, Rule, cpp
from codemods.cpp import ApiCall, Match
from codemods.cpp.sites.api_uses import ChangedValue, Suspects
from codemods.cpp.sites.overrides import override_at
from codemods.tables.selection import rows_in
from codemods.upstream import Declaration

from ..._crossing import crossing
from .calls import CallsToCheck, adapted_call
from .list_options import copied_lists, option_structs
from .overrides import adapted_override
from .values import adapted_use

rule = Rule(
    "changed-arguments",
    __doc__,
    available=14,
    due=14,
    last=True,
    only_in=cpp.sees_llvm,
    example=Example(
        """
        #include "llvm/IR/Module.h"
        void aim(llvm::Module &module, llvm::StringRef triple) { module.setTargetTriple(triple); }
        """,
        """
        #include "llvm/IR/Module.h"
        void aim(llvm::Module &module, llvm::StringRef triple) { module.setTargetTriple(llvm::Triple(triple)); }
        """,
    ),
)

OWNED_LIST_OPTIONS = Change("owned-list-options", 20)


@rule.on(CallsToCheck())
def adapt_call(call: ApiCall) -> Results:
    breakage = call.breakage
    if breakage and not _has_advice(call.match.project, breakage.old.overloads[0].declaration, "names", "members"):
        yield from adapted_call(call, breakage)


@rule.on(cpp.ChangedValues())
def adapt_value(value: ChangedValue) -> Results:
    for use in value.uses():
        yield from adapted_use(value, use)


@rule.on(Suspects(shape="hook"))
def adapt_override(match: Match) -> Results:
    method = override_at(match)
    breakage = method.breakage if method and method.is_marked else None
    if method and breakage and not _has_advice(match.project, breakage.old.overloads[0].declaration, "overrides"):
        yield from adapted_override(method, breakage)


@rule.on(cpp.Words(among_file=option_structs), when=crossing(OWNED_LIST_OPTIONS))
def copy_list_options(match: Match) -> Results:
    yield from copied_lists(match)


def _has_advice(project: Project, old: Declaration, *sections: str) -> bool:
    """Whether a table's row says what to do by hand. Such a row knows more than the declarations show."""
    name = old.owner if old.kind in ("builder", "constructor") else old.qualified_name
    rows = (row for each in sections for row in rows_in(project, each).get(name.rpartition("::")[2], ()))
    return any(row.advice and not row.arguments and f"::{name}".endswith(f"::{row.old}") for row in rows)
