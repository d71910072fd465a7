"""Keep CHECK lines in step with how release 16 prints values and layouts.

Many results are named after their op now, such as `%alloc`, and so are the arguments of `linalg.generic`. A capture
that takes only digits is widened, and a literal name is reported. So is a check for a layout map where a strided
layout is printed now.
"""

import re

from codemods import Change, Edit, Example, Fix, Results, Rule, ir
from codemods.ir import Op, Piece

rule = Rule(
    "printed-forms",
    __doc__,
    available=16,
    due=16,
    example=Example(
        "// CHECK: %[[BUFFER:[0-9]+]] = memref.alloc()\n",
        "// CHECK: %[[BUFFER:[a-z_0-9]+]] = memref.alloc()\n",
        path="example.mlir",
    ),
)

NAMED_VALUES = Change(
    "named-values",
    16,
    advice="from 16 this value is printed with a name, such as `%alloc` or `%in`: capture it with `%[[NAME:.*]]`",
)
STRIDED_VIEWS = Change(
    "strided-views",
    16,
    has="td::StridedLayoutAttr",
    advice="from 16 views have a `strided<...>` layout and no map: check for that",
)

_NAMED_RESULTS = [
    *(f"memref.{name}" for name in "alloc alloca cast collapse_shape dim expand_shape rank reinterpret_cast".split()),
    *(f"memref.{name}" for name in "reshape subview transpose view".split()),
    *(f"tensor.{name}" for name in "cast collapse_shape dim expand_shape extract extract_slice from_elements".split()),
    *(f"tensor.{name}" for name in "generate insert insert_slice pad rank reshape splat".split()),
]


@rule.on(ir.Ops(*_NAMED_RESULTS, since=NAMED_VALUES, only_checks=True, needs=r"//.*(?:\[0-9\]|%\d)"))
def accept_named_result(op: Op) -> Results:
    results = op.results
    if capture := re.match(r"%?\[\[\$?\w+:%?\[(0-9)\][+*]\]\]", results.text):
        yield Fix(Edit(results.start + capture.start(1), results.start + capture.end(1), "a-z_0-9"))
    elif re.match(r"%(\d|\{\{\[0-9\])|\{\{%\[0-9\]", results.text):
        yield NAMED_VALUES.report(results.start, severity="warning")


@rule.on(ir.Ops("linalg.generic", since=NAMED_VALUES, only_checks=True))
def report_numbered_arguments(op: Op) -> Results:
    block = re.compile(r"\^[\w\x01]+\(|\bfunc\b|linalg\.generic").search(op.view.text, op.name.end)
    arguments = op.view.source.text[block.end() : op.view.source.line_end(block.end())] if block else ""
    if block and block[0][0] == "^" and any(each in arguments for each in ("%arg", ":arg", "{arg")):
        yield NAMED_VALUES.report(block.start(), severity="warning")


@rule.on(ir.Texts("CHECK", r"memref<[^<>]*,\s*#(?:map|\x01)", since=STRIDED_VIEWS, needs=r"strided<|memref\.subview"))
def report_layout_map(type: Piece) -> Results:
    code = ir.code_of(type.view.source)
    if type.view.is_check:
        section = code.section(type.start).masked
        has_views = "strided<" in section or "memref.subview" in section + type.view.section(type.start).masked
        if has_views and not re.search(r"memref<[^<>]*,\s*(?:#|affine_map)", section):
            yield STRIDED_VIEWS.report(type.start, severity="warning")
