"""Give call ops and callable ops the methods that their interfaces now require.

From 21 they hold attributes for their arguments and results. These are kept as ordinary attributes, `arg_attrs` and
`res_attrs`, so the op's builders and syntax stay as they are. The setter of the callee and the mutable arguments
follow from the op's own getters if those are plain, and are reported if not.
From 19 an op with `FunctionOpInterface` is callable, and its body is the region that is called.
"""

import re
from collections.abc import Iterator

from codemods import Edit, Example, Fix, Results, Rule, cpp, error, tablegen

from .call_methods import definitions_in_cpp, derived_method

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
Traits = dict[str, tablegen.Record]
_DECLARE_CALLABLE = re.compile(r"DeclareOpInterfaceMethods<\s*CallableOpInterface\s*>")
_ONCE_DECLARED = {
    "getCallableRegion": "::mlir::Region *",
    "getCallableResults": "::llvm::ArrayRef<::mlir::Type> ",
    "getCallableArgAttrs": "::mlir::ArrayAttr ",
    "getCallableResAttrs": "::mlir::ArrayAttr ",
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
    """One step in a round, as each changes what the next one sees."""
    mlirs = (trait for trait in tablegen.traits(record) if trait.text("cppNamespace").lstrip(":") in ("", "mlir"))
    traits = {trait.text("cppInterfaceName"): trait for trait in mlirs}
    if record.source.project.target >= 19 and "FunctionOpInterface" in traits:
        traits.setdefault("CallableOpInterface", traits["FunctionOpInterface"])  # The one now implies the other.
    if traits.keys().isdisjoint(REQUIRED):
        return
    for step in (_keep_callable_methods, _add_required_methods, _add_attribute_methods):
        results = list(step(record, traits))
        yield from results
        if any(isinstance(result, Fix) for result in results):
            return


def _keep_callable_methods(record: tablegen.Record, traits: Traits) -> Results:
    """`DeclareOpInterfaceMethods` now declares a function's `getResultTypes` again, and not the methods that went."""
    source, op = record.source, cpp.generated_class(record)
    if source.project.target < 19 or "CallableOpInterface" not in traits:
        return
    declare = _DECLARE_CALLABLE.search(source.text, record.definition.start, record.definition.end)
    clashes = declare if op.written_members("getResultTypes") else None
    lines = [
        f"{returned}{method}();"
        for method, returned in _ONCE_DECLARED.items()
        if declare and (clashes or method.endswith("Attrs"))
        if not _has(op, method, False) and _has(op, method, True)
    ]
    has_region = _has(op, "getCallableRegion", True) or _declares(record, "getCallableRegion")
    if "FunctionOpInterface" in traits and not has_region:
        lines += _CALLABLE_REGION
    edits = [Edit(*clashes.span(), "CallableOpInterface")] if clashes else []
    addition = tablegen.append_code(record, "extraClassDeclaration", lines) if lines else None
    if lines and not addition:
        yield error(record.definition.start, "a callable op needs this in its `extraClassDeclaration`", " ".join(lines))
    elif addition or edits:
        yield Fix(*edits, *filter(None, [addition]))


def _add_required_methods(record: tablegen.Record, traits: Traits) -> Results:
    op, missing = cpp.generated_class(record), []
    for interface in sorted(traits.keys() & REQUIRED.keys()):
        is_declared = "DeclareInterfaceMethods" in traits[interface].ancestors
        field, qualifier = ("extraClassDefinition", "$cppClass::") if is_declared else ("extraClassDeclaration", "")
        for method, release in REQUIRED[interface].items():
            if release > record.source.project.target or _has(op, method, is_declared):
                continue
            parts = derived_method(record, method)
            lines = [f"{parts[0]} {qualifier}{parts[1]} {{", f"  {parts[2]}", "}"] if parts else []
            if lines and (edit := tablegen.append_code(record, field, lines)):
                yield Fix(edit)
                return
            missing.append(method)
    if missing:
        yield error(
            record.definition.start, "this op's call interface needs more methods: define them", ", ".join(missing)
        )


def _add_attribute_methods(record: tablegen.Record, traits: Traits) -> Results:
    project, at, op = record.source.project, record.definition.start, cpp.generated_class(record)
    is_declared = any("DeclareInterfaceMethods" in traits[name].ancestors for name in traits.keys() & REQUIRED.keys())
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
    getters = (slot.getter for slot in op.slots or ())
    is_generated = any(each == method.removesuffix("Mutable") or each + "Attr" == method for each in getters)
    if is_generated or op.written_members(method):
        return True
    if not may_be_out_of_line or not op.record:
        return False
    return f"::{method}(" in op.record.text("extraClassDefinition") or any(definitions_in_cpp(op.record, method))


def _methods(kinds: list[str], qualifier: str) -> Iterator[str]:
    for kind in kinds:
        for returned, signature, body in _ATTRIBUTE_METHODS:
            yield f"{returned} {qualifier}{signature.format(Kind=kind.title())} {{"
            yield "  " + body.format(kind=kind)
            yield "}"
