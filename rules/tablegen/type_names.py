"""Give each type and attribute class the name that MLIR now asks for.

A `TypeDef` or `AttrDef` with no mnemonic gets `typeName` or `attrName`, and a class written by hand a static `name`.
"""

import re
from collections import Counter

from codemods import Example, Fix, Language, Project, Results, Rule, cpp, error, tablegen
from codemods.cpp import Match
from codemods.tablegen.library import attributes_and_types

rule = Rule(
    "type-names",
    __doc__,
    available=19,
    due=19,
    removed=19,
    only_in=cpp.sees_llvm,
    example=Example(
        """
        def D : Dialect { let name = "demo"; }
        def D_TaskToken : TypeDef<D, "TaskToken"> {
        }
        """,
        """
        def D : Dialect { let name = "demo"; }
        def D_TaskToken : TypeDef<D, "TaskToken"> {
          let typeName = "demo.task_token";
        }
        """,
        path="Types.td",
    ),
)

_REGISTRATION = re.compile(r"add(?:Type|Attribute)s?\s*<([^;]*);")


def _snake_case(class_name: str) -> str:
    """`task_token` for `TaskTokenType`."""
    suffix = next((each for each in ("Type", "Attr", "Attribute") if class_name[1:].endswith(each)), "")
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", class_name.removesuffix(suffix)).lower()


@rule.on(tablegen.Records("AttrOrTypeDef", trigger="def"))
def name_definition(record: tablegen.Record) -> Results:
    field = _name_field(record)
    set_in = record.set_in(field)
    is_named = record["mnemonic"] is not None or (set_in and set_in.path in record.source.project.files)
    dialect = "".join(each.text("name") for each in record.records("dialect"))
    if not is_named and record.is_complete and dialect and record.text("cppClassName"):
        name = _snake_case(record.text("cppClassName"))
        owner = record.records("dialect")[0].name
        if record.source.project.derived_for(_uses_of_names, owner)[dialect, field, name] > 1:
            name = record.text("cppClassName")
        yield Fix(tablegen.append_to_body(record, f'let {field} = "{dialect}.{name}";'))


def _name_field(record: tablegen.Record) -> str:
    return "typeName" if "TypeDef" in record.ancestors else "attrName"


def _uses_of_names(project: Project, dialect_record: str) -> Counter[tuple[str, str, str]]:
    """How often each dialect, field and name occur together. MLIR aborts when a name is registered twice."""
    return Counter(
        (dialect.text("name"), _name_field(record), record.text("mnemonic") or _snake_case(record.text("cppClassName")))
        for record in attributes_and_types(project, dialect_record)
        for dialect in record.records("dialect")
    )


def _registered(project: Project) -> set[str]:
    """Only a class that is added to a dialect needs a name."""
    lists = (found for source in project.sources(Language.CPP) for found in _REGISTRATION.findall(source.text))
    return {name for listed in lists for name in cpp.words_in(listed)}


@rule.on(cpp.Words("TypeBase", "AttrBase", followed_by="<"))
def name_class(match: Match) -> Results:
    body = match.name.class_being_derived
    if not body or body.template_parameters:
        return
    this = match.resolver.this(body.start + 1)
    is_registered = body.path[-1] in match.project.derived(_registered)
    if not is_registered or not this or not (this.may_be_a("Type") or this.may_be_a("Attribute")):
        return
    members = [member for each in this.lineage for member in each.written_members("name")]
    if any(member.role == "function" for member in members):
        yield error(match.start, "MLIR now needs a static string `name` in this class: rename the method of that name")
    elif not members:
        name = ".".join((*body.path[-2:-1], _snake_case(body.path[-1])))
        yield Fix(cpp.append_member(body, f'static constexpr ::llvm::StringLiteral name = "{name}";'))
