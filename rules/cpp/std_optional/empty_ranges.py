"""`None` and `std::nullopt` once also meant an empty array or range."""

import re

from codemods import Change, Finding, Language, cpp, tablegen, warning
from codemods.cpp import Match
from codemods.engine.findings import Severity

NULLOPT_RANGES_DEPRECATED = Change("nullopt-ranges-deprecated", 21)
NULLOPT_RANGES_REMOVED = Change(
    "nullopt-ranges-removed",
    22,
    advice="`std::nullopt` is no longer an empty range: name the range, as in `TypeRange()` or `ValueRange()`",
)

_RANGE = re.compile(
    r"(?:const )?(?:::)?(?:\w+::)*((?:Mutable)?ArrayRef ?<.*>|(?:Value|Type|Block|Region)Range)[\w &=]*"
)
_LOOPS = ("ForOp", "AffineForOp")
_BUILDS_AN_OP = ("create", "createOrFold", "replaceOpWithNewOp")


def empty_range_for(match: Match) -> str | Finding | None:
    """What to write in place of the matched word. None where it is, or may be, an empty optional."""
    code, start = match.code, match.name_start
    if _is_default_of_builders_range(match):
        return "{}"
    if not code.followed_by(match.end, ";", ",", ")"):
        return None
    if _is_range(match.resolver.destination(start)):
        return "{}"
    found = cpp.call_with_argument(code, start)
    return _as_argument(match, *found) if found else None


def _is_default_of_builders_range(match: Match) -> bool:
    """As in TableGen's `CArg<"ValueRange", "std::nullopt">`."""
    source = match.code.source
    default = tablegen.class_argument_at(source, match.start) if source.language is Language.TABLEGEN else None
    if not default or default.class_name != "CArg" or len(default.earlier) != 1:
        return False
    is_alone = default.text == f'"{match.qualifier}{match.word}"'
    return is_alone and _RANGE.fullmatch(default.earlier[0].strip('"')) is not None


def _as_argument(match: Match, call: cpp.Call, position: int) -> str | Finding | None:
    resolver = match.resolver
    if call.name in (*_BUILDS_AN_OP, "build"):
        op = resolver.named_type(call.template_arguments[0]) if call.template_arguments else resolver.holder_of(call)
        if not op and call.name == "build" and not call.qualifier and not call.receiver:
            op = resolver.this(call.start)  # One builder calls another, which TableGen generates.
        if op and op.classes and all(each.slots is not None for each in op.classes):
            return _as_builder_argument(match, op, call.arguments[position + 1 :])
    if not call.receiver and _is_range(resolver.context(call.start).resolve(call.name)):
        return ""  # `ValueRange(None)`
    types = {each.parameters[position] for each in resolver.overloads(call) if position < len(each.parameters)}
    ranges = {found[1] for type in types if (found := _RANGE.fullmatch(type))}
    if not ranges or any("ptional<" in type or "nullopt_t" in type for type in types):
        return None
    if len(types) == 1:
        return "{}"
    named = ranges.pop()
    return _spelled(match, named) if not ranges and named.isidentifier() else _ask(match)


def _as_builder_argument(match: Match, op: cpp.Type, later: list[cpp.Span]) -> str | Finding | None:
    """Generated builders take no optionals, and `{}` cannot be forwarded or would be ambiguous."""
    if any(each.takes_optionals for each in op.classes):
        return warning(match.start, "if this stands for an empty range, name it, as in `ValueRange()`")
    roles = {tuple(slot[1:3] for slot in each.slots or () if slot.role != "region") for each in op.classes}
    is_loop = op.short_name in _LOOPS and op.classes[0].is_upstream
    is_ahead_of_body = is_loop and len(later) == 1 and match.resolver.function_at(later[0]) is not None
    return _spelled(match, "ValueRange") if is_ahead_of_body or roles == {(("operand", "variadic"),)} else _ask(match)


def _ask(match: Match) -> Finding:
    severity: Severity = "error" if match.project.has(NULLOPT_RANGES_REMOVED) else "warning"
    return NULLOPT_RANGES_REMOVED.report(match.start, severity=severity)


def _spelled(match: Match, range_class: str) -> str:
    return ("" if cpp.is_visible(match.scope, match.start, range_class, "mlir") else "::mlir::") + range_class + "()"


def _is_range(type: cpp.Type | None) -> bool:
    return type is not None and type.is_llvm("ArrayRef", "ValueRange", "TypeRange", "BlockRange", "RegionRange")
