"""Spell out the conversions that MLIR's classes no longer make by themselves.

A plain `Attribute` has no `getType()` (16) and makes no `arith::ConstantOp` (17), a plain `Type` is no `ShapedType`
(17), an accessor's result may be a `TypedValue` (16), and a pattern's type converter is `const` (19). A memory
effect is on an `OpOperand` or an `OpResult`, not on a `Value` (19).
An attribute with no type answered `NoneType`, and a cast to `TypedAttr` aborts on it. So that cast is added only where
the type is cast at once, or with `--unsafe-fixes`.
"""

import re

from codemods import Edit, Example, Fix, Project, Results, cpp, error
from codemods.cpp import Match, Span

rule = cpp.Rule(
    "stricter-types",
    __doc__,
    available=16,
    due=16,
    removed=19,
    last=True,
    only_in=cpp.sees_llvm,
    example=Example(
        "auto zeros(mlir::Type type) { return mlir::DenseElementsAttr::get(type, 0); }",
        "auto zeros(mlir::Type type) { return mlir::DenseElementsAttr::get(llvm::cast<mlir::ShapedType>(type), 0); }",
    ),
)

UNTYPED = "only a `TypedAttr` has `getType()` now: cast to it, and mind that the others answered `NoneType`"
_IS_CAST = re.compile(r"\s*\.\s*(?:template\s+)?cast\s*<")
_ASKS_ITS_TYPE = re.compile(r"\.getType\(\)\s*\.\s*(\w+)")
_MUTABLE_CONVERTER = re.compile(r"[\w:]*TypeConverter ?[*&] ?\w*")
_BARE_GETTER = re.compile(r"(get\w+)\(\)")
_CONVERTER_VARIABLE = re.compile(r"((?:::)?(?:mlir::)?\w*TypeConverter)\s*[*&]\s*(\w+)\s*=\s*\*?\s*")


def _cast(match: Match, span: Span, to: str) -> Fix:
    return Fix(cpp.insert(span.start, cpp.spell(match, f"llvm::cast<mlir::{to}>(")), cpp.insert(span.end, ")"))


def _is_exactly(type: cpp.Type | None, name: str) -> bool:
    return type is not None and type.name == f"mlir::{name}" and not type.pointers


def _if_crossing(release: int, word: str) -> cpp.Vocabulary:
    """These words are everywhere, and code from this release on cannot have the fault."""

    def words(project: Project) -> set[str]:
        return {word} if project.crosses(release) else set()

    return words


@rule.on(
    cpp.Calls(among=_if_crossing(16, "getType"), query=cpp.METHOD_CALL, followed_by=r"\(\)", after=".", unreadable=None)
)
def cast_to_typed_attribute(match: Match) -> Results:
    if not _is_exactly(match.holder, "Attribute"):
        return
    finding = error(match.start, UNTYPED)
    if match.call.through_arrow:
        yield finding
    else:
        cast = _cast(match, match["receiver"].span, "TypedAttr")
        yield cast if _aborts_on_none_type(match) else Fix(*cast.edits, unsafe=finding)


def _aborts_on_none_type(match: Match) -> bool:
    code, call = match.code, match["call"]
    if member := _IS_CAST.match(code.text, call.end):
        classes = code.items(member.end() - 1)
    else:
        outer = cpp.call_with_argument(code, call.start) if code.followed_by(call.end, ")") else None
        classes = outer[0].template_arguments if outer and outer[0].name == "cast" else []
    types = [match.resolver.named_type(each) for each in classes]
    return bool(types) and all(type and type.short_name not in ("Type", "NoneType") for type in types)


@rule.on(
    cpp.Words(
        "DenseElementsAttr", "DenseIntElementsAttr", "DenseFPElementsAttr", "SplatElementsAttr", followed_by=r"::get\("
    )
)
def cast_to_shaped_type(match: Match) -> Results:
    arguments = match.code.items(match.code.text.index("(", match.end))
    is_plain = match.project.target >= 17 and arguments and _is_exactly(match.resolver.type_at(arguments[0]), "Type")
    if is_plain and cpp.may_mean(match, ("mlir", match.word)):
        yield _cast(match, arguments[0], "ShapedType")


@rule.on(cpp.Words("ConstantOp", followed_by=r">\(|::create\("))
def cast_constant_value(match: Match) -> Results:
    arguments = match.code.items(match.code.text.index("(", match.end))
    op = match.named_type if match.project.target >= 17 else None
    if (
        arguments
        and _is_exactly(op, "arith::ConstantOp")
        and _is_exactly(match.resolver.type_at(arguments[-1]), "Attribute")
    ):
        yield _cast(match, arguments[-1], "TypedAttr")


@rule.on(cpp.Words(among=_if_crossing(17, "auto"), followed_by=r"\w+\s*=[^;]*\(\);"))
def spell_out_value(match: Match) -> Results:
    """From 17 a `TypedValue` cannot be assigned a plain `Value`."""
    code, resolver = match.code, match.resolver
    name = code.word_at(code.after(match.end))
    mentions = code.words(name, code.after(match.end) + 1, match.scope.end)
    may_be_assigned = any(code.followed_by(at + len(name), "=") for at in mentions)
    variable = resolver.declarations.local(name, code.after(match.end)) if may_be_assigned else None
    values = list(cpp.assigned_values(variable)) if variable else []
    type = resolver.declared_type(variable) if variable and values else None
    is_typed = type and type.short_name == "TypedValue" and not _is_exactly(type.argument(0), "Type")
    if not variable or not is_typed or not any(_is_exactly(resolver.type_at(value), "Value") for value in values):
        return
    plain = resolver.context(match.start).resolve("::mlir::Type")
    asked = (_ASKS_ITS_TYPE.match(code.text, use + len(name)) for use in cpp.uses(variable))
    if all(plain and any(plain.declarers(each[1])) for each in asked if each):
        yield Fix(match.rename(cpp.spell(match, "mlir::Value")))
    else:
        yield error(match.start, "this `TypedValue` is assigned a plain `Value`: cast that, or make this a `Value`")


@rule.on(cpp.Calls("getTypeConverter", unreadable=None))
def make_converter_const(match: Match) -> Results:
    code, start = match.code, match["call"].start
    declared = _CONVERTER_VARIABLE.fullmatch(code.text, cpp.statement_start(code, start), start)
    if match.project.target >= 19 and declared and match.holder and match.holder.is_llvm("ConversionPattern"):
        if not all(each and each.is_upstream for each in match.holder.declarers(match.word)):
            return
        yield Fix(Edit(declared.start(), declared.start(), "const "))


@rule.on(cpp.Calls("getTypeConverter", followed_by=r"\(\)\s*[,)]", unreadable=None))
def report_converter_passed_on(match: Match) -> Results:
    code, start = match.code, match["call"].start
    argument = code.before(start) if code.preceded_by(start, "*") else start
    found = cpp.call_with_argument(code, argument) if match.project.crosses(19) else None
    holder = match.holder if found else None
    if not found or not holder or not holder.is_llvm("ConversionPattern"):
        return
    types = ["".join(each.parameters[found[1] :][:1]) for each in match.resolver.overloads(found[0])]
    is_upstreams = all(each and each.is_upstream for each in holder.declarers(match.word))
    if is_upstreams and types and all(map(_MUTABLE_CONVERTER.fullmatch, types)):
        yield error(start, "a pattern's type converter is now `const`: make the parameter that takes it `const` too")


@rule.on(cpp.Words("Read", "Write", "Allocate", "Free", after="MemoryEffects::", followed_by=r"::get\(\)\s*,"))
def put_effect_on_operand(match: Match) -> Results:
    code = match.code
    found = cpp.call_with_argument(code, match.name_start) if match.project.target >= 19 else None
    target = found[0].arguments[1] if found and found[1] == 0 else None
    getter, op = target and _BARE_GETTER.fullmatch(code.text, *target), match.resolver.this(match.start)
    if not target or not getter or not op or len(op.classes) != 1 or op.classes[0].written_members(getter[1]):
        return
    for slot in op.classes[0].slots or ():
        if getter[1] == slot.getter and slot.arity == "one":
            if slot.role == "operand":
                yield Fix(Edit(*getter.span(1), f"&{getter[1]}Mutable"))
            elif slot.role == "result":
                yield _cast(match, target, "OpResult")


@rule.on(
    cpp.Calls("replaceAllUsesWith", "replaceUsesWithIf", "replaceAllUsesExcept", query=cpp.METHOD_CALL, unreadable=None)
)
def report_const_value(match: Match) -> Results:
    variable = match.resolver.declarations.local(match["receiver"].text, match.start)
    if (
        match.project.target >= 19
        and variable
        and variable.type.startswith("const")
        and _is_exactly(match.holder, "Value")
    ):
        yield error(match.start, "a `const Value` can no longer have its uses replaced: drop the `const`")
