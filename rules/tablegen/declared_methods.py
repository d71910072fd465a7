"""List an interface's method in `DeclareOpInterfaceMethods`, where it has gained a default implementation.

TableGen declares only the methods that have no default, and those that are listed. The op's own definition of any
other would have no declaration.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from codemods import Edit, Example, Fix, Project, Results, Rule, Source, cpp, error, tablegen, upstream
from codemods.tablegen.library import record_around, sources_building_on, tokens

from .call_interfaces.call_methods import definitions_in_cpp

rule = Rule(
    "declared-methods",
    __doc__,
    available=14,
    due=14,
    example=Example(
        'def D_PadOp : Op<D, "pad", [DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface>]>;',
        'def D_PadOp : Op<D, "pad", [DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface, '
        '["reifyResultShapes"]>]>;',
        path="Ops.td",
        others={"Ops.cpp": "LogicalResult PadOp::reifyResultShapes(OpBuilder &b, Dims &dims) { return failure(); }"},
    ),
)

DECLARE = "DeclareOpInterfaceMethods"


def _relaxed_methods(project: Project, interface: str) -> list[str]:
    """The methods that have a default in the target, and had none in an API on the way there."""
    history, target, origin = upstream.apis(project)
    owners = {f"{each.namespace}::{interface}" for each in target.homes_of(interface) if each.kind == "class"}
    methods = [each for owner in owners for each in target.declared_in(owner) if each.kind == "interface method"]
    counts = Counter(each.name for each in methods)  # Listing a name declares all its overloads.
    optional = [each for each in methods if counts[each.name] == 1 and _has_default(target, each)]
    olds = [old for old, _ in history.steps(origin, target)]
    return sorted(
        each.name
        for each in optional
        if any("pure" in was.specifiers for old in olds for was in old.declarations(each.owner, each.name))
    )


def _has_default(api: upstream.Api, method: upstream.Declaration) -> bool:
    """An API that was read without its TableGen shows a new default only in the generated trait."""
    namespace, _, interface = method.owner.rpartition("::")
    in_trait = api.declarations(f"{namespace}::detail::{interface}Trait", method.name)
    return "pure" not in method.specifiers or any(each.parameters == method.parameters for each in in_trait)


def _interfaces_in(source: Source) -> set[str]:
    words = source.words_ending_in("Interface") if source.holds(DECLARE) else ()
    return {word for word in words if source.project.derived_for(_relaxed_methods, word)}


@rule.on(tablegen.Names(among_file=_interfaces_in))
def list_methods(name: tablegen.Name) -> Results:
    source = name.source
    texts, starts = source.derived(tokens)
    index = bisect_left(starts, name.start)
    if texts[index - 2 : index] != [DECLARE, "<"] or name.is_projects_own:
        return
    ops, unlisted = list(_ops_with(name)), []
    for method in source.project.derived_for(_relaxed_methods, name.text):
        needs = [_needs_declaration(op, method) for op in ops]
        if needs and all(needs):
            unlisted.append(f'"{method}"')
        elif any(needs):
            yield error(name.start, "this method now has a default: list it for the ops that define it", method)
    if not unlisted:
        return
    added, end = ", ".join(unlisted), name.start + len(name.text)
    if texts[index + 1] == ">":
        yield Fix(Edit(end, end, f", [{added}]"))
    elif texts[index + 2] == "[":
        inside = starts[index + 2] + 1
        yield Fix(Edit(inside, inside, added if texts[index + 3] == "]" else f"{added}, "))
    else:
        yield error(name.start, "these methods now have a default: add them to the list", added)


def _ops_with(name: tablegen.Name) -> Iterator[tablegen.Record]:
    """The op that the name stands in, or those that derive from the class that it stands in."""
    source = name.source
    around = record_around(source, name.start)
    if around is None or "Op" not in around.ancestors:
        return
    if around.name:
        yield around
        return
    base = around.definition.name.text
    for file in sources_building_on(source.project, base, base):
        records = tablegen.records_in(source if file.path == source.path else file)
        yield from (each for each in records if base in each.ancestors)


def _needs_declaration(op: tablegen.Record, method: str) -> bool:
    """Whether the op defines the method outside its class, and nothing declares it."""
    lists = (trait["alwaysOverriddenMethods"] for trait in tablegen.traits(op))
    if any(isinstance(each, list) and method in each for each in lists) or cpp.generated_class(op).written_members(
        method
    ):
        return False
    return f"::{method}(" in op.text("extraClassDefinition") or any(definitions_in_cpp(op, method))
