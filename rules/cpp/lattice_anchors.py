"""Anchor the states of a data-flow analysis as 20 does.

A state is made from a `LatticeAnchor`, and a program point lies before or after an op or a block. In a forward
analysis an op stood for the point after it, and a block for its start. In a backward one it was the reverse.
An op or a block that anchors any other state is reported, since only the analysis knows which side is meant.
"""

from codemods import Change, Example, Fix, Results, Rule, cpp
from codemods.cpp import Match, Span

from .._crossing import crossing

rule = Rule(
    "lattice-anchors",
    __doc__,
    available=20,
    due=20,
    only_in=cpp.sees_llvm,
    example=Example(
        """
        struct Seen : mlir::AnalysisState {
          Seen(mlir::ProgramPoint point) : AnalysisState(point) {}
        };
        """,
        """
        struct Seen : mlir::AnalysisState {
          Seen(mlir::LatticeAnchor point) : AnalysisState(point) {}
        };
        """,
    ),
)

LATTICE_ANCHORS = Change(
    "lattice-anchors",
    20,
    has="mlir::LatticeAnchor",
    advice="from 20 an op or a block is no program point: pass `getProgramPointBefore` or `getProgramPointAfter` of it",
)

_SIDES = {
    "AbstractDenseForwardDataFlowAnalysis": {"Operation": "After", "Block": "Before"},
    "AbstractDenseDataFlowAnalysis": {"Operation": "After", "Block": "Before"},
    "AbstractDenseBackwardDataFlowAnalysis": {"Operation": "Before", "Block": "After"},
}
_OLD_POINT = cpp.Pattern("mlir::ProgramPoint($PLACE)")


@rule.on(cpp.Words("ProgramPoint", followed_by=r"\w+\s*[,)]"), when=crossing(LATTICE_ANCHORS))
def construct_from_anchor(match: Match) -> Results:
    """The parameter of a state's constructor that is only handed to the base class."""
    code, opening = match.code, match.code.enclosing(match.start, "(")
    end = code.before(opening) + 1
    constructor = Match(code, Span(end - len(code.word_before(opening)), end), {})
    state = constructor.declaring_class if opening >= 0 else None
    if not state or state.short_name != constructor.word or not state.is_llvm("AnalysisState"):
        return
    if not cpp.may_mean(match, ("mlir", "ProgramPoint")):
        return
    body, name = constructor.body, code.word_at(code.after(match.end))
    mentions = cpp.occurrences(code, name, code.closing(opening), body.end) if body else []
    if all(body and each.start < body.start and code.followed_by(each.end, ")", ",", "}") for each in mentions):
        yield Fix(match.rename("LatticeAnchor"))
    else:
        cause = "from 20 a state is made from a `LatticeAnchor`, which holds a value or a `ProgramPoint *`"
        yield LATTICE_ANCHORS._replace(advice=cause).report(match.start)


@rule.on(
    cpp.Calls(
        "getLattice",
        "getLatticeFor",
        "getOrCreate",
        "getOrCreateFor",
        "getOrCreateState",
        "lookupState",
        unreadable=None,
    ),
    when=crossing(LATTICE_ANCHORS),
)
def name_the_side(match: Match) -> Results:
    holder = match.holder
    if not holder or not holder.is_llvm("DataFlowAnalysis", "DataFlowSolver"):
        return
    if not all(each and each.is_upstream for each in holder.declarers(match.word)):
        return
    is_dense = match.word.startswith("getLattice") and not match.call.receiver
    sides = next((sides for base, sides in _SIDES.items() if is_dense and holder.is_llvm(base)), None)
    for argument in match.call.arguments:
        wrapped = _OLD_POINT.match(match.code, argument)
        place = wrapped["PLACE"].span if wrapped else argument
        type = match.resolver.type_at(place)
        if not type or not type.pointers or not type.is_llvm("Operation", "Block"):
            continue
        if sides:
            opening = match.replace(argument.start, place.start, f"this->getProgramPoint{sides[type.short_name]}(")
            yield Fix(opening, match.replace(place.end, argument.end, ")"))
        else:
            yield LATTICE_ANCHORS.report(match.start)
            return
