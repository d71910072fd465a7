"""Follow the renames of ops in `.mlir` files, in the IR, in CHECK lines and in expected diagnostics.

The standard dialect's ops moved to `arith`, `cf`, `func`, `math` and others, and lost the right to be written with
no prefix. Plain renames are rows in `rules/releases`, or come from the index where an op keeps its class and its parts.
An op with no direct successor is reported.

A bare name in a CHECK line, or in the region of an unknown op, may be another dialect's. It is reported, unless
`--from` shows that it is old, or the same op gets its prefix in the file's IR.
"""

import re

from codemods import Change, Example, Fix, Language, Project, Results, Rule, Source, ir, warning
from codemods.ir import Op
from codemods.tables.selection import obstacle

from ._forms import FUNC_DIALECT, MERGED_OPS, TENSOR_EMPTY, merged
from ._lost import op_rows
from ._outdated import report_outdated
from ._selectors import Selector, Selectors

rule = Rule(
    "op-names",
    __doc__,
    available=14,
    due=14,
    example=Example(
        """
        // CHECK: %[[SUM:.*]] = addi
        func @twice(%x: i32) -> i32 {
          %0 = addi %x, %x : i32
          return %0 : i32
        }
        """,
        """
        // CHECK: %[[SUM:.*]] = arith.addi
        func.func @twice(%x: i32) -> i32 {
          %0 = arith.addi %x, %x : i32
          return %0 : i32
        }
        """,
        path="example.mlir",
    ),
)

PREFIXED_CAST = Change("prefixed-cast", 14)
RANK_BY_TYPE = Change(
    "rank-by-type", 14, has="op::tensor.rank", advice="write `tensor.rank` or `memref.rank`, as its type is"
)
SPLAT_BY_TYPE = Change(
    "splat-by-type", 15, has="op::tensor.splat", advice="write `tensor.splat` or `vector.splat`, as its type is"
)

_RENAMED_WITH_NEW_SYNTAX = {"linalg.init_tensor": (TENSOR_EMPTY, "tensor.empty")}
_KEPT_BARE_IN_FUNCTIONS = ("call", "call_indirect", "return")
_FUNCTIONS = ("func", "builtin.func", "func.func")
_WITH_NO_RESULT = ("assert", "atomic_yield", "br", "cond_br", "switch")
_START_OTHERWISE = ("atomic_rmw", "cmpf", "cmpi", "constant", "func")
_ALSO_IN_LLVM_IR = "and bitcast constant fpext fptosi fptoui fptrunc or select sitofp uitofp xor".split()
_DIALECTS_WITH_NO_DEFAULT = ("affine", "gpu", "linalg", "llvm", "memref", "omp", "scf", "shape", "tensor", "vector")
_MNEMONIC = r'"(\w+)"\s*[,>]'
MAY_NEED_PREFIX = "from 15 this op is printed as `func.` and its name, unless it is right inside a function"
MAY_BE_LLVM_IR = "this test also prints LLVM IR: if this line checks MLIR, give the op its dialect's prefix"
MAY_BE_ANOTHER_DIALECTS = "this op may be the old standard dialect's: if so, give it its new prefix, or pass --from"


def _last_words(project: Project) -> list[tuple[str, str]]:
    return [(old, old.rpartition(".")[2]) for old in op_rows(project)]


def _renamed(source: Source) -> list[str]:
    words = source.words
    olds = [old for old, word in source.project.derived(_last_words) if word in words]
    bare = (old.removeprefix("std.") for old in olds if old.startswith("std."))
    return olds + [name for name in bare if name not in _KEPT_BARE_IN_FUNCTIONS]


def _kept_bare(source: Source) -> list[str]:
    return [name for name in _KEPT_BARE_IN_FUNCTIONS if f"std.{name}" in op_rows(source.project)]


@rule.on(ir.Ops(among=_renamed))
def rename(op: Op) -> Results:
    name = op.name.text
    is_bare = "." not in name
    row = op_rows(op.project)[f"std.{name}" if is_bare else name][0]
    is_a_function = name.endswith("constant") and (op.read("@") or (op.is_generic and "= @" in op.rest.masked))
    if is_a_function and row.old == "std.constant":
        return
    if is_bare:
        yield from _prefix(op, row.new[0], Change(row.old, row.release))
    elif op.is_selector and name in MERGED_OPS:
        yield merged(name, op.name.start)
    else:
        yield obstacle(row, op.project, op.name.start) or Fix(op.name.becomes(row.new[0]))


@rule.on(ir.Ops("constant", "std.constant", since=FUNC_DIALECT))
def rename_function_constant(op: Op) -> Results:
    if op.name.text == "constant" and op.read("@"):
        yield from prefix_outside_functions(op)
    elif op.read("@") or (op.is_generic and "= @" in op.rest.masked):
        yield Fix(op.name.becomes("func.constant"))


@rule.on(ir.Ops("func", since=FUNC_DIALECT, only_code=True))
def prefix_function(op: Op) -> Results:
    """A CHECK for `func @f` goes on matching `func.func @f`."""
    if op.read("private? public? nested? @"):
        yield from _prefix(op, "func.func", FUNC_DIALECT)


@rule.on(ir.Ops("unrealized_conversion_cast", since=PREFIXED_CAST))
def prefix_cast(op: Op) -> Results:
    if op.view.is_check or op.parent not in ("", "module", "builtin.module"):
        yield from _prefix(op, "builtin.unrealized_conversion_cast", PREFIXED_CAST)


@rule.on(ir.Ops("rank", "std.rank", since=RANK_BY_TYPE))
def rename_rank(op: Op) -> Results:
    yield from _by_type(op, RANK_BY_TYPE, {"tensor": "tensor.rank", "memref": "memref.rank"})


@rule.on(ir.Ops("splat", "std.splat", since=SPLAT_BY_TYPE))
def rename_splat(op: Op) -> Results:
    yield from _by_type(op, SPLAT_BY_TYPE, {"tensor": "tensor.splat", "vector": "vector.splat"})


def _by_type(op: Op, change: Change, names: dict[str, str]) -> Results:
    parts = op.read("% {}? : T")
    if new := parts and names.get(parts[-1].expanded.partition("<")[0]):
        if "." in op.name.text:
            yield Fix(op.name.becomes(new))
        else:
            yield from _prefix(op, new, change)
    elif op.is_generic or (op.results and op.read("%")):
        yield op.report(change)


def _prefix(op: Op, new: str, change: Change) -> Results:
    """Gives a bare word its dialect's prefix, unless it may be a keyword, another dialect's op or LLVM IR."""
    name, view = op.name.text, op.view
    if view.is_check and not op.results and new.endswith(f".{name}"):
        return
    if not _has_standard_form(op) or _is_project_op(op):
        return
    if view.is_check and name in _ALSO_IN_LLVM_IR and view.source.derived(_prints_llvm_ir):
        yield warning(op.name.start, MAY_BE_LLVM_IR)
    elif _is_standard_op(op, change):
        yield Fix(op.name.becomes(new))
    else:
        yield warning(op.name.start, MAY_BE_ANOTHER_DIALECTS)


def _has_standard_form(op: Op) -> bool:
    name = op.name.text
    if name in _WITH_NO_RESULT:
        return not op.results and bool(op.read("^" if name == "br" else "%") or not op.rest)
    if name == "constant" and op.rest.text.lstrip().startswith("%"):
        return False
    has_operands = op.read("%") or name in _START_OTHERWISE or not op.rest
    return bool(has_operands and (op.results or op.view.is_check or name == "func"))


def _is_standard_op(op: Op, change: Change) -> bool:
    """Whether a bare name is surely the standard dialect's. In another dialect's region it may be that dialect's."""
    if not op.view.is_check and _has_no_default_dialect(op.parent):
        return True
    is_old = op.project.surely_crosses(change) or (op.view.is_check and _gets_prefix_in_ir(op))
    return is_old and not any(op.name.text in names for names in op.project.derived(_own_bare_names).values())


def _is_project_op(op: Op) -> bool:
    """Whether the parent op makes a dialect of the project the default, and that dialect has an op of this name."""
    parent = "" if op.view.is_check else op.parent
    if _has_no_default_dialect(parent):
        return False
    return op.name.text in op.project.derived(_own_bare_names).get(parent.partition(".")[2], ())


def _gets_prefix_in_ir(check: Op) -> bool:
    """Whether the same op gets its prefix in the file's IR, so that the CHECK must change with it."""
    return check.view.source.derived_for(_has_standard_op, check.name.text)


def _has_standard_op(source: Source, name: str) -> bool:
    for op in ir.Ops(name, f"std.{name}", only_code=True).matches(source):
        if op.name.text != name:
            return True
        parent = op.parent
        keeps_bare_name = parent in ("", *_FUNCTIONS) and (name in _KEPT_BARE_IN_FUNCTIONS or op.read("@"))
        if _has_no_default_dialect(parent) and not keeps_bare_name and (op.read("@") or _has_standard_form(op)):
            return True
    return False


@rule.on(ir.Ops(among=_kept_bare))
def prefix_outside_functions(op: Op) -> Results:
    if op.view.is_check:
        if op.results:
            yield from _allow_prefix(op)
    elif (parent := op.parent) and parent not in _FUNCTIONS:
        is_an_op = op.read("@") or op.read("%") or not op.rest
        if is_an_op and not _is_project_op(op):
            is_sure = _is_standard_op(op, FUNC_DIALECT)
            yield Fix(op.name.prepend("func.")) if is_sure else warning(op.name.start, MAY_BE_ANOTHER_DIALECTS)


def _allow_prefix(check: Op) -> Results:
    """Makes the prefix optional in a CHECK, since whether it is printed depends on the op's parent."""
    if check.project.surely_crosses(FUNC_DIALECT) or _gets_prefix_in_ir(check):
        yield Fix(check.name.prepend(r"{{(func\.)?}}"))
    elif check.read("@") and check.view.parent(check.name.start).startswith(("scf.", "affine.")):
        yield warning(check.name.start, MAY_NEED_PREFIX)


def _has_no_default_dialect(parent: str) -> bool:
    return parent in ("", "module", "builtin.module", *_FUNCTIONS) or parent.startswith(
        tuple(f"{dialect}." for dialect in _DIALECTS_WITH_NO_DEFAULT)
    )


def _prints_llvm_ir(source: Source) -> bool:
    return source.holds("llvmir") or source.holds("-translate")


def _own_bare_names(project: Project) -> dict[str, set[str]]:
    """For each mnemonic of an op that makes its dialect its region's default, all the mnemonics in its file.

    If a TableGen class sets the default dialect, the key is the empty string.
    """
    names: dict[str, set[str]] = {}
    for source in (each for each in project.sources(Language.TABLEGEN) if each.holds("getDefaultDialect")):
        for definition in re.split(r"\b(?=(?:def|class) +\w+\s*[:<])", source.text):
            if "getDefaultDialect" in definition:
                own = re.findall(_MNEMONIC, definition) if definition.startswith("def") else []
                names.setdefault(own[0] if own else "", set()).update(re.findall(_MNEMONIC, source.text))
    return names


@rule.on(Selectors())
def rename_selector(selector: Selector) -> Results:
    project, name, start = selector.source.project, selector.name, selector.start
    if name in MERGED_OPS and project.crosses(MERGED_OPS[name][0]):
        yield merged(name, start)
    elif name in _RENAMED_WITH_NEW_SYNTAX and project.crosses(_RENAMED_WITH_NEW_SYNTAX[name][0]):
        yield Fix(selector.becomes(_RENAMED_WITH_NEW_SYNTAX[name][1]))
    elif rows := op_rows(project).get(name):
        yield obstacle(rows[0], project, start) or Fix(selector.becomes(rows[0].new[0]))


@rule.on(ir.Ops("transform.structured.match", "pdl.operation", only_code=True))
def rename_in_matcher(op: Op) -> Results:
    is_read_as_op = op.read('"" (')
    if not is_read_as_op and (parts := op.read("ops {}") or op.read('""')):
        for name in parts[-1].quoted_names('"'):
            yield from rename_selector(Selector(op.view.source, name.start, name.text))


@rule.on(ir.Texts("transform.op<", r'transform\.op<"[^"]*"'))
def rename_in_handle_type(type: ir.Piece) -> Results:
    for name in type.quoted_names('"'):
        yield from rename_selector(Selector(type.view.source, name.start, name.text))


@rule.on(ir.Diagnostics())
def rename_in_diagnostic(message: ir.Piece) -> Results:
    project = message.view.source.project
    for name in message.quoted_names("'"):
        rows = op_rows(project).get(name.text)
        if rows and not obstacle(rows[0], project, name.start):
            yield Fix(name.becomes(rows[0].new[0]))


report_outdated(rule)
