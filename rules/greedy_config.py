"""Configure the greedy driver with `GreedyRewriteConfig`'s setters and getters, not its fields.

From 19, `enableRegionSimplification` is a level: `true` is `Aggressive`, and not `Normal`. The driver takes an op
in place of the list of its regions.
"""

import re

from codemods import Example, Fix, Results, Rule, cpp, error, warning
from codemods.cpp import Match, Span

rule = Rule(
    "greedy-config",
    __doc__,
    available=19,
    due=19,
    removed=21,
    example=Example(
        "void tune(GreedyRewriteConfig &config) { config.maxIterations = config.maxNumRewrites; }",
        "void tune(GreedyRewriteConfig &config) { config.setMaxIterations(config.getMaxNumRewrites()); }",
    ),
)

ACCESSORS = {
    "cseConstants": ("enableConstantCSE", "isConstantCSEEnabled"),
    "enableRegionSimplification": ("setRegionSimplificationLevel", "getRegionSimplificationLevel"),
    "fold": ("enableFolding", "isFoldingEnabled"),
    "listener": ("setListener", "getListener"),
    "maxIterations": ("setMaxIterations", "getMaxIterations"),
    "maxNumRewrites": ("setMaxNumRewrites", "getMaxNumRewrites"),
    "scope": ("setScope", "getScope"),
    "strictMode": ("setStrictness", "getStrictness"),
    "useTopDownTraversal": ("setUseTopDownTraversal", "getUseTopDownTraversal"),
}
LEVELS = {"true": "mlir::GreedySimplifyRegionLevel::Aggressive", "false": "mlir::GreedySimplifyRegionLevel::Disabled"}
NO_AGGREGATE = "GreedyRewriteConfig is no longer an aggregate: chain its setters"
_FILLED_BRACES = re.compile(r"\{\s*[^\s}]")
_REGIONS_OF = re.compile(r"\s*->\s*getRegions\(\)$")
_MODIFIES = re.compile(r"\s*(?:[-+*/|&^]=|\+\+|--)")


@rule.on(cpp.Members(*ACCESSORS, followed_by=r"[^(\s]", after="."))
def rewrite_field(match: Match) -> Results:
    code, holder = match.code, match.holder
    if not holder or not holder.is_a("GreedyRewriteConfig"):
        if (
            not holder
            and match.word in ("useTopDownTraversal", "enableRegionSimplification")
            and match.project.target >= 21
        ):
            yield warning(match.start, "if this is a field of GreedyRewriteConfig, use its setter or getter")
        return
    sign = code.after(match.end)
    is_assigned = code.text[sign] == "=" != code.text[sign + 1]
    value = cpp.initializer_after(code, sign) if is_assigned else None
    if value and match.word == "enableRegionSimplification" and (as_level := _as_level(match, value)):
        yield as_level
    elif match.project.target < 21:
        return
    elif value and code.followed_by(value.end, ";") and not code.preceded_by(match["call"].start, "="):
        setter = match.replace(match.start, value.start, ACCESSORS[match.word][0] + "(")
        yield Fix(setter, cpp.insert(value.end, ")"))
    elif is_assigned or _MODIFIES.match(code.text, match.end) or code.preceded_by(match["call"].start, "++", "--", "&"):
        yield error(match.start, "GreedyRewriteConfig's fields are private: use the setter", ACCESSORS[match.word][0])
    else:
        yield Fix(match.rename(ACCESSORS[match.word][1] + "()"))


def _as_level(match: Match, value: Span) -> Fix | None:
    levels = {flag: cpp.spell(match, level) for flag, level in LEVELS.items()}
    if (text := match.code.text[slice(*value)]) in levels:
        return Fix(match.replace(*value, levels[text]))
    type = match.resolver.type_at(value)
    if type and type.is_a("bool") and cpp.is_postfix(match.code, value):
        return Fix(cpp.insert(value.end, f" ? {levels['true']} : {levels['false']}"))
    return None


@rule.on(cpp.Calls("applyPatternsAndFoldGreedily", "applyPatternsGreedily", unreadable=None))
def update_driver_call(match: Match) -> Results:
    """The overload for an op has always run the driver on that op's regions."""
    code, arguments = match.code, match.call.arguments
    if len(arguments) < 2 or not cpp.may_mean(match, ("mlir", match.word)):
        return
    regions = _REGIONS_OF.search(code.text, *arguments[0])
    if regions and cpp.is_postfix(code, arguments[0]):
        yield Fix(match.replace(*regions.span(), ""))
    elif (type := match.resolver.type_at(arguments[0])) and type.is_a("ArrayRef", "SmallVectorImpl"):
        yield error(match.start, "the greedy driver now takes an op or one region, not a list of regions")
    if match.project.target >= 21 and arguments[2:] and _FILLED_BRACES.match(code.text, arguments[2].start):
        yield error(arguments[2].start, NO_AGGREGATE)


@rule.on(cpp.Words("GreedyRewriteConfig", followed_by=r"(\w+\s*)?(=\s*)?\{\s*[^\s}]"))
def report_aggregate(match: Match) -> Results:
    if (
        match.project.target >= 21
        and not cpp.is_being_declared(match)
        and not match.code.preceded_by(match.name_start, "public", ":", "->")
    ):
        yield error(match.start, NO_AGGREGATE)
