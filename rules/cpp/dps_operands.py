"""Read the inputs and inits of a destination-style op, such as Linalg's, with the accessors that it has now.

`getDpsInitOperands` is gone, and a list of `OpOperand *` no longer converts to a list of values. An index, a loop
and a conversion to values are rewritten. `renames` reports the other uses.
"""

import re

from codemods import Example, Fix, Results, cpp
from codemods.cpp import Match

from ._own_members import has_own_member

rule = cpp.Rule(
    "dps-operands",
    __doc__,
    available=19,
    due=19,
    removed=19,
    only_in=cpp.sees_llvm,
    example=Example(
        "mlir::OpOperand *first(mlir::linalg::LinalgOp op) { return op.getDpsInitOperands()[0]; }",
        "mlir::OpOperand *first(mlir::linalg::LinalgOp op) { return op.getDpsInitOperand(0); }",
    ),
)

AS_VALUES = {"getDpsInitOperands": "getDpsInits", "getDpsInputOperands": "getDpsInputs"}
_LOOP_VARIABLE = re.compile(r"[\w\s:*]+\w\s*:\s*")


@rule.on(cpp.Calls(*AS_VALUES, followed_by=r"\(\)", unreadable=None))
def rewrite_use(match: Match) -> Results:
    code, call, holder = match.code, match["call"], match.holder
    is_known = holder is not None and holder.is_llvm("DestinationStyleOpInterface", "LinalgOp")
    is_own = holder is not None and any(each and not each.is_upstream for each in holder.declarers(match.word))
    if is_own or (not is_known and has_own_member(match.project, match.word)):
        return
    destination = match.resolver.destination(call.start) if code.followed_by(call.end, ";") else None
    element = destination.element() if destination and destination.is_llvm("SmallVector") else None
    after, start = code.after(call.end), cpp.statement_start(code, call.start)
    if element and element.name == "mlir::Value":
        yield Fix(match.rename(AS_VALUES[match.word]))
    elif match.word != "getDpsInitOperands":
        return
    elif code.text[after] == "[":
        closing = code.closing(after)
        yield Fix(match.replace(match.start, after + 1, "getDpsInitOperand("), match.replace(closing, closing + 1, ")"))
    elif code.text[after] == ")" and _LOOP_VARIABLE.fullmatch(code.text, start, call.start):
        pointers = cpp.insert(call.start, "llvm::make_pointer_range(")
        yield Fix(pointers, match.rename("getDpsInitsMutable"), cpp.insert(call.end, ")"))
