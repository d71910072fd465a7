"""Give call ops and callable ops the methods that their interfaces now require.

From 21 they hold attributes for their arguments and results. These are kept as ordinary attributes, `arg_attrs` and
`res_attrs`, so the op's builders and syntax stay as they are. The setter of the callee and the mutable arguments
follow from the op's own getters if those are plain, and are reported if not.
From 19 an op with `FunctionOpInterface` is callable, and its body is the region that is called.
"""

from collections.abc import Iterator

from codemods import Change, Edit, Example, Fix, Results, Rule, cpp, error, tablegen

from .call_methods import definitions_in_cpp, definitions_in_record, derived_method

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

CALLEE_SETTER = Change("callee-setter", 17, has="mlir::CallOpInterface::setCalleeFromCallable")
MUTABLE_ARGUMENTS = Change("mutable-call-arguments", 19, has="mlir::CallOpInterface::getArgOperandsMutable")
FUNCTIONS_ARE_CALLABLE = Change("functions-are-callable", 19, lacks="mlir::CallableOpInterface::getCallableResults")
CALL_ATTRIBUTES = Change(
    "call-attributes",
    21,
    has="mlir::CallOpInterface::getArgAttrsAttr",
    advice="add `OptionalAttr<DictArrayAttr>:$arg_attrs` and `$res_attrs` to this op",
)
ATTRIBUTES_INTERFACE = Change("call-attributes-interface", 22, has="td::ArgAndResultAttrsOpInterface")

REQUIRED = {
    "CallOpInterface": {"setCalleeFromCallable": CALLEE_SETTER, "getArgOperandsMutable": MUTABLE_ARGUMENTS},
    "CallableOpInterface": {"getArgumentTypes": FUNCTIONS_ARE_CALLABLE, "getResultTypes": FUNCTIONS_ARE_CALLABLE},
}
Traits = dict[str, tablegen.Record]
_DECLARE_CALLABLE = ("DeclareOpInterfaceMethods", "<", "CallableOpInterface", ">")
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
    """Makes one fix in a round, since each step must see the result of the one before."""
    mlirs = (trait for trait in tablegen.traits(record) if trait.text("cppNamespace").lstrip(":") in ("", "mlir"))
    traits = {trait.text("cppInterfaceName"): trait for trait in mlirs}
    if record.source.project.has(FUNCTIONS_ARE_CALLABLE) and "FunctionOpInterface" in traits:
        traits.setdefault("CallableOpInterface", traits["FunctionOpInterface"])  # It is a base interface now.
    if traits.keys().isdisjoint(REQUIRED):
        return
    for step in (_keep_callable_methods, _add_required_methods, _add_attribute_methods):
        results = list(step(record, traits))
        yield from results
        if any(isinstance(result, Fix) for result in results):
            return


def _keep_callable_methods(record: tablegen.Record, traits: Traits) -> Results:
    """`DeclareOpInterfaceMethods` now declares `getResultTypes`, which may clash, and no longer the old methods."""
    source, op = record.source, cpp.generated_class(record)
    if not source.project.has(FUNCTIONS_ARE_CALLABLE) or "CallableOpInterface" not in traits:
        return
    declare = tablegen.find_tokens(source, record.definition.start, record.definition.end, *_DECLARE_CALLABLE)
    clashes = declare[:1] if op.written_members("getResultTypes") else []
    lines = [
        f"{returned}{method}();"
        for method, returned in _ONCE_DECLARED.items()
        if declare and (clashes or method.endswith("Attrs"))
        if not _has(op, method, may_be_out_of_line=False) and _has(op, method)
    ]
    has_region = _has(op, "getCallableRegion") or definitions_in_record(record, "getCallableRegion")
    if "FunctionOpInterface" in traits and not has_region:
        lines += _CALLABLE_REGION
    edits = [Edit(start, end, "CallableOpInterface") for start, end in clashes]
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
        for method, change in REQUIRED[interface].items():
            if not record.source.project.has(change) or _has(op, method, is_declared):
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
    kinds = [kind for kind, name in getters.items() if not definitions_in_record(record, name) and not _has(op, name)]
    if (
        project.has(CALL_ATTRIBUTES)
        and kinds
        and "ArgAndResultAttrsOpInterface" not in traits.keys() - {*_inherited(record)}
    ):
        # Until these methods got an interface of their own, `DeclareOpInterfaceMethods` declared them.
        is_out_of_line = is_declared and not project.has(ATTRIBUTES_INTERFACE)
        field = "extraClassDefinition" if is_out_of_line else "extraClassDeclaration"
        edit = tablegen.append_code(record, field, list(_methods(kinds, "$cppClass::" if is_out_of_line else "")))
        yield Fix(edit) if edit else CALL_ATTRIBUTES.report(at)


def _inherited(record: tablegen.Record) -> Iterator[str]:
    for trait in tablegen.traits(record):
        yield from (base.text("cppInterfaceName") for base in tablegen.traits(trait))


def _has(op: cpp.Class, method: str, may_be_out_of_line: bool = True) -> bool:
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
