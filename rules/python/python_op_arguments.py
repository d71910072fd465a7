"""Pass the arguments that op constructors now take.

From 19 `expand_shape` needs the result's sizes. They are added when the result type is seen to be static, and
otherwise with `--unsafe-fixes`. From 22 `scf.IndexSwitchOp` counts its cases and makes their blocks itself, which
the code around it must follow, so it is reported. So is a positional `None` for an op, since optional arguments are
keyword-only from 15.
"""

from codemods import Example, Fix, Results, Rule, error, python, warning
from codemods.python import Call, Node

rule = Rule(
    "python-op-arguments",
    __doc__,
    available=15,
    due=15,
    example=Example(
        """
        from mlir import ir
        from mlir.dialects import memref

        def as_matrix(row, element):
            matrix = ir.MemRefType.get([2, 4], element)
            return memref.expand_shape(matrix, row, [[0, 1]])
        """,
        """
        from mlir import ir
        from mlir.dialects import memref

        def as_matrix(row, element):
            matrix = ir.MemRefType.get([2, 4], element)
            return memref.expand_shape(matrix, row, [[0, 1]], output_shape=[], static_output_shape=matrix.shape)
        """,
        path="example.py",
    ),
)

EXPANDS = [f"mlir.dialects.{each}.{op}" for each in ("memref", "tensor") for op in ("expand_shape", "ExpandShapeOp")]
SWITCHES = ("mlir.dialects.scf.IndexSwitchOp", "mlir.dialects.scf.index_switch")
_NONE_FOR_OP = r"Op\((?=(?:[^()]|\([^()]*\))*?(?<![=\s])\s*(?<=[,(\s])None\s*[,)])"

NEEDS_SIZES = (
    "from 19 `expand_shape` takes `output_shape`, a value for each dynamic size, and `static_output_shape`: "
    "pass `[]` and the result's shape if that is static"
)
COUNTS_CASES = (
    "from 22 `scf.IndexSwitchOp` takes no count of regions, and makes their blocks: drop the count, pass the cases "
    "as integers, and use `region.blocks[0]` for `region.blocks.append()`"
)
KEYWORD_ONLY = "from 15 a generated op's optional arguments are keyword-only: if this is one, leave it out or name it"


@rule.on(python.Calls(*EXPANDS, before=19))
def add_output_shape(call: Call) -> Results:
    at, result = call.callee.last.start, call.argument(0, "result")
    if len(call.positional) > 3 or "static_output_shape" in call.keywords:
        return
    if call.is_spread:
        yield warning(at, NEEDS_SIZES)
    elif result and (sizes := _sizes(result)):
        is_static = all(map(_static_shape, python.values_of(result)))
        edit = call.add_keywords(output_shape="[]", static_output_shape=sizes)
        yield Fix(edit, unsafe=None if is_static else error(at, NEEDS_SIZES))
    else:
        yield error(at, NEEDS_SIZES)


def _sizes(result: Node) -> str | None:
    if python.is_pure(result):
        return f"{result.text}.shape"
    return _static_shape(result)


def _static_shape(type: Node) -> str | None:
    """The list of sizes, if the type is made from numbers."""
    if type.kind != "Call" or type["func"].name not in ("mlir.ir.MemRefType.get", "mlir.ir.RankedTensorType.get"):
        return None
    shape = Call(type).argument(0, "shape")
    sizes = [each["value"] for each in shape.all("elements")] if shape else []
    is_static = sizes and all(size.kind == "Integer" for size in sizes)
    return f"[{', '.join(size.text for size in sizes)}]" if is_static else None


@rule.on(python.Calls(*SWITCHES, before=22))
def report_region_count(call: Call) -> Results:
    """The fourth argument is now a function that fills a case."""
    fourth = call.argument(3)
    kinds = {value.kind for value in python.values_of(fourth)} if fourth else set()
    is_count = kinds & {"Integer", "BinaryOperation"} or (fourth and fourth.text.startswith("len("))
    if is_count or call.keywords.keys() & {"num_caseRegions", "num_case_regions"}:
        yield error(call.callee.last.start, COUNTS_CASES)
    elif call.is_spread or (fourth and fourth.text != "None" and not kinds <= {"FunctionDef", "Lambda"}):
        yield warning(call.callee.last.start, COUNTS_CASES)


@rule.on(python.Sites(_NONE_FOR_OP, "Name", "Attribute", before=15))
def report_positional_none(op: Node) -> Results:
    call = python.call_of(op)
    # An op that has optional arguments by keyword is already written for the new constructors.
    if call and python.is_op_class(op.name) and call.keywords.keys() <= {"loc", "ip"}:
        yield from [warning(each.start, KEYWORD_ONLY) for each in call.positional if each.text == "None"][:1]
