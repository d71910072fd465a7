"""Update the syntax of builtin types and attributes in `.mlir` files.

Type aliases lost the word `type` in 15. From 16 a strided layout is `strided<...>`, segment sizes are an `array`, and
`opaque` constants are gone. From 17 the segment sizes have a camel-case name.
"""

import re

from codemods import Edit, Example, Results, Rule, error, ir
from codemods.ir import Piece

from .shared.outdated import report_outdated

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

STRIDES = "`offset: o, strides: [s]` changed in 16: write `strided<[s], offset: o>`"
SEGMENTS = "segment sizes changed in 16: write `array<i32: 1, 0>` for `dense<[1, 0]> : vector<2xi32>`"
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


@rule.on(ir.Texts("_segment_sizes", r"(?:operand(?<!\woperand)|result(?<!\wresult))_segment_sizes\b", since=16))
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
    elif view.source.project.target >= 17:
        yield view.fix(name.becomes(name.text.replace("_segment_sizes", "SegmentSizes")))


@rule.on(ir.Texts("opaque<", r'opaque(?<![\w.!#]opaque)(?=<\s*")', since=16))
def rewrite_elided_constant(word: Piece) -> Results:
    parts = word.view.read(word.end, "<>")
    if parts and re.fullmatch(r'<\s*"(_|elided_large_const)?",\s*"0xDEADBEEF"\s*>', parts[0].text):
        yield word.view.fix(Edit(word.start, parts[0].end, "dense_resource<__elided__>"))
    else:
        yield error(word.start, OPAQUE)


report_outdated(rule)
