"""Configure the greedy driver with `GreedyRewriteConfig`'s setters and getters, not its fields.

From 19, `enableRegionSimplification` is a level: `true` is `Aggressive`, and not `Normal`, and a read of the flag
compares it with `Disabled`. The driver takes an op in place of the list of its regions.
"""

from codemods import Change, Example, Finding, Fix, Results, Rule, cpp, error, warning
from codemods.cpp import Match, Span, Usage

from ._own_members import is_own_member

rule = Rule(
    "greedy-config",
    __doc__,
    available=19,
    due=19,
    removed=21,
    only_in=cpp.sees_llvm,
    example=Example(
        "void tune(GreedyRewriteConfig &config) { config.maxIterations = config.maxNumRewrites; }",
        "void tune(GreedyRewriteConfig &config) { config.setMaxIterations(config.getMaxNumRewrites()); }",
    ),
)

SIMPLIFICATION_LEVELS = Change(
    "greedy-simplification-levels",
    19,
    has="mlir::GreedySimplifyRegionLevel",
    advice="this field was a `bool` before 19, and is now a `GreedySimplifyRegionLevel`: "
    "pass --from, or change it by hand",
)
SETTERS = Change(
    "greedy-setters",
    21,
    has="mlir::GreedyRewriteConfig::setMaxIterations",
    advice="GreedyRewriteConfig's fields are private: use the setter",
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
FLAG, LEVEL = "enableRegionSimplification", "GreedySimplifyRegionLevel"
LEVELS = {"true": f"mlir::{LEVEL}::Aggressive", "false": f"mlir::{LEVEL}::Disabled"}
NO_AGGREGATE = "GreedyRewriteConfig is no longer an aggregate: chain its setters"
_COMMON_WORDS = ("fold", "listener", "scope")
_REGIONS = cpp.Pattern("$OP->getRegions()")


@rule.on(cpp.Members(*ACCESSORS, followed_by=r"[^(\s]", after="."))
def rewrite_field(match: Match) -> Results:
    holder, is_private = match.holder, match.project.has(SETTERS)
    has_changed = is_private or (match.word == FLAG and match.project.crosses(SIMPLIFICATION_LEVELS))
    if not holder and has_changed and match.word not in _COMMON_WORDS:
        yield warning(match.start, "if this is a field of GreedyRewriteConfig, use its setter or getter")
    if not holder or not holder.is_llvm("GreedyRewriteConfig") or is_own_member(holder, match.word):
        return
    field = cpp.usage_of(match["call"])
    value = field.assigned_value
    setter, getter = ACCESSORS[match.word]
    if match.word == FLAG and (result := _follow_flag(match, field)):
        yield result
    elif not is_private:
        return
    elif cpp.hides_member(holder, setter if value else getter):
        yield SETTERS.report(
            match.start, f"`GreedyRewriteConfig::{setter if value else getter}`, which this class hides"
        )
    elif value and _is_plain_assignment(match, value):
        yield Fix(match.replace(match.start, value.start, setter + "("), cpp.insert(value.end, ")"))
    elif field.may_be_written:
        yield SETTERS.report(match.start, setter)
    else:
        yield Fix(match.rename(getter + "()"))


def _is_plain_assignment(match: Match, value: Span) -> bool:
    """A setter has another result than `=`, and runs its receiver before the value, not after."""
    return _is_statement(match, value) and (cpp.is_pure(match, match.call.receiver) or cpp.is_pure_at(match, value))


def _is_statement(match: Match, value: Span) -> bool:
    """Whether the assignment of `value` to the field is a whole statement."""
    return Usage(match.code, Span(match["call"].start, value.end)).is_statement


def _follow_flag(match: Match, field: Usage) -> Fix | Finding | None:
    """Turns a use of the field as a `bool` into one as a level. None if it needs no change."""
    project, value = match.project, field.assigned_value
    if field.is_modified and not value:
        needs_level = project.crosses(SIMPLIFICATION_LEVELS)
        return error(match.start, f"this field is now a `{LEVEL}`: give it one") if needs_level else None
    is_flag = _is_flag(match, value) if value else _is_read_as_flag(field)
    if is_flag is None and cpp.is_written_for_later(match.code.source, match.start, SIMPLIFICATION_LEVELS.release):
        return None
    if is_flag is None and not project.surely_crosses(SIMPLIFICATION_LEVELS):
        if not project.crosses(SIMPLIFICATION_LEVELS):
            return None
        return SIMPLIFICATION_LEVELS.report(match.start, severity="error" if project.has(SETTERS) else "warning")
    if is_flag is False:
        return None
    if value and not _is_statement(match, value):
        return error(match.start, f"this field is now a `{LEVEL}`: give it one in a statement of its own")
    return _as_level(match, value) if value else _as_flag(match)


def _is_flag(match: Match, value: Span) -> bool | None:
    """Whether the value is a `bool`, and not a level. None if it may be either."""
    node = cpp.parse_expression(match.code, *value)
    if _is_enumerator(node) or _reads_the_field(node):
        return False
    local = cpp.local_at(match.code, value)
    if local and "auto" in local.type and local.initializer and FLAG in match.code.compact(*local.initializer):
        return None
    type = match.type_of(node)
    if type and type.is_llvm(LEVEL):
        return False
    return True if _is_test(node) or (type and type.is_llvm("bool", "int", "unsigned")) else None


def _last_name(node: cpp.Node | None) -> cpp.Call | None:
    """Both branches of a `?:` have one type, so the second is enough."""
    while node and node.kind == "conditional_expression":
        node = node["alternative"]
    return cpp.parts_of(node)


def _is_enumerator(node: cpp.Node | None) -> bool:
    name = _last_name(node)
    return name is not None and name.qualifier.endswith(LEVEL)


def _reads_the_field(node: cpp.Node | None) -> bool:
    name = _last_name(node)
    return name is not None and name.receiver is not None and name.name in (FLAG, ACCESSORS[FLAG][1])


def _is_test(node: cpp.Node | None) -> bool:
    return node is not None and node.kind in ("unary_expression", "binary_expression")


def _is_read_as_flag(field: Usage) -> bool | None:
    """Whether the code wants a `bool` here, and not a level. None if either would do."""
    other = field.compared_with
    if other and _is_enumerator(cpp.parse_expression(field.code, *other)):
        return False
    if field.operator_after in ("&&", "||", "?") or field.operator_before in ("!", "&&", "||"):
        return True
    if field.assigned_name == FLAG or field.enclosing_keyword in ("switch", ACCESSORS[FLAG][0]):
        return False
    if field.is_condition or field.enclosing_keyword == "assert":
        return True
    destination = field.destination
    return not destination.is_llvm(LEVEL) if destination else None


def _as_level(match: Match, value: Span) -> Fix:
    levels = {flag: cpp.spell(match, level) for flag, level in LEVELS.items()}
    node = cpp.parse_expression(match.code, *value)
    if node and node.kind in levels:
        return Fix(match.replace(*value, levels[node.kind]))
    choice = f" ? {levels['true']} : {levels['false']}"
    if cpp.is_postfix(match.code, value) or _is_test(node):
        return Fix(cpp.insert(value.end, choice))
    return Fix(cpp.insert(value.start, "("), cpp.insert(value.end, ")" + choice))


def _as_flag(match: Match) -> Fix:
    field, comparison = match["call"], f" != {cpp.spell(match, LEVELS['false'])}"
    if cpp.stands_alone(match.code, field.span):
        return Fix(cpp.insert(field.end, comparison))
    return Fix(cpp.insert(field.start, "("), cpp.insert(field.end, comparison + ")"))


@rule.on(cpp.Calls("applyPatternsAndFoldGreedily", "applyPatternsGreedily", unreadable=None))
def update_driver_call(match: Match) -> Results:
    """The overload for an op has always run the driver on that op's regions."""
    code, arguments = match.code, match.call.arguments
    if len(arguments) < 2 or not cpp.may_mean(match, ("mlir", match.word)):
        return
    regions = _REGIONS.match(code, arguments[0])
    owner = regions.type_of_hole("OP") if regions else None
    if regions and (not owner or owner.is_llvm("Operation", "OpState")):
        yield Fix(match.replace(*regions.node.span, regions["OP"].spelling))
    elif (type := match.resolver.type_at(arguments[0])) and type.is_llvm("ArrayRef", "SmallVectorImpl"):
        yield error(match.start, "the greedy driver now takes an op or one region, not a list of regions")
    if match.project.has(SETTERS) and len(arguments) > 2 and cpp.braced_items(code, arguments[2]):
        yield error(arguments[2].start, NO_AGGREGATE)


@rule.on(cpp.Words("GreedyRewriteConfig", followed_by=r"(\w+\s*)?(=\s*)?\{\s*[^\s}]"))
def report_aggregate(match: Match) -> Results:
    if (
        match.project.has(SETTERS)
        and cpp.may_mean(match, ("mlir", match.word))
        and not match.code.preceded_by(match.name_start, "public", ":", "->")
    ):
        yield error(match.start, NO_AGGREGATE)
