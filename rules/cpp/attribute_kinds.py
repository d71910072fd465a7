"""Follow the attributes whose values are of another kind from 16.

Segment sizes are a `DenseI32ArrayAttr`, not a vector. Linalg's iterator types are enums, not strings. Code that makes
or reads the old kind still compiles, and fails when it runs.
"""

from codemods import Change, Example, Fix, Results, Rule, cpp
from codemods.cpp import Match, Span

from .._crossing import crossing
from ._own_members import is_own_member

rule = Rule(
    "attribute-kinds",
    __doc__,
    available=16,
    due=16,
    removed=16,
    only_in=cpp.sees_llvm,
    example=Example(
        'void f(Builder b) { op->setAttr("operandSegmentSizes", b.getI32VectorAttr({1, 2})); }',
        'void f(Builder b) { op->setAttr("operandSegmentSizes", b.getDenseI32ArrayAttr({1, 2})); }',
    ),
)

SEGMENT_ARRAYS = Change(
    "segment-sizes-array", 16, advice="segment sizes are a `DenseI32ArrayAttr` now: if this is for them, use that class"
)
ITERATOR_ATTRIBUTES = Change(
    "iterator-type-attributes",
    16,
    advice="if these are Linalg's iterator types, they are no longer strings: use `getIteratorTypesArray()`",
)
_SEGMENT_SIZES = ("_segment_sizes", "SegmentSize")
_VECTOR_CLASSES = ("DenseIntElementsAttr", "DenseElementsAttr", "ElementsAttr")


def _is_about_segments(match: Match, span: Span) -> bool:
    return any(name in match.code.spelling(*span) for name in _SEGMENT_SIZES)


@rule.on(cpp.Calls("getI32VectorAttr"), when=crossing(SEGMENT_ARRAYS))
def make_array(match: Match) -> Results:
    if is_own_member(match.holder, match.word):
        return
    made = cpp.usage_of(match["call"])
    variable = made.initialized
    are_segments = [_is_segments_value(match, usage) for usage in (cpp.usages(variable) if variable else [made])]
    if any(are_segments):
        is_free_to_change = all(are_segments) and (variable is None or "auto" in variable.type)
        yield Fix(match.rename("getDenseI32ArrayAttr")) if is_free_to_change else SEGMENT_ARRAYS.report(match.start)


def _is_segments_value(match: Match, usage: cpp.Usage) -> bool:
    """Whether it is passed right after the attribute's name."""
    argument = usage.argument
    if not argument or not argument.position:
        return False
    return _is_about_segments(match, argument.call.arguments[argument.position - 1])


@rule.on(cpp.Words(*_VECTOR_CLASSES), when=lambda source: any(map(source.holds, _SEGMENT_SIZES)))
def report_vector_class(match: Match) -> Results:
    if match.project.crosses(SEGMENT_ARRAYS) and _is_about_segments(match, match.name.statement):
        yield SEGMENT_ARRAYS.report(match.start, severity="warning")


@rule.on(cpp.Calls("getIteratorTypes", "iterator_types", unreadable=None), when=crossing(ITERATOR_ATTRIBUTES))
def report_iterator_strings(match: Match) -> Results:
    holder, function = match.holder, match.scope.nearest(cpp.Kind.FUNCTION, cpp.Kind.LAMBDA)
    is_linalgs = not holder or any(each.path[:2] == ("mlir", "linalg") for each in holder.lineage)
    if is_linalgs and function and any(cpp.occurrences(match.code, "StringAttr", function.start, function.end)):
        yield ITERATOR_ATTRIBUTES.report(match.start, severity="warning")
