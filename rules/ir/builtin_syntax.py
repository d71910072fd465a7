"""Update the syntax of builtin types and attributes in `.mlir` files.

In 15 type aliases lost the word `type`, and a generic function's `type` became `function_type`. From 16 a strided
layout is `strided<...>`, segment sizes are an `array`, and `opaque` constants are gone. From 17 the segment sizes
have a camel-case name.
"""

import re
from contextlib import suppress

from codemods import Change, Edit, Example, Results, Rule, Source, ir, warning
from codemods.ir import Op, Piece

from ._forms import before_the_run
from ._outdated import report_outdated, skip_when_outdated
from ._types import memref, shaped

rule = Rule(
    "builtin-syntax",
    __doc__,
    available=15,
    due=15,
    example=Example(
        "!row = type memref<4xf32, offset: ?, strides: [1]>\n",
        "!row = memref<4xf32, strided<[1], offset: ?>>\n",
        path="example.mlir",
    ),
)

BARE_TYPE_ALIASES = Change("bare-type-aliases", 15)
FUNCTION_TYPE_ATTRIBUTE = Change("function-type-attribute", 15)
STRIDED_LAYOUT = Change(
    "strided-layout",
    16,
    has="td::StridedLayoutAttr",
    advice="`offset: o, strides: [s]` changed in 16: write `strided<[s], offset: o>`",
)
SEGMENT_SIZE_ARRAYS = Change(
    "segment-size-arrays",
    16,
    has="td::Builtin_DenseArray",
    advice="segment sizes changed in 16: write `array<i32: 1, 0>` for `dense<[1, 0]> : vector<2xi32>`",
)
NO_OPAQUE_CONSTANTS = Change(
    "no-opaque-constants",
    16,
    lacks="td::Builtin_OpaqueElementsAttr",
    advice="`opaque` constants went in 16: use `dense` or `dense_resource`",
)
CAMEL_CASE_SEGMENT_SIZES = Change("camel-case-segment-sizes", 17)

_ELIDED = [[dialect, '"0xDEADBEEF"'] for dialect in ('""', '"_"', '"elided_large_const"')]
_OLD_STRIDES = ir.Texts(
    "strides", r",\s*offset\s*:(?=\s*[-\w?\x01]+\s*,\s*strides\b)", since=STRIDED_LAYOUT, needs=r"offset\s*:"
)
_SEGMENT_SIZES = r"(?:operand(?<![\w.]operand)|result(?<![\w.]result))_segment_sizes\b"
SAME_LAYOUT = "this type was the same as the one with `strided<...>`, and from 16 it is not: write them alike"


@rule.on(ir.Texts("type", r"![\w$.\x01-]+\s*=\s*type\s+(?=[\w!(\x01])", since=BARE_TYPE_ALIASES, needs=r"=\s*+type\b"))
def drop_type_keyword(alias: Piece) -> Results:
    yield alias.view.fix(Edit(alias.start + alias.masked.rindex("type"), alias.end, ""))


@rule.on(_OLD_STRIDES)
def rewrite_strided_layout(start: Piece) -> Results:
    view = start.view
    if not re.search(r"\bmemref\s*<[^<>]*(<[^<>]*>)?\s*\Z", view.text[max(start.start - 200, 0) : start.start]):
        return
    parts = view.read(view.text.index(",", start.end), ", strides : []")
    if not parts:
        yield STRIDED_LAYOUT.report(start.start)
        return
    offset, strides = Piece(view, start.end, parts[0].start).text.strip(), parts[-1]
    if offset == "0" and [stride.text for stride in strides.items] == ["1"]:
        yield view.fix(Edit(start.start, strides.end, ""))  # Old releases read this as the identity layout.
    else:
        layout = f"strided<{strides.text}{'' if offset == '0' else f', offset: {offset}'}>"
        yield view.fix(Edit(view.after(start.start + 1), strides.end, layout))


@rule.on(ir.Texts("strided<", r"memref(?=<[^<>]*,\s*(?:#|affine_map))", since=STRIDED_LAYOUT, needs="affine_map"))
def report_map_beside_strides(word: Piece) -> Results:
    view = word.view
    if not view.is_check and before_the_run(view.source).derived(_has_old_strides):
        from codemods.model import InvalidType, strides_and_offset

        parts = view.read(word.start, "T")
        if parts and "affine_map" in parts[0].expanded and (type := memref(parts[0])):
            with suppress(InvalidType):
                twin = f"{parts[0].text.partition(',')[0]},{strides_and_offset(type)}"
                if twin.replace(" ", "") in view.source.derived_for(_without_spaces, view.section(word.start)):
                    yield warning(word.start, SAME_LAYOUT)


def _has_old_strides(source: Source) -> bool:
    return any(_OLD_STRIDES.matches(source))


def _without_spaces(source: Source, section: Piece) -> str:
    return section.masked.replace(" ", "")


@rule.on(ir.Ops("builtin.func", "func.func", "llvm.func", "gpu.func", since=FUNCTION_TYPE_ATTRIBUTE, needs=r'func"\('))
def rename_function_type(op: Op) -> Results:
    attributes = {each.text.partition("=")[0].strip(): each for each in op.generic_attributes}
    if "type" in attributes and "function_type" not in attributes:
        start = attributes["type"].start
        yield op.view.fix(Edit(start, start + len("type"), "function_type"))


@rule.on(ir.Texts("_segment_sizes", _SEGMENT_SIZES, since=SEGMENT_SIZE_ARRAYS))
def rewrite_segment_sizes(name: Piece) -> Results:
    view = name.view
    if view.read(name.end, "= dense"):
        parts = view.read(name.end, "= dense <> : T")
        sizes = _listed_sizes(parts[2].inside, parts[-1]) if parts else None
        if not parts or sizes is None:
            yield SEGMENT_SIZE_ARRAYS.report(name.start)
            return
        yield view.fix(Edit(parts[1].start, parts[-1].end, f"array<i32: {sizes}>"))


def _listed_sizes(value: Piece, written_type: Piece) -> str | None:
    """`1, 1` for the `[1, 1]` or the `1` in a `dense<...> : vector<2xi32>`."""
    type = shaped(written_type)
    shape: tuple[int | None, ...] = getattr(type, "shape", ())
    if not type or type.element != "i32" or len(shape) != 1 or shape[0] is None:
        return None
    if splat := value.read("N"):
        return ", ".join([splat[0].text] * shape[0])
    if (listed := value.read("[]")) and all(size.text.isdecimal() for size in listed[0].items):
        return listed[0].inside.text
    return None


@rule.on(ir.Texts("_segment_sizes", _SEGMENT_SIZES, since=CAMEL_CASE_SEGMENT_SIZES), when=skip_when_outdated)
def rename_segment_sizes(name: Piece) -> Results:
    if not name.view.read(name.end, "= dense"):
        yield name.view.fix(name.becomes(name.text.replace("_segment_sizes", "SegmentSizes")))


@rule.on(ir.Texts("opaque<", r'opaque(?<![\w.!#]opaque)(?=<\s*"[^"]*"\s*,)', since=NO_OPAQUE_CONSTANTS))
def rewrite_elided_constant(word: Piece) -> Results:
    parts = word.view.read(word.end, "<>")
    if parts and [item.text for item in parts[0].items] in _ELIDED:
        yield word.view.fix(Edit(word.start, parts[0].end, "dense_resource<__elided__>"))
    else:
        yield NO_OPAQUE_CONSTANTS.report(word.start)


report_outdated(rule)
