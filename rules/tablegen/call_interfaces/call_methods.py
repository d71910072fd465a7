"""Derives the methods that a call op lacks from the getters that it has."""

import re
from collections.abc import Iterator

from codemods import Language, Source, cpp, tablegen

_RETURNS_ATTRIBUTE = re.compile(r'return[^;"]*->getAttrOfType<[\w:]+>\("(\w+)"\);')
_RETURNS_ALL_OPERANDS = ("return{arg_operand_begin(),arg_operand_end()};", "return{operand_begin(),operand_end()};")


def derived_method(record: tablegen.Record, method: str) -> tuple[str, str, str] | None:
    """The method's return type, signature and body. None if the op's own getter is not a plain one."""
    slots = tablegen.OpDefinition(record).arguments
    if method == "setCalleeFromCallable":
        body = _body(record, "getCallableForCallee")
        written = _RETURNS_ATTRIBUTE.fullmatch(body)
        for slot in slots:
            if (written and written[1] == slot.name) or _returns_getter(body, slot, "Attr"):
                setter = f'(*this)->setAttr("{slot.name}", ::llvm::cast<::mlir::SymbolRefAttr>(callee));'
                return "void", f"{method}(::mlir::CallInterfaceCallable callee)", setter
    elif method == "getArgOperandsMutable":
        body, operands = _body(record, "getArgOperands"), [s for s in slots if s.role != "attribute"]
        ends = (_body(record, f"arg_operand_{end}") in ("", f"returnoperand_{end}();") for end in ("begin", "end"))
        is_all = (body in _RETURNS_ALL_OPERANDS and all(ends)) or body == "returngetOperands();"
        for slot in operands:
            is_meant = (is_all and len(operands) == 1) or _returns_getter(body, slot)
            if is_meant and slot.name and slot.arity == "variadic":
                return "::mlir::MutableOperandRange", f"{method}()", f"return {slot.getter}Mutable();"
    return None


def _returns_getter(body: str, slot: tablegen.Slot, suffix: str = "") -> bool:
    """C++ files are read as they were before the run, so the getter may lack its prefix."""
    return body in (f"return{slot.name}{suffix}();", f"return{slot.getter}{suffix}();")


def _body(record: tablegen.Record, method: str) -> str:
    """The method's body with no spaces. Empty unless the method is defined exactly once."""
    bodies = definitions_in_record(record, method) or list(definitions_in_cpp(record, method))
    if len(bodies) != 1:
        return ""
    return "".join(bodies[0].code.spelling(bodies[0].start + 1, bodies[0].end).split())


def definitions_in_record(record: tablegen.Record, method: str) -> list[cpp.Scope]:
    """The bodies of a method with no parameters in the op's extra code, which the op may inherit or paste together."""
    text = record.text("extraClassDeclaration") + "\n" + record.text("extraClassDefinition")
    extra_code = Source(record.source.project, record.source.path + ".h", text)
    return [body for body in _definitions(extra_code, method) if not cpp.parameters_of(body)]


def definitions_in_cpp(record: tablegen.Record, method: str) -> Iterator[cpp.Scope]:
    """The bodies of the op's method in C++ files. Another dialect's op may have the same class name."""
    op = cpp.generated_class(record)
    for source in op.project.sources_holding(f"::{method}", Language.CPP):
        if source.holds(f"{op.name}::{method}"):
            yield from (body for body in _definitions(source, method) if _may_be_method_of(body, op))


def _definitions(source: Source, function: str) -> Iterator[cpp.Scope]:
    if not source.holds(function):
        return
    for name in cpp.occurrences(cpp.code_of(source), function):
        if (signature := cpp.signature_at(name)) and signature.body:
            yield signature.body


def _may_be_method_of(body: cpp.Scope, op: cpp.Class) -> bool:
    """A method is defined in a namespace around its class. An op with no known namespace may be in any."""
    if body.path[-1:] != (op.name,) or (len(op.path) > 1 and not set(body.path) <= set(op.path)):
        return False
    owner = body.code.source.derived(cpp.Resolver).this(body.start + 1)
    return not owner or any(each.path == op.path or each.is_upstream for each in owner.classes)
