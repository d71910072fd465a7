"""Update the syntax of builtin types and attributes in `.mlir` files.

In 15 type aliases lost the word `type`, and a generic function's `type` became `function_type`. From 16 a strided
layout is `strided<...>`, segment sizes are an `array`, and `opaque` constants are gone. From 17 the segment sizes
have a camel-case name.
"""

import re
from contextlib import suppress

from codemods import Edit, Example, Results, Rule, Source, error, ir, warning
from codemods.ir import Op, Piece

from ._forms import before_the_run, generic_attributes
from ._outdated import report_outdated
from ._types import memref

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

_SEGMENT_SIZES = r"(?:operand(?<!\woperand)|result(?<!\wresult))_segment_sizes\b"
STRIDES = "`offset: o, strides: [s]` changed in 16: write `strided<[s], offset: o>`"
SEGMENTS = "segment sizes changed in 16: write `array<i32: 1, 0>` for `dense<[1, 0]> : vector<2xi32>`"
SAME_LAYOUT = "this type was the same as the one with `strided<...>`, and from 16 it is not: write them alike"
OPAQUE = "`opaque` constants went in 16: use `dense` or `dense_resource`"


@rule.on(ir.Texts("type", r"![\w$.\x01-]+\s*=\s*type\s+(?=[\w!(\x01])", since=15, needs=r"=\s*+type\b"))
def drop_type_keyword(alias: Piece) -> Results:
    yield alias.view.fix(Edit(alias.start + alias.masked.rindex("type"), alias.end, ""))


@rule.on(ir.Texts("strides", r",\s*offset\s*:(?=\s*[-\w?\x01]+\s*,\s*strides\b)", since=16, needs=r"offset\s*:"))
def rewrite_strided_layout(start: Piece) -> Results:
    view = start.view
    if not re.search(r"\bmemref\s*<[^<>]*(<[^<>]*>)?\s*\Z", view.text[max(start.start - 200, 0) : start.start]):
        return
    parts = view.read(view.text.index(",", start.end), ", strides : []")
    if not parts:
        yield error(start.start, STRIDES)
        return
    offset, strides = Piece(view, start.end, parts[0].start).text.strip(), parts[-1]
    if offset == "0" and [stride.text for stride in strides.items] == ["1"]:
        yield view.fix(Edit(start.start, strides.end, ""))  # This one was the identity layout.
    else:
        layout = f"strided<{strides.text}{'' if offset == '0' else f', offset: {offset}'}>"
        yield view.fix(Edit(view.after(start.start + 1), strides.end, layout))


@rule.on(ir.Texts("strided<", r"memref(?=<[^<>]*,\s*(?:#|affine_map))", since=16, needs="affine_map"))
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
    return bool(re.search(r"offset\s*:\s*[-\w?]+\s*,\s*strides\b", source.text))


def _without_spaces(source: Source, section: Piece) -> str:
    return section.masked.replace(" ", "")


@rule.on(ir.Ops("builtin.func", "func.func", "llvm.func", "gpu.func", since=15, needs=r'func"\('))
def rename_function_type(op: Op) -> Results:
    attributes = {each.text.partition("=")[0].strip(): each for each in generic_attributes(op)}
    if "type" in attributes and "function_type" not in attributes:
        start = attributes["type"].start
        yield op.view.fix(Edit(start, start + len("type"), "function_type"))


@rule.on(ir.Texts("_segment_sizes", _SEGMENT_SIZES, since=16))
def rewrite_segment_sizes(name: Piece) -> Results:
    view = name.view
    if view.read(name.end, "= dense"):
        parts = view.read(name.end, "= dense <> : T")
        length = parts and re.fullmatch(r"(?:vector|tensor)<(\d+)xi32>", parts[-1].expanded)
        sizes = parts[2].text[1:-1].strip() if parts else ""
        if not parts or not length or not re.fullmatch(r"\d+|\[[\d\s,]*\]", sizes):
            yield error(name.start, SEGMENTS)
            return
        sizes = sizes[1:-1] if sizes[0] == "[" else ", ".join([sizes] * int(length[1]))
        yield view.fix(Edit(parts[1].start, parts[-1].end, f"array<i32: {sizes}>"))


@rule.on(ir.Texts("_segment_sizes", _SEGMENT_SIZES, since=17))
def rename_segment_sizes(name: Piece) -> Results:
    if not name.view.read(name.end, "= dense"):
        yield name.view.fix(name.becomes(name.text.replace("_segment_sizes", "SegmentSizes")))


@rule.on(ir.Texts("opaque<", r'opaque(?<![\w.!#]opaque)(?=<\s*"[^"]*"\s*,)', since=16))
def rewrite_elided_constant(word: Piece) -> Results:
    parts = word.view.read(word.end, "<>")
    if parts and re.fullmatch(r'<\s*"(_|elided_large_const)?",\s*"0xDEADBEEF"\s*>', parts[0].text):
        yield word.view.fix(Edit(word.start, parts[0].end, "dense_resource<__elided__>"))
    else:
        yield error(word.start, OPAQUE)


report_outdated(rule)
