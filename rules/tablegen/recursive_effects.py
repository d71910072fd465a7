"""Split `RecursiveSideEffects` into `RecursiveMemoryEffects` and `RecursivelySpeculatable`.

An op with the old trait was hoisted out of loops if its body had no effects. From 16 that takes both traits. An op
that is also `Pure` is speculatable already, and gets only the first.
"""

from codemods import Change, Example, Fix, Results, Rule, error, tablegen
from codemods.tablegen.library import Library, record_around, subclass_records
from codemods.tables.selection import older_than_origin

rule = Rule(
    "recursive-effects",
    __doc__,
    available=16,
    due=16,
    removed=16,
    example=Example(
        'def ScopeOp : Op<Toy, "scope", [RecursiveSideEffects]>;',
        'def ScopeOp : Op<Toy, "scope", [RecursiveMemoryEffects, RecursivelySpeculatable]>;',
        path="Ops.td",
    ),
)

TRAIT_SPLIT = Change("recursive-effects-split", 16, has="td::RecursiveMemoryEffects")
_OLD = frozenset(["RecursiveSideEffects"])
_BOTH = "RecursiveMemoryEffects, RecursivelySpeculatable"


@rule.on(tablegen.Names(lambda project: _OLD))
def split_trait(name: tablegen.Name) -> Results:
    project = name.source.project
    if name.is_field or name.is_projects_own:
        return
    if not project.crosses(TRAIT_SPLIT):
        yield older_than_origin(project, name.start, f"`{name.text}` changed in 16: write `{_BOTH}`")
        return
    owner = record_around(name.source, name.start)
    heirs = subclass_records(project, owner.definition.name.text) if owner else []
    purities = {_is_pure(each) for each in heirs or filter(None, [owner])}
    if len(purities) > 1:
        cure = "write `RecursiveMemoryEffects`, and add `RecursivelySpeculatable` to each op that is not `Pure`"
        yield error(name.start, f"`{name.text}` changed in 16: {cure}")
    elif True in purities:
        yield Fix(name.rename("RecursiveMemoryEffects"))
    else:
        yield Fix(name.rename(_BOTH if tablegen.is_in_list(name.source, name.start) else f"TraitList<[{_BOTH}]>"))


def _is_pure(record: tablegen.Record) -> bool:
    """Whether the record or one of its classes has `Pure`, or its old name `NoSideEffect`."""
    library = record.source.project.derived(Library)
    classes = filter(None, (library.template(name, record.source) for name in record.ancestors))
    places = [(record.source, record.definition), *((each.environment.source, each.definition) for each in classes)]
    return any(
        tablegen.find_tokens(source, definition.start, definition.end, trait)
        for source, definition in places
        for trait in ("Pure", "NoSideEffect")
    )
