"""Give call ops and callable ops the methods that their interfaces now require.

From 21 they hold attributes for their arguments and results. These are kept as ordinary attributes, `arg_attrs` and
`res_attrs`, so the op's builders and syntax stay as they are. Methods whose bodies depend on the op are reported.
From 19 an op with `FunctionOpInterface` is callable, and its body is the region that is called.
"""

import re
from collections.abc import Iterator

from codemods import Example, Fix, Results, Rule, cpp, error, tablegen

rule = Rule(
    "call-interfaces",
    __doc__,
    available=17,
    due=17,
    example=Example(
        """
        def D_CallOp : Op<D, "call", [CallOpInterface]> {
          let arguments = (ins Variadic<AnyType>:$arg_operands, ArrayAttr:$arg_attrs, ArrayAttr:$res_attrs);
        }
        """,
        path="Ops.td",
        finding="setCalleeFromCallable",
    ),
)

REQUIRED = {
    "CallOpInterface": {"setCalleeFromCallable": 17, "getArgOperandsMutable": 19},
    "CallableOpInterface": {"getArgumentTypes": 19, "getResultTypes": 19},
}
_CALLABLE_REGION = [
    "::mlir::Region *getCallableRegion() {",
    "  return isExternal() ? nullptr : &getFunctionBody();",
    "}",
]
_ATTRIBUTE_METHODS = (
    ("::mlir::ArrayAttr", "get{Kind}AttrsAttr()", 'return (*this)->getAttrOfType<::mlir::ArrayAttr>("{kind}_attrs");'),
    ("void", "set{Kind}AttrsAttr(::mlir::ArrayAttr attrs)", '(*this)->setAttr("{kind}_attrs", attrs);'),
    ("::mlir::Attribute", "remove{Kind}AttrsAttr()", 'return (*this)->removeAttr("{kind}_attrs");'),
)


@rule.on(tablegen.Records("Op", trigger="OpInterface"))
def complete_op(record: tablegen.Record) -> Results:
    project, at = record.source.project, record.definition.start
    traits = {trait.text("cppInterfaceName"): trait for trait in tablegen.traits(record)}
    if project.target >= 19 and "FunctionOpInterface" in traits and "CallableOpInterface" not in traits:
        traits["CallableOpInterface"] = traits["FunctionOpInterface"]  # The one now implies the other.
        if not _has(cpp.generated_class(record), "getCallableRegion", True) and not _declares(
            record, "getCallableRegion"
        ):
            edit = tablegen.append_code(record, "extraClassDeclaration", _CALLABLE_REGION)
            yield Fix(edit) if edit else error(at, "a function op is now callable: define `getCallableRegion`")
            if edit:
                return
    interfaces = traits.keys() & REQUIRED.keys()
    if not interfaces:
        return
    op = cpp.generated_class(record)
    is_declared = any("DeclareInterfaceMethods" in traits[name].ancestors for name in interfaces)
    missing = [
        method
        for name in sorted(interfaces)
        for method, release in REQUIRED[name].items()
        if release <= project.target and not _has(op, method, "DeclareInterfaceMethods" in traits[name].ancestors)
    ]
    if missing:
        yield error(at, "this op's call interface needs more methods: define them", ", ".join(missing))
    getters = {kind: f"get{kind.title()}AttrsAttr" for kind in ("arg", "res")}
    kinds = [kind for kind, name in getters.items() if not _declares(record, name) and not _has(op, name, True)]
    if project.target >= 21 and kinds and "ArgAndResultAttrsOpInterface" not in traits.keys() - {*_inherited(record)}:
        # On 21, but not on 22, `DeclareOpInterfaceMethods` declares them.
        is_out_of_line = is_declared and project.target == 21
        field = "extraClassDefinition" if is_out_of_line else "extraClassDeclaration"
        edit = tablegen.append_code(record, field, list(_methods(kinds, "$cppClass::" if is_out_of_line else "")))
        yield (
            Fix(edit) if edit else error(at, "add `OptionalAttr<DictArrayAttr>:$arg_attrs` and `$res_attrs` to this op")
        )


def _declares(record: tablegen.Record, method: str) -> bool:
    """The text counts even where it cannot be read as C++."""
    return re.search(rf"[ *]{method}\(\) {{", record.text("extraClassDeclaration")) is not None


def _inherited(record: tablegen.Record) -> Iterator[str]:
    for trait in tablegen.traits(record):
        yield from (base.text("cppInterfaceName") for base in tablegen.traits(trait))


def _has(op: cpp.Class, method: str, may_be_out_of_line: bool) -> bool:
    if op.written_members(method) or any(
        method.removesuffix("Mutable") == "get" + tablegen.camel_case(slot.name)
        or method == f"get{tablegen.camel_case(slot.name)}Attr"
        for slot in op.slots or ()
    ):
        return True
    definitions = op.record.text("extraClassDefinition") if op.record else ""
    return may_be_out_of_line and (f"::{method}(" in definitions or op.project.mentions(f"{op.name}::{method}("))


def _methods(kinds: list[str], qualifier: str) -> Iterator[str]:
    for kind in kinds:
        for returned, signature, body in _ATTRIBUTE_METHODS:
            yield f"{returned} {qualifier}{signature.format(Kind=kind.title())} {{"
            yield "  " + body.format(kind=kind)
            yield "}"
