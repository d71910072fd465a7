"""Follow the changes to `RegionSuccessor`, `RegionBranchPoint` and the hooks of the region branch interfaces.

From 19 `getSuccessorRegions` takes a branch point in place of an index and operands. From 22 the parent successor
holds its op, a branch point is a terminator and not a region, and the hooks that give operands take a successor.
`RegionSuccessor({})` still compiles, and asserts. A site is reported if the code does not show the op.
"""

import re

from codemods import Change, Edit, Example, Fix, Results, Rule, cpp
from codemods.cpp import Match, Span

from .._crossing import crossing

rule = Rule(
    "region-branches",
    __doc__,
    available=19,
    due=19,
    only_in=cpp.sees_llvm,
    example=Example(
        "auto leave(mlir::Operation *op) { return mlir::RegionSuccessor(op->getResults()); }",
        "auto leave(mlir::Operation *op) { return mlir::RegionSuccessor(op, op->getResults()); }",
    ),
)

BRANCH_POINTS = Change("region-branch-points", 19, has="mlir::RegionBranchPoint")
PARENT_HOLDS_OP = Change(
    "parent-successor-holds-op",
    22,
    has="mlir::RegionBranchPoint::getTerminatorPredecessorOrNull",
    advice="from 22 the parent successor takes its op and a range of its results: write `RegionSuccessor(op, results)`",
)
POINT_IS_TERMINATOR = Change(
    "branch-point-is-terminator",
    22,
    has="mlir::RegionBranchPoint::getTerminatorPredecessorOrNull",
    advice="from 22 a `RegionBranchPoint` is a terminator: its region is that of `getTerminatorPredecessorOrNull()`",
)

_OPERAND_HOOKS = ("getEntrySuccessorOperands", "getMutableSuccessorOperands", "getSuccessorOperands")
_SUCCESSOR_HOOKS = ("getSuccessorRegions", "getEntrySuccessorRegions")
_RANGES = ("ResultRange", "result_range", "_RangeOf")
_RESULT_GETTERS = ("getResults", "getODSResults")
_INDEX = re.compile(r"(?:std::optional|(?:\w+::)?Optional)<unsigned(?: int)?>")


def _variable(match: Match, parameter: cpp.Parameter) -> cpp.Declaration | None:
    return match.resolver.declarations.local(parameter.name, match.body.start + 1) if match.body else None


def _declared_parameters(match: Match) -> list[cpp.Parameter]:
    signature = match.signature
    return signature.parameters if signature and signature.is_declaration else []


def _is_in_op(match: Match) -> bool:
    owner = match.declaring_class
    return owner is not None and owner.is_llvm("OpState")


# The parent successor.


@rule.on(cpp.Words("RegionSuccessor"), when=crossing(PARENT_HOLDS_OP))
def give_parent_its_op(match: Match) -> Results:
    if not cpp.may_mean(match, ("mlir", "RegionSuccessor")):
        return
    code = match.code
    if match.name.is_constructed:
        yield from _complete(match, code.after(match.end))
    elif match.name.is_type_of_variable and not _is_function(match):
        opening = code.after(code.after(match.end) + len(code.word_at(code.after(match.end))))
        if code.text[opening] in "({":
            yield from _complete(match, opening)
    elif successors := _list_declared_with(match):
        for usage in cpp.usages(successors):
            yield from _complete_appended(match, usage)


def _is_function(type: Match) -> bool:
    start = type.code.after(type.end)
    declared = type.resolver.declarations.at(start, type.code.word_at(start))
    return declared is None or declared.role != "variable"


def _list_declared_with(element: Match) -> cpp.Declaration | None:
    """The `list` in `Vector<RegionSuccessor> &list`."""
    code = element.code
    opening = code.enclosing_angle(element.start)
    if opening < 0 or code.after(opening + 1) != element.name_start:
        return None
    start = code.after(code.closing(opening) + 1)
    if code.text[start] == "&":
        start = code.after(start + 1)
    declared = element.resolver.declarations.at(start, code.word_at(start))
    return declared if declared and declared.role in ("variable", "parameter") else None


def _complete_appended(match: Match, successors: cpp.Usage) -> Results:
    code, member = match.code, successors.member
    if not member or member.arguments is None:
        return
    opening = code.opening(member.result.span.end - 1)
    if member.name == "emplace_back":
        yield from _complete(match, opening)
    elif member.name == "push_back" and len(member.arguments) == 1:
        start, end = member.arguments[0]
        if code.text[start] == "{":
            yield from _complete(match, start)
        elif _is_range(match, member.arguments[0]):
            op = _parent_op(match, member.arguments[0])
            yield Fix(cpp.insert(start, f"{{{op}, "), cpp.insert(end, "}")) if op else PARENT_HOLDS_OP.report(start)


def _complete(match: Match, opening: int) -> Results:
    """Adds the op to the constructor's arguments, if they are those of an old parent successor."""
    code = match.code
    arguments = code.items(opening)
    site = match.start if opening <= code.after(match.end) else opening
    if not arguments or (len(arguments) == 1 and code.compact(*arguments[0]) in ("{}", "{ }", "nullptr")):
        op = _op_of_hook(match, opening)
        no_results = f"{op}, {op}->getResults().take_front(0)"
        yield Fix(match.replace(opening + 1, code.closing(opening), no_results)) if op else PARENT_HOLDS_OP.report(site)
    elif len(arguments) == 1 and _is_range(match, arguments[0]):
        op = _parent_op(match, arguments[0])
        yield Fix(cpp.insert(arguments[0].start, f"{op}, ")) if op else PARENT_HOLDS_OP.report(site)


def _is_range(match: Match, argument: Span) -> bool:
    type = match.resolver.type_at(argument)
    if type and type.instances:
        return type.is_a(*_RANGES, "ValueRange") and not type.pointers
    call = _call_at(match, argument)
    return (type is not None and type.short_name in _RANGES) or (call is not None and call.name in _RESULT_GETTERS)


def _call_at(match: Match, span: Span) -> cpp.Call | None:
    node = cpp.parse_expression(match.code, *span)
    return cpp.call_parts(node) if node else None


def _parent_op(match: Match, results: Span) -> str:
    """The op that the successor stands for: that of the hook, or else the one whose results these are."""
    if op := _op_of_hook(match, results.start):
        return op
    call = _call_at(match, results)
    if not call or call.name != "getResults" or not call.receiver or not cpp.is_pure(match, call.receiver):
        return ""
    type = match.type_of(call.receiver)
    is_op = type and (type.is_llvm("Operation") if type.pointers else type.is_llvm("OpState", "OpInterface"))
    return call.receiver.spelling if is_op else ""


def _op_of_hook(match: Match, offset: int) -> str:
    """The op whose regions are branched between, in a hook of that op or of its terminator."""
    scope = match.resolver.outline.at(offset)
    function, this = scope.nearest(cpp.Kind.FUNCTION, cpp.Kind.LAMBDA), match.resolver.this(offset)
    hook = function.name.rpartition("::")[2] if function else ""
    if not function or hook not in _SUCCESSOR_HOOKS or not this or not this.is_llvm("OpState"):
        return ""
    takes_point = match.code.words("RegionBranchPoint", function.head_start, function.start)
    if hook == "getEntrySuccessorRegions" or takes_point:
        return "getOperation()"
    is_of_terminator = len(cpp.parameters_of(function)) == 2
    return "getOperation()->getParentOp()" if is_of_terminator else "getOperation()"


# Branch points.


@rule.on(cpp.Words(*_OPERAND_HOOKS, followed_by=r"\("), when=crossing(PARENT_HOLDS_OP))
def take_successor(match: Match) -> Results:
    """The tables report a hook that this leaves."""
    parameters = _declared_parameters(match)
    if (
        len(parameters) != 1
        or cpp.without_namespaces(parameters[0].type) != "RegionBranchPoint"
        or not _is_in_op(match)
    ):
        return
    [type] = match.code.words("RegionBranchPoint", *parameters[0].span)
    edits = [Edit(type, type + len("RegionBranchPoint"), "RegionSuccessor")]
    variable = _variable(match, parameters[0])
    for usage in cpp.usages(variable) if variable else ():
        needed = _as_successor(match, usage)
        if needed is None:
            return
        edits += needed
    yield Fix(*edits)


def _as_successor(match: Match, point: cpp.Usage) -> list[Edit] | None:
    """What a use of a branch point needs once that is a successor. None if it cannot be said."""
    name = match.code.spelling(*point.span)
    if member := point.member:
        if member.name == "getRegionOrNull":
            return [match.replace(*member.result.span, f"{name}.getSuccessor()")]
        return [] if member.name == "isParent" else None
    return _compare_regions(match, point, f"{name}.getSuccessor()")


def _compare_regions(match: Match, point: cpp.Usage, region_of_point: str) -> list[Edit] | None:
    """Rewrites the comparison of a branch point with a region. None if it is compared with anything else."""
    other = point.compared_with
    type = match.resolver.type_at(other) if other else None
    if not other or not type or not type.is_llvm("Region"):
        return None
    edits = [match.replace(*point.span, region_of_point)]
    return edits if type.pointers else [*edits, cpp.insert(other.start, "&")]


@rule.on(cpp.Words("RegionBranchPoint", followed_by=r"&?\s*\w+\s*[,)=;:]"), when=crossing(POINT_IS_TERMINATOR))
def ask_terminator_for_region(match: Match) -> Results:
    code = match.code
    start = code.after(match.end)
    if code.text[start] == "&":
        start = code.after(start + 1)
    variable = match.resolver.declarations.at(start, code.word_at(start))
    if not variable or variable.role == "function" or not cpp.may_mean(match, ("mlir", match.word)):
        return
    if variable.role == "parameter" and code.word_before(code.enclosing(start, "(")) in _OPERAND_HOOKS:
        return
    name = variable.name
    region = f"({name}.isParent() ? nullptr : {name}.getTerminatorPredecessorOrNull()->getParentRegion())"
    for usage in cpp.usages(variable):
        if (member := usage.member) and member.name == "getRegionOrNull":
            is_dereferenced = member.result.member is not None or member.result.operator_before == "*"
            known = f"{name}.getTerminatorPredecessorOrNull()->getParentRegion()"
            yield Fix(match.replace(*member.result.span, known if is_dereferenced else region))
        elif not member and (edits := _compare_regions(match, usage, region)):
            yield Fix(*edits)


# The index of a region.


@rule.on(cpp.Words("getSuccessorRegions", followed_by=r"\("), when=crossing(BRANCH_POINTS))
def take_branch_point(match: Match) -> Results:
    """The tables report a hook that this leaves, such as one that looks at its constant operands."""
    parameters = _declared_parameters(match)
    if len(parameters) != 3 or not _INDEX.fullmatch(parameters[0].type.removeprefix("::")) or not _is_in_op(match):
        return
    index, operands, successors = parameters
    constants, variable = _variable(match, operands), _variable(match, index)
    if constants and cpp.uses(constants):
        return
    edits = [_as_branch_point(match, usage) for usage in (cpp.usages(variable) if variable else ())]
    if None not in edits:
        point = f"{cpp.spell(match, 'mlir::RegionBranchPoint')} {index.name}".rstrip()
        dropped = match.replace(operands.span.start, successors.span.start, "")
        yield Fix(match.replace(*index.span, point), dropped, *filter(None, edits))


def _as_branch_point(match: Match, index: cpp.Usage) -> Edit | None:
    """Rewrites a use of an optional index as one of a branch point."""
    name, member = match.code.spelling(*index.span), index.member
    number = f"{name}.getRegionOrNull()->getRegionNumber()"
    if member and member.name in ("value", "getValue"):
        return match.replace(*member.result.span, number)
    if not member and index.operator_before == "*":
        return match.replace(*index.with_prefix.span, number)
    if member and member.name not in ("has_value", "hasValue"):
        return None
    test = member.result if member else index
    if test.operator_before == "!":
        return match.replace(*test.with_prefix.span, f"{name}.isParent()")
    is_test = member or test.is_condition or test.operator_after in ("&&", "||")
    return match.replace(*test.span, f"!{name}.isParent()") if is_test and not test.compared_with else None
