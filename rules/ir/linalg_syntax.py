"""Update the linalg dialect's ops in `.mlir` files.

`pad_tensor` is `tensor.pad` from 14, `fill` and `copy` take `ins` and `outs` from 15, and `init_tensor` is
`tensor.empty` from 16. The `elemwise` ops give way to `elementwise` in 21, and the transposed matrix products to
indexing maps in 22, where the region of `map` also gains an argument.
"""

from codemods import Change, Edit, Example, Results, Rule, ir
from codemods.ir import PATTERN, Op

from ._forms import LINALG_ELEMENTWISE, NO_TRANSPOSED_MATMUL, TENSOR_EMPTY, reporting_selectors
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

TENSOR_PAD = Change("tensor-pad", 14, has="op::tensor.pad")
NO_LINALG_COPY = Change("no-linalg-copy", 14, advice="it is back in 15, and until then use `memref.copy`")
INS_AND_OUTS = Change("ins-and-outs", 15, advice="write `ins(%input : type) outs(%output : type)`")
ITERATOR_TYPE_ENUM = Change("iterator-type-enum", 16, has="td::IteratorTypeEnum")
MAP_TAKES_OUTPUT = Change("map-takes-output", 22, advice="give its region one more argument, for the output's element")

_TRANSPOSED = {
    "linalg.matmul_transpose_a": ("m, n, k", "k, m", "k, n", "m, n"),
    "linalg.matmul_transpose_b": ("m, n, k", "m, k", "n, k", "m, n"),
    "linalg.batch_matmul_transpose_a": ("b, m, n, k", "b, k, m", "b, k, n", "b, m, n"),
    "linalg.batch_matmul_transpose_b": ("b, m, n, k", "b, m, k", "b, n, k", "b, m, n"),
}


@rule.on(ir.Ops("linalg.pad_tensor", since=TENSOR_PAD))
def rename_pad(op: Op) -> Results:
    view, edits = op.view, [op.name.becomes("tensor.pad")]
    for later in ir.Piece(view, op.name.end, len(view.text)).op_names("linalg"):
        if later.text == "linalg.yield" and (view.is_check or view.parent(later.start) == op.name.text):
            edits.append(later.becomes("tensor.yield"))
        if view.is_check or len(edits) > 1:
            break
    yield view.fix(*edits)


@rule.on(ir.Ops("linalg.copy", since=NO_LINALG_COPY))
def report_copy_in_14(op: Op) -> Results:
    if not op.project.has(INS_AND_OUTS) and not op.read("{}? ins"):
        yield op.report(NO_LINALG_COPY)


@rule.on(ir.Ops("linalg.fill", "linalg.copy", since=INS_AND_OUTS))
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
        text = " ins(" + parts[1].text + " : {{.*}}) outs(" + parts[3].text
        if parts[-1]:
            text += " : {{.*}})"
        yield op.view.fix(Edit(op.name.end, parts[-1].end, text))
    elif op.view.is_check and op.rest.masked.strip() == "(":
        yield op.view.fix(op.rest.becomes(" ins("))
    else:
        yield op.report(INS_AND_OUTS)


@rule.on(ir.Ops("linalg.init_tensor", since=TENSOR_EMPTY))
def init_tensor_to_empty(op: Op) -> Results:
    rename, parts = op.name.becomes("tensor.empty"), op.read("[]")
    if parts:
        dynamic = [size for size in parts[0].items if not size.text.isdecimal()]
        # A pattern with no `%` may stand for literal sizes, which are not printed any more.
        is_clear = all("%" in size.text for size in dynamic)
        if is_clear or not any(size.defines_capture for size in dynamic):
            sizes = ", ".join(size.text for size in dynamic) if is_clear else "{{.*}}"
            yield op.view.fix(rename, Edit(op.name.end, parts[0].end, f"({sizes})"))
            return
    elif op.view.is_check and not op.is_generic and op.rest.masked.strip()[:1] in ("", PATTERN):
        yield op.view.fix(rename, Edit(op.name.end, op.view.after(op.name.end) if op.rest else op.name.end, ""))
        return
    yield op.report(TENSOR_EMPTY)


@rule.on(ir.Ops("linalg.generic", since=ITERATOR_TYPE_ENUM, needs='generic"'))
def unquote_iterator_types(op: Op) -> Results:
    """Only the generic form changes: the custom form keeps its strings."""
    for attribute in op.generic_attributes:
        parts = op.view.read(attribute.start, "iterator_types = []")
        if quoted := parts and [each for each in parts[-1].items if each.text.startswith('"')]:
            yield op.view.fix(*(each.becomes(f"#linalg.iterator_type<{each.text[1:-1]}>") for each in quoted))


@rule.on(ir.Ops("linalg.elemwise_unary", "linalg.elemwise_binary", since=LINALG_ELEMENTWISE))
@reporting_selectors
def use_elementwise(op: Op) -> Results:
    """The old ops also cast their operands and took scalars, which the new one does not."""
    parts = op.read("{} ins () outs ()")
    kind = _elementwise_kind(parts[0]) if parts else ""
    if parts and kind and len({*_types(parts[2]), *_types(parts[4])}) == 1:
        attribute = parts[0].becomes(f"kind=#linalg.elementwise_kind<{kind}>")
        yield op.view.fix(op.name.becomes("linalg.elementwise"), attribute)
    else:
        yield op.report(LINALG_ELEMENTWISE)


def _elementwise_kind(attributes: ir.Piece) -> str:
    """`exp` for `{fun = #linalg.unary_fn<exp>}`. Empty for any other attributes."""
    parts = attributes.read("{ fun = T }")
    name, kind = ir.split_type(parts[3].text if parts else "")
    return kind if name in ("#linalg.unary_fn", "#linalg.binary_fn") and kind.isidentifier() else ""


def _types(operands: ir.Piece) -> list[str]:
    return [type.expanded for type in _typed_part(operands).items]


def _typed_part(operands: ir.Piece) -> ir.Piece:
    """The `: A, B)` of `(%a, %b : A, B)`."""
    colon = next(operands.view.outside_brackets(":", operands.start + 1, operands.end), operands.start)
    return ir.Piece(operands.view, colon, operands.end)


@rule.on(ir.Ops("linalg.map", since=MAP_TAKES_OUTPUT))
def pass_output_to_mapper(op: Op) -> Results:
    parts = op.read("ins? ()? outs () {}? ()")
    if op.view.is_check or not parts:
        return
    inputs, arguments = _types(parts[1]) if parts[1] else [], parts[-1]
    output = next(map(shaped, _typed_part(parts[3]).items), None)
    if len(arguments.items) == len(inputs) and output:
        at = op.view.before(arguments.end - 1) + 1
        argument = f"{op.view.fresh_value('init')}: {output.element}"
        yield op.view.fix(Edit(at, at, f", {argument}" if inputs else argument))
    elif len(arguments.items) == len(inputs):
        yield op.report(MAP_TAKES_OUTPUT)


@rule.on(ir.Ops(*_TRANSPOSED, since=NO_TRANSPOSED_MATMUL))
@reporting_selectors
def use_indexing_maps(op: Op) -> Results:
    if op.is_generic:
        yield op.report(NO_TRANSPOSED_MATMUL)
        return
    loops, *operands = _TRANSPOSED[op.name.text]
    maps = "{{.*}}" if op.view.is_check else ", ".join(f"affine_map<({loops}) -> ({each})>" for each in operands)
    yield op.view.fix(op.name.becomes(f"{op.name.text.partition('_transpose')[0]} indexing_maps = [{maps}]"))


report_outdated(rule)
