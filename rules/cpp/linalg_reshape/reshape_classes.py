"""Tells the C++ classes of the reshape ops from the many others called `ReshapeOp`."""

import re

from codemods import Source, cpp
from codemods.cpp import Match

_OLD = r"(?:mlir::)?(?:linalg::(?:Tensor)?|Tensor)ReshapeOp(?:(?:Operand)?Adaptor|::Adaptor)?"
_NEW = r"(?:mlir::)?(?:(?:memref|tensor)::|(?:linalg::)?Tensor)(?:Collapse|Expand)ShapeOp(?:Adaptor|::Adaptor)?"


def has_reshapes(source: Source) -> bool:
    """Spares the other files a matcher whose triggers are common words."""
    text = source.text
    return "CollapseShapeOp" in text or "ExpandShapeOp" in text or ("ReshapeOp" in text and "linalg" in text)


def is_old(type: cpp.Type) -> bool:
    return not type.instances and re.fullmatch(_OLD, type.name) is not None


def is_reshape(type: cpp.Type) -> bool:
    return is_old(type) or re.fullmatch(_NEW, type.name) is not None


def result_class(op: cpp.Type) -> str:
    return "RankedTensorType" if "tensor" in op.name.lower() else "MemRefType"


def means_linalgs(match: Match) -> bool:
    """An unqualified `ReshapeOp` is nearly always another dialect's."""
    if match.qualifier:
        return match.qualifier.lstrip(":") in ("linalg::", "mlir::linalg::")
    is_in_reach = ("mlir", "linalg") in cpp.open_namespaces(match)
    return is_in_reach and not cpp.is_projects_own(match) and (match.word != "ReshapeOp" or _is_only_linalgs(match))


def _is_only_linalgs(match: Match) -> bool:
    return all(path in ((), ("mlir",), ("llvm",), ("mlir", "linalg")) for path in cpp.open_namespaces(match))


def is_built_without_result_type(match: Match) -> bool:
    """`create<Op>(loc, value, groups)` could only collapse."""
    code = match.code
    opening = code.before(match.name_start)
    if code.text[opening] != "<" or code.word_before(opening) != "create" or not code.followed_by(match.end, ">"):
        return False
    parenthesis = code.after(code.after(match.end) + 1)
    arguments = code.items(parenthesis) if code.text[parenthesis] == "(" else []
    source = match.resolver.type_at(arguments[1]) if len(arguments) == 3 else None
    return source is not None and source.is_llvm("Value")
