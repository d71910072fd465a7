"""Configure the greedy driver with `GreedyRewriteConfig`'s setters and getters, not its fields.

From 19, `enableRegionSimplification` is a level: `true` is `Aggressive`, and not `Normal`, and a read of the flag
compares it with `Disabled`. The driver takes an op in place of the list of its regions.
"""

import re

from codemods import Example, Finding, Fix, Results, cpp, error, warning
from codemods.cpp import Match, Span

rule = cpp.Rule(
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
FLAG_OR_LEVEL = f"this field was a `bool` before 19, and is now a `{LEVEL}`: pass --from, or change it by hand"
_COMMON_WORDS = ("fold", "listener", "scope")
_FILLED_BRACES = re.compile(r"\{\s*[^\s}]")
_REGIONS_OF = re.compile(r"\s*->\s*getRegions\(\)$")
_MODIFIES = re.compile(r"\s*(?:(?:[-+*/%|&^]|<<|>>)=|\+\+|--)")
_BINDS_A_REFERENCE = re.compile(r"(?!const\b).*&\s*\w+\s*=\s*", re.DOTALL)
_COMPARED_WITH_LEVEL = re.compile(rf"\s*[=!]=\s*[\w:]*{LEVEL}\b")
_GIVEN_AS_LEVEL = re.compile(rf"(?:{LEVEL}::\w+\s*[=!]=|{FLAG}\s*=|setRegionSimplificationLevel\(|switch\s*\()\s*$")
_NAMES_A_LEVEL = re.compile(rf"{LEVEL}::\w+$|(?:\.|->)(?:{FLAG}|getRegionSimplificationLevel\(\))$")


@rule.on(cpp.Members(*ACCESSORS, followed_by=r"[^(\s]", after="."))
def rewrite_field(match: Match) -> Results:
    code, holder, is_private = match.code, match.holder, match.project.target >= 21
    has_changed = is_private or (match.word == FLAG and match.project.crosses(19))
    if not holder and has_changed and match.word not in _COMMON_WORDS:
        yield warning(match.start, "if this is a field of GreedyRewriteConfig, use its setter or getter")
    if not holder or not holder.is_llvm("GreedyRewriteConfig") or _is_projects_field(holder, match.word):
        return
    sign = code.after(match.end)
    is_assigned = code.text[sign] == "=" != code.text[sign + 1]
    value = cpp.initializer_after(code, sign) if is_assigned else None
    is_changed = is_assigned or _is_changed_in_place(match)
    setter, getter = ACCESSORS[match.word]
    if match.word == FLAG and (result := _follow_flag(match, value, is_changed)):
        yield result
    elif not is_private:
        return
    elif value and _is_plain_assignment(match, value):
        yield Fix(match.replace(match.start, value.start, setter + "("), cpp.insert(value.end, ")"))
    elif is_changed:
        yield error(match.start, "GreedyRewriteConfig's fields are private: use the setter", setter)
    else:
        yield Fix(match.rename(getter + "()"))


def _is_projects_field(holder: cpp.Type, name: str) -> bool:
    return any(each and not each.is_upstream for each in holder.declarers(name))


def _is_changed_in_place(match: Match) -> bool:
    code, start = match.code, match["call"].start
    if _MODIFIES.match(code.text, match.end) or code.preceded_by(start, "++", "--"):
        return True
    if code.followed_by(match.end, "->"):
        return False
    is_pointed_at = code.preceded_by(start, "&") and not code.preceded_by(start, "&&")
    return is_pointed_at or bool(_BINDS_A_REFERENCE.fullmatch(code.text, cpp.statement_start(code, start), start))


def _is_plain_assignment(match: Match, value: Span) -> bool:
    """A setter has another result than `=`, and runs its receiver before the value, not after."""
    return _is_statement(match, value) and (cpp.is_pure(match, match.call.receiver) or cpp.is_pure_at(match, value))


def _is_statement(match: Match, value: Span) -> bool:
    code, start = match.code, match["call"].start
    is_first = cpp.unbraced_statement_start(code, start) == start or code.preceded_by(start, ":")
    is_first = is_first and "?" not in code.text[cpp.statement_start(code, start) : start]
    return is_first and code.followed_by(value.end, ";")


def _follow_flag(match: Match, value: Span | None, is_changed: bool) -> Fix | Finding | None:
    """None if this use treats the field as a level."""
    if is_changed and not value:
        return error(match.start, f"this field is now a `{LEVEL}`: give it one") if match.project.crosses(19) else None
    is_flag = _is_flag(match, value) if value else _is_read_as_flag(match)
    if is_flag is None and not match.project.surely_crosses(19):
        report = error if match.project.target >= 21 else warning
        return report(match.start, FLAG_OR_LEVEL) if match.project.crosses(19) else None
    if is_flag is False:
        return None
    if value and not _is_statement(match, value):
        return error(match.start, f"this field is now a `{LEVEL}`: give it one in a statement of its own")
    return _as_level(match, value) if value else _as_flag(match)


def _is_flag(match: Match, value: Span) -> bool | None:
    """None if the value may be a level as well."""
    if _NAMES_A_LEVEL.search(match.code.text, *value) and not _is_test(match, value):
        return False
    type = match.resolver.type_at(value)
    local = match.resolver.declarations.local(match.code.compact(*value), value.start)
    if local and "auto" in local.type and local.initializer and FLAG in match.code.compact(*local.initializer):
        return None
    if type and type.is_llvm(LEVEL):
        return False
    return True if _is_test(match, value) or (type and type.is_llvm("bool", "int", "unsigned")) else None


def _is_test(match: Match, value: Span) -> bool:
    node = cpp.parse_expression(match.code, *value)
    return node is not None and node.kind in ("unary_expression", "binary_expression")


def _is_read_as_flag(match: Match) -> bool | None:
    """None if a level would do here as well."""
    code, start = match.code, match["call"].start
    if _COMPARED_WITH_LEVEL.match(code.text, match.end):
        return False
    if code.followed_by(match.end, "&&", "||", "?") or code.preceded_by(start, "!", "&&", "||"):
        return True
    if _GIVEN_AS_LEVEL.search(code.text, max(start - 200, 0), start):
        return False
    if code.preceded_by(start, "(") and code.word_before(code.before(start)) in ("if", "while", "assert"):
        return True if code.followed_by(match.end, ")") else None
    destination = match.resolver.destination(start) if code.followed_by(match.end, ";") else None
    return not destination.is_llvm(LEVEL) if destination else None


def _as_level(match: Match, value: Span) -> Fix:
    levels = {flag: cpp.spell(match, level) for flag, level in LEVELS.items()}
    if (text := match.code.text[slice(*value)]) in levels:
        return Fix(match.replace(*value, levels[text]))
    choice = f" ? {levels['true']} : {levels['false']}"
    if cpp.is_postfix(match.code, value) or _is_test(match, value):
        return Fix(cpp.insert(value.end, choice))
    return Fix(cpp.insert(value.start, "("), cpp.insert(value.end, ")" + choice))


def _as_flag(match: Match) -> Fix:
    code, start = match.code, match["call"].start
    comparison = f" != {cpp.spell(match, LEVELS['false'])}"
    is_whole = code.preceded_by(start, "(", ",", " =", "return") and code.followed_by(match.end, ")", ",", ";")
    if is_whole:
        return Fix(cpp.insert(match.end, comparison))
    return Fix(cpp.insert(start, "("), cpp.insert(match.end, comparison + ")"))


@rule.on(cpp.Calls("applyPatternsAndFoldGreedily", "applyPatternsGreedily", unreadable=None))
def update_driver_call(match: Match) -> Results:
    """The overload for an op has always run the driver on that op's regions."""
    code, arguments = match.code, match.call.arguments
    if len(arguments) < 2 or not cpp.may_mean(match, ("mlir", match.word)):
        return
    regions = _REGIONS_OF.search(code.text, *arguments[0])
    owner = match.resolver.type_at(Span(arguments[0].start, regions.start())) if regions else None
    if regions and cpp.is_postfix(code, arguments[0]) and (not owner or owner.is_llvm("Operation", "OpState")):
        yield Fix(match.replace(*regions.span(), ""))
    elif (type := match.resolver.type_at(arguments[0])) and type.is_llvm("ArrayRef", "SmallVectorImpl"):
        yield error(match.start, "the greedy driver now takes an op or one region, not a list of regions")
    if match.project.target >= 21 and arguments[2:] and _FILLED_BRACES.match(code.text, arguments[2].start):
        yield error(arguments[2].start, NO_AGGREGATE)


@rule.on(cpp.Words("GreedyRewriteConfig", followed_by=r"(\w+\s*)?(=\s*)?\{\s*[^\s}]"))
def report_aggregate(match: Match) -> Results:
    if (
        match.project.target >= 21
        and cpp.may_mean(match, ("mlir", match.word))
        and not match.code.preceded_by(match.name_start, "public", ":", "->")
    ):
        yield error(match.start, NO_AGGREGATE)
