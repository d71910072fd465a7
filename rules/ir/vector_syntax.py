"""Update the vector dialect's ops in `.mlir` files.

A reduction's kind is `<add>` from 15, and `maxf` and `minf` are `maxnumf` and `minnumf` from 18: like the old
lowering to LLVM, they ignore a NaN. `vector.extract` names its result type from 18. In 22, `splat`, `extractelement`
and `insertelement` give way to `broadcast`, `extract` and `insert`.
"""

from codemods import Change, Edit, Example, Results, Rule, Source, ir, warning
from codemods.ir import Op, Piece

from ._forms import (
    NO_VECTOR_ELEMENT_OPS,
    NO_VECTOR_SPLAT,
    before_the_run,
    report_unread,
    reporting_selectors,
    untype_position,
    untyped,
)
from ._outdated import report_outdated, skip_when_outdated
from ._types import vector

rule = Rule(
    "vector-syntax",
    __doc__,
    available=15,
    due=15,
    example=Example(
        """
        %row = vector.extract %m[0] : vector<2x4xf32>
        %all = vector.splat %x : vector<4xf32>
        """,
        """
        %row = vector.extract %m[0] : vector<4xf32> from vector<2x4xf32>
        %all = vector.broadcast %x : f32 to vector<4xf32>
        """,
        path="example.mlir",
    ),
)

REDUCTION_KIND_ENUM = Change("reduction-kind-enum", 15, advice="write its kind as `#vector.kind<add>`")
REDUCTION_ACCUMULATOR = Change(
    "reduction-accumulator",
    15,
    has="mlir::vector::MultiDimReductionOp::getAcc",
    advice="pass an accumulator after the source",
)
VECTOR_FLOAT_KINDS = Change("vector-float-kinds", 18, has="mlir::vector::CombiningKind::MAXNUMF")
EXTRACT_RESULT_TYPE = Change(
    "extract-result-type",
    18,
    has="mlir::vector::ExtractOp::getStaticPosition",
    advice="write the result's type and `from` before the vector's",
)
UNTYPED_INSERT_POSITION = Change("untyped-insert-position", 18)
REQUIRED_IN_BOUNDS = Change(
    "required-in-bounds", 19, advice="give it `in_bounds`, with a `false` for each dimension of the vector"
)

FORBIDS_SPLATS = "from 22 a splat is a `vector.broadcast`, so this now forbids splats too: give it the source's type"
MAY_STOP_SHORT = "from 18 the result's type comes first: unless this is that, write it and `from` before this type"


@rule.on(ir.Ops("vector.reduction", since=REDUCTION_KIND_ENUM))
def unquote_kind(op: Op) -> Results:
    if op.is_generic and op.rest.contains('kind = "'):
        yield op.report(REDUCTION_KIND_ENUM)
    elif not op.is_generic and (parts := op.read('""')):
        kind = parts[0].text.strip('"')
        if kind in ("min", "max"):
            yield op.report(REDUCTION_KIND_ENUM, f"write `<{kind}si>`, `<{kind}ui>` or for floats `<{kind}numf>`")
        else:
            yield op.view.fix(parts[0].becomes(f"<{kind}>"))


@rule.on(ir.Ops("vector.multi_reduction", since=REDUCTION_ACCUMULATOR))
def require_accumulator(op: Op) -> Results:
    if op.read("T? <>? , % []") and not op.view.is_check:
        yield op.report(REDUCTION_ACCUMULATOR)


_KIND = r"(?:vector\.(?:reduction|multi_reduction|scan)\s*|#vector\.kind|#vector<kind)<(?:max|min)f(?=>)"


@rule.on(ir.Texts("f>", _KIND, since=VECTOR_FLOAT_KINDS))
def rename_float_kind(kind: Piece) -> Results:
    """Unlike `arith.maxf`, these were lowered to the operations that ignore a NaN."""
    yield kind.view.fix(Edit(kind.end - 4, kind.end, kind.text[-4:-1] + "numf"))


@rule.on(
    ir.Ops(
        "vector.transfer_read",
        "vector.transfer_write",
        since=REQUIRED_IN_BOUNDS,
        only_code=True,
        needs=r'_(?:read|write)"',
    )
)
def require_in_bounds(op: Op) -> Results:
    if op.is_generic and not any(each.text.startswith("in_bounds") for each in op.generic_attributes):
        yield op.report(REQUIRED_IN_BOUNDS)


@rule.on(ir.Ops("vector.extract", since=EXTRACT_RESULT_TYPE))
def name_extracted_type(op: Op) -> Results:
    parts = op.read("% [] {}? : T from?")
    if parts and parts[-1]:
        return
    if parts and (result := _part_of_vector(parts[4], len(parts[1].items))) and not _has_wildcard(parts[1]):
        # A CHECK may also be new, and stop after the result's type.
        if (
            not op.view.is_check
            or op.project.surely_crosses(EXTRACT_RESULT_TYPE)
            or op.view.source.derived(_has_old_extract)
        ):
            yield op.view.fix(parts[4].prepend(f"{result} from "), *untyped(parts[1]))
        else:
            yield warning(parts[4].start, MAY_STOP_SHORT)
    elif op.is_generic and op.rest.contains("position = ["):
        yield op.report(EXTRACT_RESULT_TYPE, "write its position as `static_position = array<i64: ...>`")
    elif not parts or parts[4].text.startswith(("vector", "!")):
        yield from report_unread(op, EXTRACT_RESULT_TYPE, new=" from")


def _part_of_vector(written: Piece, indices: int) -> str | None:
    """The type of the part of a vector that this many indices select."""
    type = vector(written)
    if type is None or indices >= len(type.shape):
        return type.element if type else None
    return str(type.get(type.shape[indices:], type.element, type.scalable[indices:]))


def _has_old_extract(source: Source) -> bool:
    """Whether the file's IR has an old `vector.extract`, so that its CHECK lines must change with it."""
    forms = (op.read("% [] {}? : T from?") for op in ir.Ops("vector.extract", only_code=True).matches(source))
    return any(parts and not parts[-1] and vector(parts[4]) for parts in forms)


rule.on(ir.Ops("vector.insert", since=UNTYPED_INSERT_POSITION), when=skip_when_outdated)(untype_position)


def _has_wildcard(position: Piece) -> bool:
    """Whether a FileCheck wildcard hides the number of indices."""
    return any(item.text.startswith(("{{.*", "{{.+")) for item in position.items)


@rule.on(ir.Ops("vector.splat", since=NO_VECTOR_SPLAT))
@reporting_selectors
def splat_to_broadcast(op: Op) -> Results:
    rename, parts = op.name.becomes("vector.broadcast"), op.read("% {}? : T")
    if parts and (type := vector(parts[-1])):
        yield op.view.fix(rename, parts[-1].prepend(f"{type.element} to "))
    elif op.is_generic or (op.view.is_check and ":" not in op.rest.masked):
        yield op.view.fix(rename)
    else:
        yield op.report(NO_VECTOR_SPLAT)


@rule.on(ir.Ops("vector.broadcast", since=NO_VECTOR_SPLAT, only_checks=True, needs="-NOT"))
def report_forbidden_broadcast(op: Op) -> Results:
    if op.is_selector and before_the_run(op.view.source).derived(_has_splat):
        yield warning(op.name.start, FORBIDS_SPLATS)


def _has_splat(source: Source) -> bool:
    return any(ir.Ops("vector.splat", "splat", only_code=True).matches(source))


@rule.on(ir.Ops("vector.extractelement", "vector.insertelement", since=NO_VECTOR_ELEMENT_OPS))
@reporting_selectors
def index_by_position(op: Op) -> Results:
    name, is_insert = op.name.text.removesuffix("element"), "insert" in op.name.text
    parts = op.read("% , % [] {}? : T" if is_insert else "% [] {}? : T")
    type = vector(parts[-1]) if parts else None
    if not parts or not type:
        is_just_the_name = op.view.is_check and not op.rest.masked.strip()
        yield op.view.fix(op.name.becomes(name)) if is_just_the_name else op.report(NO_VECTOR_ELEMENT_OPS)
        return
    position = parts[-4]
    edits = [op.name.becomes(name), parts[-1].prepend(f"{type.element} {'into' if is_insert else 'from'} ")]
    if is_insert and op.view.is_check and parts[2].end == position.start:
        edits.append(position.prepend(" "))  # MLIR prints a space here.
    if position.items:
        typed = op.view.read(position.start + 1, "% : T")
        if not typed or (op.view.is_check and typed[2].text != "index"):
            yield op.report(NO_VECTOR_ELEMENT_OPS)
            return
        index = typed[0].text
        if typed[2].expanded != "index":
            index = op.view.fresh_value("position")
            edits.append(op.insert_before([f"{index} = arith.index_castui {typed[0].text} : {typed[2].text} to index"]))
        edits.append(Edit(typed[0].start, typed[2].end, index))
    yield op.view.fix(*edits)


report_outdated(rule)
