"""The methods of a call op that follow from those that it has."""

import re

from codemods import Language, tablegen

_RETURNS_GETTER = re.compile(r"return(\w+)\(\);")
_RETURNS_ATTRIBUTE = re.compile(r'return[^;"]*->getAttrOfType<[\w:]+>\("(\w+)"\);')
_RETURNS_ALL_OPERANDS = ("return{arg_operand_begin(),arg_operand_end()};", "return{operand_begin(),operand_end()};")


def derived_method(record: tablegen.Record, class_name: str, method: str) -> tuple[str, str, str] | None:
    """What it returns, its signature and its body. None if the op's own getter is not a plain one."""
    slots = tablegen.OpDefinition(record).arguments
    if method == "setCalleeFromCallable":
        body = _body(record, class_name, "getCallableForCallee")
        written, getter = _RETURNS_ATTRIBUTE.fullmatch(body), _RETURNS_GETTER.fullmatch(body)
        for slot in slots:
            if (written and written[1] == slot.name) or (getter and getter[1] in _getters(slot, "Attr")):
                setter = f'(*this)->setAttr("{slot.name}", ::llvm::cast<::mlir::SymbolRefAttr>(callee));'
                return "void", f"{method}(::mlir::CallInterfaceCallable callee)", setter
    elif method == "getArgOperandsMutable":
        body, operands = _body(record, class_name, "getArgOperands"), [s for s in slots if s.role != "attribute"]
        getter = _RETURNS_GETTER.fullmatch(body)
        starts_at_first = _body(record, class_name, "arg_operand_begin") in ("", "returnoperand_begin();")
        is_all = (body in _RETURNS_ALL_OPERANDS and starts_at_first) or (getter and getter[1] == "getOperands")
        for slot in operands:
            is_meant = (is_all and len(operands) == 1) or (getter and getter[1] in _getters(slot, ""))
            if is_meant and slot.name and slot.arity == "variadic":
                return "::mlir::MutableOperandRange", f"{method}()", f"return {slot.getter}Mutable();"
    return None


def _getters(slot: tablegen.Slot, suffix: str) -> tuple[str, str]:
    """C++ files are read as they were before the run, so the getter may lack its prefix."""
    return slot.name + suffix, slot.getter + suffix


def _body(record: tablegen.Record, class_name: str, method: str) -> str:
    """With no spaces. Empty unless it is defined just once."""
    block = rf"{method}\(\)\s*\{{((?:[^{{}}]|\{{[^{{}}]*\}})*)\}}"
    bodies = re.findall(rf"\b{block}", record.text("extraClassDeclaration") + record.text("extraClassDefinition"))
    for source in record.source.project.sources(Language.CPP) if not bodies else ():
        bodies += (
            re.findall(rf"\b{class_name}::{block}", source.text) if source.holds(f"{class_name}::{method}") else []
        )
    return "".join(bodies[0].split()) if len(bodies) == 1 else ""
