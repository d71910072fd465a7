"""Cast with `cast<T>(x)`, not `x.cast<T>()`.

Covers `isa`, `dyn_cast` and their kin on types, attributes, values, locations and affine expressions, and from 20
`is` and `get` on a `PointerUnion`. A union's `dyn_cast` accepts null and still works, so it stays, as do the members
of `PDLValue`, of Python binding objects and of the project's own classes.
"""

import re

from codemods import Edit, Example, Finding, Fix, Results, cpp, error, warning
from codemods.cpp import Match

rule = cpp.Rule(
    "free-casts",
    __doc__,
    available=16,
    due=18,
    only_in=cpp.sees_llvm,
    example=Example(
        "bool isIndex(mlir::Value v) { return v.getType().isa<mlir::IndexType>(); }",
        "bool isIndex(mlir::Value v) { return llvm::isa<mlir::IndexType>(v.getType()); }",
    ),
)

NO_ARGUMENTS = r"<(?:[^;(){}]|decltype\([^;{}]*?\))*>\s*\(\s*\)"
CASTS = ("cast", "dyn_cast", "dyn_cast_or_null", "isa", "isa_and_nonnull")
UNION_CASTS = {"is": "isa", "get": "cast"}
HANDLES = ("Type", "Attribute", "Value", "Location", "AffineExpr", "TypeInterface", "AttributeInterface")
# Another library's class may have a `cast` of its own, unless it is named as a dialect's types and attributes are.
_MAY_BE_A_HANDLE = re.compile(r"(?:Type|Attr|Attribute|Value|Interface|Loc)$")
_FOREIGN = re.compile(
    r"(py|pybind11|nb|nanobind|std|c10|at)::.*|Mlir[A-Z]\w+|(bool|char|short|int|long|(un)?signed|float|double)(::\w+)*|\w+_t"
)


@rule.on(cpp.Calls(*CASTS, followed_by=NO_ARGUMENTS))
def rewrite_cast(match: Match) -> Results:
    name = _free_function(match)
    if isinstance(name, Finding):
        yield name
    elif name:
        yield _as_free_call(match, name)


def _free_function(match: Match) -> str | Finding | None:
    """The function to call instead. None if the member is not one of MLIR's old casts."""
    call, holder, target = match.call, match.holder, match.project.target
    if holder and holder.instances:
        is_mlirs = all(each is None or each.is_upstream for each in holder.declarers(call.name))
        if holder.is_llvm(*HANDLES):
            return call.name if is_mlirs and (target >= 19 or not holder.is_llvm("AffineExpr")) else None
        if any(not each.llvm_ancestor_names.isdisjoint(HANDLES) for each in holder.instances):
            return _unknown(match)  # It is one of several classes, and only some are MLIR's.
        if not is_mlirs or any(holder.declarers(call.name)):
            return None
    elif (
        _FOREIGN.fullmatch(holder.name)
        if holder
        else not (call.receiver or cpp.may_inherit_unseen(match.scope, match.start))
    ):
        return None

    # The receiver is not known, so what it is cast to decides.
    wanted = match.resolver.named_type(call.template_arguments[0]) if call.template_arguments else None
    if wanted and (wanted.pointers or _FOREIGN.fullmatch(wanted.name)):
        return None
    if not wanted or not wanted.is_llvm(*HANDLES):
        if wanted and wanted.is_fully_known:
            return None
        is_from_ods = match.code.text[call.start] == "$"  # `$_self` and the like are MLIR's.
        return call.name if is_from_ods else _unknown(match)
    if (
        holder
        and not holder.instances
        and not _MAY_BE_A_HANDLE.search(holder.name)
        and cpp.may_be_foreign_object(match)
    ):
        return _unknown(match)
    if not holder and cpp.starts_from_another_library(match):
        return _unknown(match)
    if wanted.name in ("mlir::Attribute", "mlir::Type", "mlir::Value"):  # Perhaps a union, or a PDLValue.
        if "PDLValue" in match.code.text:
            return _unknown(match)
        if call.name == "dyn_cast":
            return "dyn_cast_if_present" if target >= 17 else None
    if call.through_arrow and wanted.is_llvm("LocationAttr"):  # A Location has `->` and no `*`.
        return _unknown(match)
    return call.name if target >= 19 or not wanted.is_llvm("AffineExpr") else None


def _unknown(match: Match) -> Finding:
    cause = (
        "the receiver's type is not known: if it is an MLIR type, attribute or value, write `cast<T>(x)` and the like"
    )
    return (error if match.project.target >= 21 else warning)(match.start, cause)


@rule.on(cpp.Calls(*UNION_CASTS, followed_by=NO_ARGUMENTS, unreadable="warning"))
def rewrite_union_access(match: Match) -> Results:
    if match.project.target < 20 or not match.call.receiver or len(match.call.template_arguments) != 1:
        return
    if match.holder and match.holder.instances:
        if all(each and each.name == "PointerUnion" for each in match.holder.declarers(match.word)):
            yield _as_free_call(match, UNION_CASTS[match.word])
        return
    wanted = match.resolver.named_type(match.call.template_arguments[0])
    if not wanted or not wanted.is_llvm(*HANDLES):
        return
    has_look_alike = any(cpp.project_classes_declaring(match.code.source, match.word))
    if match.holder or has_look_alike or cpp.starts_from_another_library(match):
        yield warning(match.start, "if the receiver is a PointerUnion, write `isa<T>(x)` or `cast<T>(x)`")
    else:
        yield _as_free_call(match, UNION_CASTS[match.word])


def _as_free_call(match: Match, name: str) -> Fix:
    code, call, receiver = match.code, match["call"], match.call.receiver
    opening = f"{cpp.spell_cast(match, name)}{code.spelling(code.after(match.end), match['callee'].end)}("
    if receiver is None:
        return Fix(match.replace(call.start, call.end, opening + "*this)"))
    if match.call.through_arrow:
        pointer = match.type_of(receiver)
        opening += "" if pointer and not pointer.pointers and pointer.is_llvm("Location") else "*"
    elif receiver.kind == "parenthesized_expression" and receiver.children[0].kind != "comma_expression":
        return Fix(Edit(call.start, call.start + 1, opening), match.replace(receiver.end, call.end, ""))
    return Fix(cpp.insert(call.start, opening), match.replace(receiver.end, call.end, ")"))
