"""Update the linalg dialect's ops in `.mlir` files.

`pad_tensor` is `tensor.pad` from 14, `fill` and `copy` take `ins` and `outs` from 15, and `init_tensor` is
`tensor.empty` from 16. The `elemwise` ops give way to `elementwise` in 21, and the transposed matrix products to
indexing maps in 22, where the region of `map` also gains an argument.
"""

import re

from codemods import Edit, Example, Results, Rule, ir
from codemods.ir import PATTERN, Op

from ._forms import generic_attributes, merged
from ._outdated import report_outdated
from ._types import shaped

rule = Rule(
    "linalg-syntax",
    __doc__,
    available=14,
    due=14,
    example=Example(
        """
        %0 = linalg.init_tensor [%n, 4] : tensor<?x4xf32>
        %1 = linalg.fill(%zero, %0) : f32, tensor<?x4xf32> -> tensor<?x4xf32>
        """,
        """
        %0 = tensor.empty(%n) : tensor<?x4xf32>
        %1 = linalg.fill ins(%zero : f32) outs(%0 : tensor<?x4xf32>) -> tensor<?x4xf32>
        """,
        path="example.mlir",
    ),
)

_TRANSPOSED = {
    "linalg.matmul_transpose_a": ("m, n, k", "k, m", "k, n", "m, n"),
    "linalg.matmul_transpose_b": ("m, n, k", "m, k", "n, k", "m, n"),
    "linalg.batch_matmul_transpose_a": ("b, m, n, k", "b, k, m", "b, k, n", "b, m, n"),
    "linalg.batch_matmul_transpose_b": ("b, m, n, k", "b, m, k", "b, n, k", "b, m, n"),
}


@rule.on(ir.Ops("linalg.pad_tensor", since=14))
def rename_pad(op: Op) -> Results:
    view, edits = op.view, [op.name.becomes("tensor.pad")]
    for found in re.compile(r"linalg\.\w+").finditer(view.text, op.name.end):
        if found[0] == "linalg.yield" and (view.is_check or view.parent(found.start()) == op.name.text):
            edits.append(Edit(*found.span(), "tensor.yield"))
        if view.is_check or len(edits) > 1:
            break
    yield view.fix(*edits)


@rule.on(ir.Ops("linalg.copy", since=14))
def report_copy_in_14(op: Op) -> Results:
    if op.project.target == 14 and not op.read("{}? ins"):
        yield op.left(14, "it is back in 15, and until then use `memref.copy`")


@rule.on(ir.Ops("linalg.fill", "linalg.copy", since=15))
def use_ins_and_outs(op: Op) -> Results:
    if op.is_generic or not op.read("("):
        return
    parts = op.read("( % , % ) {}? : T , T")
    if parts and "Permutation" not in parts[5].masked:
        _, input, _, output, _, attributes, _, input_type, _, output_type = parts
        operands = f" ins({input.text} : {input_type.text}) outs({output.text} : {output_type.text})"
        text = f" {attributes.text}{operands}" if attributes else operands
        yield op.view.fix(Edit(op.name.end, output_type.end, text))
    elif op.view.is_check and (parts := op.read("( % , % )?")) and op.rest.end == parts[-1].end:
        text = " ins(" + parts[1].text + " : {{.*}}) outs(" + parts[3].text + " : {{.*}})" * bool(parts[-1])
        yield op.view.fix(Edit(op.name.end, parts[-1].end, text))
    elif op.view.is_check and op.rest.masked.strip() == "(":
        yield op.view.fix(op.rest.becomes(" ins("))
    else:
        yield op.left(15, "write `ins(%input : type) outs(%output : type)`")


@rule.on(ir.Ops("linalg.init_tensor", since=16))
def init_tensor_to_empty(op: Op) -> Results:
    rename, parts = op.name.becomes("tensor.empty"), op.read("[]")
    if parts:
        dynamic = [size for size in parts[0].items if not size.text.isdecimal()]
        # A pattern with no `%` may stand for literal sizes, which are not printed any more.
        is_clear = all("%" in size.text for size in dynamic)
        if is_clear or not any(re.search(r"\[\[\w+:", size.text) for size in dynamic):
            sizes = ", ".join(size.text for size in dynamic) if is_clear else "{{.*}}"
            yield op.view.fix(rename, Edit(op.name.end, parts[0].end, f"({sizes})"))
            return
    elif op.view.is_check and not op.is_generic and op.rest.masked.strip()[:1] in ("", PATTERN):
        yield op.view.fix(rename, Edit(op.name.end, op.view.after(op.name.end) if op.rest else op.name.end, ""))
        return
    yield op.left(16, "write `tensor.empty(%dynamic_sizes)`")


@rule.on(ir.Ops("linalg.generic", since=16, needs='generic"'))
def unquote_iterator_types(op: Op) -> Results:
    """The custom form still has strings."""
    for attribute in generic_attributes(op):
        parts = op.view.read(attribute.start, "iterator_types = []")
        if quoted := parts and [each for each in parts[-1].items if each.text.startswith('"')]:
            yield op.view.fix(*(each.becomes(f"#linalg.iterator_type<{each.text[1:-1]}>") for each in quoted))


@rule.on(ir.Ops("linalg.elemwise_unary", "linalg.elemwise_binary", since=21))
def use_elementwise(op: Op) -> Results:
    """The old ops also cast their operands and took scalars, which the new one does not."""
    if op.is_selector:
        yield merged(op.name.text, op.name.start)
        return
    parts = op.read("{} ins () outs ()")
    kind = parts and re.fullmatch(r"\{\s*fun\s*=\s*#linalg\.(?:unary|binary)_fn<(\w+)>\s*\}", parts[0].text)
    if parts and kind and len({*_types(parts[2]), *_types(parts[4])}) == 1:
        attribute = parts[0].becomes(f"kind=#linalg.elementwise_kind<{kind[1]}>")
        yield op.view.fix(op.name.becomes("linalg.elementwise"), attribute)
    else:
        yield op.left(21, "write `linalg.elementwise kind=#linalg.elementwise_kind<...>`, on operands of one type")


def _types(operands: ir.Piece) -> list[str]:
    return [type.expanded for type in _typed_part(operands).items]


def _typed_part(operands: ir.Piece) -> ir.Piece:
    """`: A, B)` of `(%a, %b : A, B)`."""
    colon = next(operands.view.outside_brackets(":", operands.start + 1, operands.end), operands.start)
    return ir.Piece(operands.view, colon, operands.end)


@rule.on(ir.Ops("linalg.map", since=22))
def pass_output_to_mapper(op: Op) -> Results:
    parts = op.read("ins? ()? outs () {}? ()")
    if op.view.is_check or not parts:
        return
    inputs, arguments = _types(parts[1]) if parts[1] else [], parts[-1]
    output = next(map(shaped, _typed_part(parts[3]).items), None)
    if len(arguments.items) == len(inputs) and output:
        at = op.view.before(arguments.end - 1) + 1
        yield op.view.fix(Edit(at, at, f"{', ' * bool(inputs)}{op.view.fresh_value('init')}: {output.element}"))
    elif len(arguments.items) == len(inputs):
        yield op.left(22, "give its region one more argument, for the output's element")


@rule.on(ir.Ops(*_TRANSPOSED, since=22))
def use_indexing_maps(op: Op) -> Results:
    if op.is_selector:
        yield merged(op.name.text, op.name.start)
        return
    if op.is_generic:
        yield op.left(22, "write the plain product, with `indexing_maps`")
        return
    loops, *operands = _TRANSPOSED[op.name.text]
    maps = "{{.*}}" if op.view.is_check else ", ".join(f"affine_map<({loops}) -> ({each})>" for each in operands)
    yield op.view.fix(op.name.becomes(f"{op.name.text.partition('_transpose')[0]} indexing_maps = [{maps}]"))


report_outdated(rule)
