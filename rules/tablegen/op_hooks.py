"""Turn an op's `verifier`, `parser` and `printer` code into the methods that TableGen now declares.

The code goes into `extraClassDefinition`, which is generated at the same place as it was. An op that inherits such
code, or has only one of `parser` and `printer`, is left for `renames` to report.
"""

import re
from textwrap import dedent

from codemods import Example, Fix, Results, Rule, tablegen

rule = Rule(
    "op-hooks",
    __doc__,
    available=15,
    due=15,
    removed=15,
    example=Example(
        """
        def D_AOp : Op<D, "a"> {
          let verifier = [{ return ::verify(*this); }];
        }
        """,
        """
        def D_AOp : Op<D, "a"> {
          let hasVerifier = 1;
          let extraClassDefinition = [{
            ::mlir::LogicalResult $cppClass::verify() {
              return ::verify(*this);
            }
          }];
        }
        """,
        path="Ops.td",
    ),
)

_CANNOT_MOVE = re.compile(r'\$_|R"|\\[\r\n]').search  # A placeholder, or a literal that indenting would change.
METHODS = {
    "verifier": "::mlir::LogicalResult $cppClass::verify()",
    "parser": "::mlir::ParseResult $cppClass::parse(::mlir::OpAsmParser &parser, ::mlir::OperationState &result)",
    "printer": "void $cppClass::print(::mlir::OpAsmPrinter &p)",
}


@rule.on(tablegen.Lets("verifier"))
def define_verify(let: tablegen.Let) -> Results:
    yield from _define(let, "hasVerifier", ["verifier"])


@rule.on(tablegen.Lets("parser"))
def define_parse_and_print(let: tablegen.Let) -> Results:
    if let.record and not let.record.text("assemblyFormat"):
        yield from _define(let, "hasCustomAssemblyFormat", ["parser", "printer"])


def _define(first: tablegen.Let, switch: str, fields: list[str]) -> Results:
    record, source = first.record, first.source
    if not record or not record.name or "Op" not in record.ancestors or first.owner is not record.definition:
        return
    own = record.definition.fields
    bodies = {field: record.text(field) for field in fields if field in own}
    if len(bodies) < len(fields) or not all(map(str.strip, bodies.values())) or any(map(_CANNOT_MOVE, bodies.values())):
        return
    lines = [line for field in fields for line in (METHODS[field] + " {", *_indented(bodies[field]), "}")]
    if definition := tablegen.append_code(record, "extraClassDefinition", lines):
        others = (tablegen.Let(source, own[field], first.owner).removal() for field in fields[1:])
        yield Fix(first.replaced_by(switch, "1"), *others, definition)


def _indented(code: str) -> list[str]:
    """The text is bytes, and some of UTF-8's would count as spaces or line ends to `strip` and `splitlines`."""
    lines = dedent(re.sub(r"\r\n?", "\n", code)).strip(" \t\n").split("\n")
    return [f"  {line}".rstrip(" \t") for line in lines]
