"""Rename the project's TableGen class or constraint where MLIR has gained one of that name.

TableGen has one namespace, so the two clash. MLIR's may mean something else, so the project's stays, with its
dialect's name in front. A record that gives its name to C++ code is reported, and so is a name that files outside the
run use.
"""

from typing import NamedTuple

from codemods import Example, Fix, Language, Project, Results, Rule, Source, cpp, error, tablegen, upstream
from codemods.tablegen.library import Library, Symbols
from codemods.tables.reachable import Reachable

rule = Rule(
    "clashing-records",
    __doc__,
    available=14,
    due=14,
    example=Example(
        """
        include "mlir/IR/AttrTypeBase.td"
        def Demo_Dialect : Dialect { let name = "demo"; }
        class APIntParameter<string what> : AttrOrTypeParameter<"::llvm::APInt", what>;
        """,
        """
        include "mlir/IR/AttrTypeBase.td"
        def Demo_Dialect : Dialect { let name = "demo"; }
        class DemoAPIntParameter<string what> : AttrOrTypeParameter<"::llvm::APInt", what>;
        """,
        path="example.td",
    ),
)

_CONSTRAINTS = ("Attr", "AttrConstraint", "Constraint", "Pred", "TypeConstraint")
_NAMED_IN_CPP = ("AttrOrTypeDef", "AttrDef", "TypeDef", "Interface", "EnumAttrInfo", "EnumInfo")


class _Clash(NamedTuple):
    """What to do about one of the project's names."""

    new_name: str
    """Empty if it cannot be renamed."""
    definitions: set[str]
    """The paths of the files that define it."""


def _clashing(source: Source) -> set[str]:
    project = source.project
    gained = (
        word for word in upstream.target_api(project).names_among(source.words) if project.derived_for(_is_gained, word)
    )
    return {word for word in gained if tablegen.may_define(project, word) and project.derived_for(_clash, word)}


def _is_gained(project: Project, name: str) -> bool:
    apis = upstream.apis(project)
    if not any(each.namespace == "td" for each in apis.target.homes_of(name)):
        return False
    start = min(each.lifetime.start for each in apis.history.homes_of(name) if each.namespace == "td")
    return apis.crosses(start) and start > apis.history.apis[0].position


def _clash(project: Project, name: str) -> _Clash | None:
    apis = upstream.apis(project)
    headers = {each.header for each in apis.target.homes_of(name) if each.namespace == "td"}
    upstream_is_class = {each.kind == "class" for each in apis.target.declarations("td", name)}
    own = (each for each in project.derived(Library).declaring[name] if each.path in project.files)
    symbols = [each.derived(Symbols).read() for each in own if _is_read_with(each, headers)]
    # Classes and records do not clash with each other.
    classes = [each for each in symbols if name in each.templates and True in upstream_is_class]
    records = [each for each in symbols if name in each.values and False in upstream_is_class]
    if not classes and not records:
        return None
    new_name = _dialect_name((classes or records)[0].source) + name
    can_rename = (
        all(_is_plain_constraint(each.values[name]) for each in records)
        and all(each.is_named for each in project.sources(Language.TABLEGEN) if each.words_among({name}))
        and not any(each.words_among({new_name}) for each in tablegen.sources(project))
    )
    return _Clash(new_name if can_rename else "", {each.source.path for each in (*classes, *records)})


def _is_read_with(source: Source, headers: set[str]) -> bool:
    roots = (source, *cpp.include_graph(source.project).outermost_includers(source))
    return any(not headers.isdisjoint(each.derived(Reachable).headers) for each in roots)


def _is_plain_constraint(value: object) -> bool:
    if not isinstance(value, tablegen.Record):
        return False
    ancestors = set(value.ancestors)
    return value.is_complete and not ancestors.isdisjoint(_CONSTRAINTS) and ancestors.isdisjoint(_NAMED_IN_CPP)


def _dialect_name(source: Source) -> str:
    """That of the first dialect that the file or its includes define."""
    files = cpp.include_graph(source.project).with_included(source)
    names = (each.text("name") for file in files for each in tablegen.records_in(file) if "Dialect" in each.ancestors)
    return tablegen.camel_case(next((name for name in names if name.isidentifier()), "own"))


@rule.on(tablegen.Names(among_file=_clashing))
def rename(name: tablegen.Name) -> Results:
    project = name.source.project
    clash = project.derived_for(_clash, name.text)
    if not clash or name.is_field or not project.derived(Library).is_declared(name.text, name.source):
        return
    if clash.new_name:
        yield Fix(name.rename(clash.new_name))
    elif name.source.path in clash.definitions and name.is_being_defined:
        yield error(name.start, "MLIR now defines this name too: rename yours in every file, or use MLIR's", name.text)
