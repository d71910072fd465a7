"""Give each type and attribute class the name that MLIR now asks for.

A `TypeDef` or `AttrDef` with no mnemonic gets `typeName` or `attrName`, and a class written by hand a static `name`.
"""

import re

from codemods import Example, Fix, Language, Project, Results, Rule, cpp, tablegen
from codemods.cpp import Match

rule = Rule(
    "type-names",
    __doc__,
    available=19,
    due=19,
    removed=19,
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
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", re.sub(r"(?<=.)(Type|Attr|Attribute)$", "", class_name)).lower()


@rule.on(tablegen.Records("AttrOrTypeDef", trigger="def"))
def name_definition(record: tablegen.Record) -> Results:
    field = "typeName" if "TypeDef" in record.ancestors else "attrName"
    set_in = record.set_in(field)
    is_named = record["mnemonic"] is not None or (set_in and set_in.path in record.source.project.files)
    dialect = "".join(each.text("name") for each in record.records("dialect"))
    if not is_named and record.is_complete and dialect and record.text("cppClassName"):
        name = f"{dialect}.{_snake_case(record.text('cppClassName'))}"
        yield Fix(tablegen.append_to_body(record, f'let {field} = "{name}";'))


def _registered(project: Project) -> set[str]:
    """Only a class that is added to a dialect needs a name."""
    lists = (found for source in project.sources(Language.CPP) for found in _REGISTRATION.findall(source.text))
    return {name for listed in lists for name in cpp.words_in(listed)}


@rule.on(cpp.Words("TypeBase", "AttrBase", followed_by="<"))
def name_class(match: Match) -> Results:
    code = match.code
    body = match.resolver.outline.by_start.get(code.text.find("{", match.end))
    if not body or body.kind is not cpp.Kind.CLASS or body.head_start > match.start or body.template_parameters:
        return
    this = match.resolver.this(body.start + 1)
    is_registered = body.path[-1] in match.project.derived(_registered)
    if is_registered and this and not any(each.written_members("name") for each in this.lineage):
        name = ".".join((*body.path[-2:-1], _snake_case(body.path[-1])))
        yield Fix(cpp.append_member(body, f'static constexpr ::llvm::StringLiteral name = "{name}";'))
