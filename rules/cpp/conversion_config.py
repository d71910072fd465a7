"""Pass the set of ops that a partial conversion leaves in a `ConversionConfig`.

The config is built in place, so the call may stand in any expression.
"""

from codemods import Change, Example, Fix, Results, Rule, cpp
from codemods.cpp import Match

from .._crossing import crossing

rule = Rule(
    "conversion-config",
    __doc__,
    available=19,
    due=19,
    only_in=cpp.sees_llvm,
    example=Example(
        "auto done = mlir::applyPartialConversion(op, target, patterns, nullptr);",
        "auto done = mlir::applyPartialConversion(op, target, patterns);",
    ),
)

CONVERSION_CONFIG = Change("conversion-config", 19, has="mlir::ConversionConfig")


@rule.on(cpp.Calls("applyPartialConversion", unreadable=None), when=crossing(CONVERSION_CONFIG))
def wrap_set(match: Match) -> Results:
    arguments = match.call.arguments
    if len(arguments) != 4 or not cpp.may_mean(match, ("mlir", match.word)):
        return
    ops = arguments[3]
    type = match.resolver.type_at(ops)
    if match.code.compact(*ops) == "nullptr":
        yield Fix(match.replace(arguments[2].end, ops.end, ""))
    elif (match.code.text[ops.start] == "&" or (type and type.pointers)) and match.scope.nearest(cpp.Kind.FUNCTION):
        config = next(cpp.fresh_names(match.scope.outermost_local or match.scope, "config"))
        opening = f"[&] {{ {cpp.spell(match, 'mlir::ConversionConfig')} {config}; {config}.unlegalizedOps = "
        yield Fix(cpp.insert(ops.start, opening), cpp.insert(ops.end, f"; return {config}; }}()"))
