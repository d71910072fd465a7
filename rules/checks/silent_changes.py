"""Warn of code that still compiles, but no longer does what it did.

A dynamic size is no longer -1 (16). The inliner and the translation to LLVM IR need one more registration (17).
`scf.parallel` ends in `scf.reduce` (18). A region taken in a conversion pattern is no longer converted (19).
An `APInt`'s value must fit its width (20).
"""

import re

from codemods import Example, Results, Rule, cpp, error, warning
from codemods.cpp import Match
from codemods.cpp.sites.built_ops import built_at

rule = Rule(
    "silent-changes",
    __doc__,
    available=16,
    due=16,
    last=True,
    only_in=cpp.sees_llvm,
    example=Example("Type row(Type element) { return RankedTensorType::get({-1}, element); }", finding="kDynamic"),
)

DYNAMIC = "a dynamic size is no longer -1: use `ShapedType::kDynamic` or `ShapedType::isDynamic`"
REGISTRATIONS = {
    "createInlinerPass": ("func::registerInlinerExtension", ("InlinerExtension", "registerAllExtensions")),
    "registerLLVMDialectTranslation": (
        "registerBuiltinDialectTranslation",
        ("BuiltinDialectTranslation", "registerAllToLLVMIR"),
    ),
}
_MINUS_ONE = re.compile(r"(?:^|[{(,=?:])\s*-\s*1(?:[lL]+)?\s*(?:[,)};:]|$)")
_TESTS_FOR_MINUS_ONE = re.compile(r"\s*(?:[=!]=\s*-\s*1\b)")


@rule.on(cpp.Words("RankedTensorType", "MemRefType", followed_by=r"::get\("))
def warn_of_dynamic_size(match: Match) -> Results:
    code = match.code
    for shape in code.items(code.text.index("(", match.end))[:1] if match.project.crosses(16) else ():
        variable = match.resolver.declarations.local(code.compact(*shape), shape.start)
        places = [variable.offset, *cpp.uses(variable)] if variable and variable.role == "variable" else []
        for start, end in [shape, *((at, cpp.statement_end(code, at)) for at in places if at < match.start)]:
            if found := _MINUS_ONE.search(code.text[start:end]):
                yield warning(code.text.index("-", start + found.start()), DYNAMIC)


@rule.on(cpp.Words("getDimSize", "getShape", followed_by=r"\([^;]*?[=!]=\s*-\s*1"))
def warn_of_dynamic_test(match: Match) -> Results:
    code = match.code
    end = code.closing(code.after(match.end)) + 1
    end = code.closing(end) + 1 if code.text[end] == "[" else end
    if match.project.crosses(16) and _TESTS_FOR_MINUS_ONE.match(code.text, end):
        yield warning(match.start, DYNAMIC)


@rule.on(cpp.Words(*REGISTRATIONS, followed_by=r"\("))
def warn_of_registration(match: Match) -> Results:
    needed, signs = REGISTRATIONS[match.word]
    if match.project.crosses(17) and not any(map(match.project.mentions, signs)):
        yield warning(match.start, f"this now fails at run time unless `{needed}` is called too")


@rule.on(cpp.Words("YieldOp", after="scf::", followed_by=r">\(|::create"))
def warn_of_parallel_yield(match: Match) -> Results:
    function = match.scope.nearest(cpp.Kind.FUNCTION)
    text = match.code.text[function.start : function.end] if function else ""
    if (
        match.project.crosses(18)
        and not built_at(match)[1]
        and re.search(r"create<[\w:]*scf::ParallelOp>|scf::ParallelOp::create", text)
        and "ReduceOp" not in text
    ):
        yield warning(match.start, "if this ends an `scf.parallel`, it must now be an `scf::ReduceOp`")


@rule.on(cpp.Words("takeBody", after=".", followed_by=r"\("))
def warn_of_taken_region(match: Match) -> Results:
    function = match.scope.nearest(cpp.Kind.FUNCTION)
    if (
        function
        and match.project.crosses(18)
        and "ConversionPatternRewriter" in match.code.text[function.head_start : function.start]
    ):
        yield warning(
            match.start,
            "these ops may no longer be converted: move them with `inlineRegionBefore`, before any replacement",
        )


@rule.on(cpp.Words("APInt", followed_by=r"\w*\s*\([^;()]*(\([^;()]*\)[^;()]*)*,\s*-\s*\d+\s*\)"))
def warn_of_negative_value(match: Match) -> Results:
    if match.project.crosses(20) and len(match.code.items(match.code.text.index("(", match.end))) == 2:
        yield warning(match.start, "a negative value now asserts unless `isSigned` is passed")


@rule.on(cpp.Words("Read", "Write", "Allocate", "Free", after="MemoryEffects::", followed_by=r"::get\(\)\s*,"))
def report_effect_on_value(match: Match) -> Results:
    found = cpp.call_with_argument(match.code, match.name_start)
    target = match.resolver.type_at(found[0].arguments[1]) if found and found[1] == 0 else None
    if match.project.target >= 19 and target and target.short_name in ("Value", "TypedValue") and not target.pointers:
        yield error(
            match.start, "an effect is now on an `OpOperand *`, an `OpResult` or a `BlockArgument`, not a `Value`"
        )


@rule.on(cpp.Words("applyPassManagerCLOptions", followed_by=r"\("))
def warn_of_ignored_result(match: Match) -> Results:
    if match.project.crosses(17) and match.code.preceded_by(match.name_start, ";", "{", "}"):
        yield warning(match.start, "this now returns a `LogicalResult` and no longer exits: check it")
