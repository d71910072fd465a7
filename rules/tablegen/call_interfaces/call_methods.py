"""The methods of a call op that follow from those that it has."""

import re
from collections.abc import Iterator

from codemods import Language, cpp, tablegen

_RETURNS_GETTER = re.compile(r"return(\w+)\(\);")
_RETURNS_ATTRIBUTE = re.compile(r'return[^;"]*->getAttrOfType<[\w:]+>\("(\w+)"\);')
_RETURNS_ALL_OPERANDS = ("return{arg_operand_begin(),arg_operand_end()};", "return{operand_begin(),operand_end()};")


def derived_method(record: tablegen.Record, method: str) -> tuple[str, str, str] | None:
    """What it returns, its signature and its body. None if the op's own getter is not a plain one."""
    slots = tablegen.OpDefinition(record).arguments
    if method == "setCalleeFromCallable":
        body = _body(record, "getCallableForCallee")
        written, getter = _RETURNS_ATTRIBUTE.fullmatch(body), _RETURNS_GETTER.fullmatch(body)
        for slot in slots:
            if (written and written[1] == slot.name) or (getter and getter[1] in _getters(slot, "Attr")):
                setter = f'(*this)->setAttr("{slot.name}", ::llvm::cast<::mlir::SymbolRefAttr>(callee));'
                return "void", f"{method}(::mlir::CallInterfaceCallable callee)", setter
    elif method == "getArgOperandsMutable":
        body, operands = _body(record, "getArgOperands"), [s for s in slots if s.role != "attribute"]
        getter = _RETURNS_GETTER.fullmatch(body)
        ends = (_body(record, f"arg_operand_{end}") in ("", f"returnoperand_{end}();") for end in ("begin", "end"))
        is_all = (body in _RETURNS_ALL_OPERANDS and all(ends)) or (getter and getter[1] == "getOperands")
        for slot in operands:
            is_meant = (is_all and len(operands) == 1) or (getter and getter[1] in _getters(slot, ""))
            if is_meant and slot.name and slot.arity == "variadic":
                return "::mlir::MutableOperandRange", f"{method}()", f"return {slot.getter}Mutable();"
    return None


def _getters(slot: tablegen.Slot, suffix: str) -> tuple[str, str]:
    """C++ files are read as they were before the run, so the getter may lack its prefix."""
    return slot.name + suffix, slot.getter + suffix


def _body(record: tablegen.Record, method: str) -> str:
    """With no spaces. Empty unless it is defined just once."""
    block = rf"{method}\(\)\s*\{{((?:[^{{}}]|\{{[^{{}}]*\}})*)\}}"
    bodies = re.findall(rf"\b{block}", record.text("extraClassDeclaration") + record.text("extraClassDefinition"))
    bodies = bodies or [body.code.spelling(body.start + 1, body.end) for body in definitions_in_cpp(record, method)]
    return "".join(bodies[0].split()) if len(bodies) == 1 else ""


def definitions_in_cpp(record: tablegen.Record, method: str) -> Iterator[cpp.Scope]:
    """Not those of another dialect's op with the same class name."""
    op = cpp.generated_class(record)
    for source in op.project.sources(Language.CPP):
        if source.holds(f"{op.name}::{method}"):
            resolver = source.derived(cpp.Resolver)
            code = resolver.code
            openings = (code.after(at + len(method)) for at in code.words(method))
            for body in (resolver.outline.body_after(code.closing(at)) for at in openings if code.text[at] == "("):
                if body and _may_be_method_of(body, op):
                    yield body


def _may_be_method_of(body: cpp.Scope, op: cpp.Class) -> bool:
    """A method is defined in a namespace around its class. An op with no known namespace may be in any."""
    if body.path[-1:] != (op.name,) or (len(op.path) > 1 and not set(body.path) <= set(op.path)):
        return False
    owner = body.code.source.derived(cpp.Resolver).this(body.start + 1)
    return not owner or any(each.path == op.path or each.is_upstream for each in owner.classes)
