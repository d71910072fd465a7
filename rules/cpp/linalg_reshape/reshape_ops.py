"""Rewrites the reshape ops in IR text, and has the type model check them."""

import re

from codemods import Edit, Results, error, model, warning
from codemods.ir import PATTERN, Op, Piece
from codemods.model import AffineLayout, InvalidType, MemRefType, RankedTensorType

from ...ir._types import shaped
from .changes import OUTPUT_SHAPE

Ranked = MemRefType | RankedTensorType
_FORM = "% [] {}? : T into T"
_INDEX_LISTS = re.compile(r"[\[\]\d,\s]+")
_AFFINE_MAP = re.compile(r"(?:affine_map\s*<\s*)?\([^()]*\)\s*->\s*\([^()]*\)\s*>?")
UNREAD = "this reshape could not be read: write `collapse_shape` or `expand_shape`, with groups such as `[[0, 1], [2]]`"
INVALID = "this reshape's result type is not what its source and groups give: correct it"


def choose_direction(op: Op) -> Results:
    parts = op.read(_FORM) or op.read(_FORM.replace("[]", "T"))
    source, result = (shaped(parts[-3]), shaped(parts[-1])) if parts else (None, None)
    groups = _groups(parts[1]) if parts else None
    if not parts or groups is None or not isinstance(source, Ranked) or not isinstance(result, Ranked):
        yield error(op.name.start, UNREAD)
        return
    try:
        expected = _expected(source, groups, result, op.project.target)
    except InvalidType as invalid:
        yield error(op.name.start, INVALID, str(invalid))
        return
    if not _has_same_elements(expected, result):
        yield error(op.name.start, INVALID, f"they give {expected}")
        return
    dialect = "memref" if isinstance(source, MemRefType) else "tensor"
    direction = "expand" if len(result.shape) > len(source.shape) else "collapse"
    text = str(groups)
    if op.view.is_check and groups and "{LITERAL}" not in _line_of(parts[1]):
        text = r"{{\[}}" + text[1:]
    if op.view.is_check and re.search(r"\[\[\$?\w+:", parts[1].text):
        yield error(op.name.start, UNREAD)
    else:
        yield op.view.fix(op.name.becomes(f"{dialect}.{direction}_shape"), parts[1].becomes(text))


def _line_of(piece: Piece) -> str:
    return piece.view.source.text[piece.view.source.line_start(piece.start) : piece.start]


def _groups(written: Piece) -> list[list[int]] | None:
    """The groups of dimensions, from a list of index lists or of affine maps. None if it is neither."""
    text = written.expanded if not written.view.is_check or "#" in written.text else written.masked
    if _INDEX_LISTS.fullmatch(text):
        groups = (group.replace("[", " ").replace(",", " ").split() for group in text.split("]"))
        return [[int(index) for index in group] for group in groups if group]
    if _AFFINE_MAP.sub("", text).strip("[], "):
        return None
    try:
        layouts = [model.parse_layout(each.strip()) for each in _AFFINE_MAP.findall(text)]
        return [model.group_of(layout) for layout in layouts if isinstance(layout, AffineLayout)]
    except InvalidType:
        return None


def _expected(source: Ranked, groups: list[list[int]], result: Ranked, release: int) -> Ranked:
    if len(result.shape) > len(source.shape):
        return model.expanded_type(source, groups, result.shape, release)
    return model.collapsed_type(source, groups, release)


def _has_same_elements(expected: Ranked, result: Ranked) -> bool:
    """Whether the two differ at most in how the layout is written, or in a tensor's encoding."""
    if (type(expected), expected.shape, expected.element) != (type(result), result.shape, result.element):
        return False
    if not isinstance(expected, MemRefType) or not isinstance(result, MemRefType):
        return True
    try:
        return expected.space == result.space and model.strides_and_offset(expected) == model.strides_and_offset(result)
    except InvalidType:
        return False


def check_layout(op: Op) -> Results:
    """From 16 the result's layout must be the strided one that MLIR computes, and not an equal map."""
    parts = op.read("% [] output_shape? []? {}? : T into T")
    source, result = (shaped(parts[-3]), shaped(parts[-1])) if parts else (None, None)
    if not parts or op.view.is_check or not isinstance(source, MemRefType) or not isinstance(result, MemRefType):
        return
    groups = _groups(parts[1])
    if groups is None or source.layout.is_identity or "expected-error" in op.view.section(op.name.start).text:
        return
    try:
        expected = _expected(source, groups, result, op.project.target)
    except InvalidType as invalid:
        yield error(op.name.start, INVALID, str(invalid))
    else:
        if expected != result:
            yield error(op.name.start, INVALID, f"they give {expected}")


def add_output_shape(op: Op) -> Results:
    if op.is_generic:
        if "static_output_shape" not in op.rest.masked and not op.view.is_check:
            yield OUTPUT_SHAPE.report(op.name.start)
        return
    if op.read("% [] output_shape") or (op.view.is_check and "output_shape" in op.rest.masked):
        return
    parts = op.read(_FORM) or op.read(_FORM.replace("[]", "T"))
    result = shaped(parts[-1]) if parts else None
    if op.view.is_check and _skips_to_types(op):
        return
    if parts and isinstance(result, Ranked) and None not in result.shape:
        yield op.view.fix(Edit(parts[1].end, parts[1].end, f" output_shape {list(result.shape)}"))
    elif op.view.is_check and (groups := op.read("% [] :")):
        yield op.view.fix(groups[1].append(" output_shape [{{.*}}]"))
    elif op.view.is_check:
        yield warning(op.name.start, "`expand_shape` is printed with `output_shape [...]` from 19: check for that")
    else:
        yield OUTPUT_SHAPE.report(op.name.start)


def _skips_to_types(op: Op) -> bool:
    """Whether the CHECK lets anything come between the groups and the colon."""
    before, colon, _ = op.rest.masked.partition(":")
    return not colon or before.rstrip(" ").endswith((PATTERN, "\n", "\r"))
