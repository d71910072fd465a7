"""Follow the renames of ops in `.mlir` files, in the IR, in CHECK lines and in expected diagnostics.

The standard dialect's ops moved to `arith`, `cf`, `func`, `math` and others, and lost the right to be written with
no prefix. Plain renames are rows in `rules/releases`. An op with no direct successor is reported.
"""

import re

from codemods import Edit, Example, Fix, Language, Project, Results, Rule, Source, ir, warning
from codemods.ir import Op

from .shared.release_tables import obstacle, rows_in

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

_FUNCTION = r"\s+(?:(?:private|public|nested)\s+)?@"
_KEPT_BARE_IN_FUNCTIONS = ("call", "call_indirect", "return")
_FUNCTIONS = ("func", "builtin.func", "func.func")
_WITH_NO_RESULT = ("assert", "atomic_yield", "br", "cond_br", "switch")
_START_OTHERWISE = ("atomic_rmw", "cmpf", "cmpi", "constant", "func")
_ALSO_IN_LLVM_IR = "and bitcast constant fpext fptosi fptoui fptrunc or select sitofp uitofp xor".split()
_DIALECTS_WITH_NO_DEFAULT = ("affine", "gpu", "linalg", "llvm", "memref", "omp", "scf", "shape", "tensor", "vector")
MAY_BE_LLVM_IR = "this test also prints LLVM IR: if this line checks MLIR, give the op its dialect's prefix"
MAY_BE_ANOTHER_DIALECTS = "this op may be the old standard dialect's: if so, give it its new prefix, or pass --from"


def _last_words(project: Project) -> list[tuple[str, str]]:
    return [(old, old.rpartition(".")[2]) for old in rows_in(project, "ops")]


def _renamed(source: Source) -> list[str]:
    words = source.words
    olds = [old for old, word in source.project.derived(_last_words) if word in words]
    bare = (old.removeprefix("std.") for old in olds if old.startswith("std."))
    return olds + [name for name in bare if name not in _KEPT_BARE_IN_FUNCTIONS]


def _kept_bare(source: Source) -> list[str]:
    return [name for name in _KEPT_BARE_IN_FUNCTIONS if f"std.{name}" in rows_in(source.project, "ops")]


@rule.on(ir.Ops(among=_renamed))
def rename(op: Op) -> Results:
    name = op.name.text
    is_bare = "." not in name
    row = rows_in(op.project, "ops")[f"std.{name}" if is_bare else name][0]
    is_a_function = name.endswith("constant") and (op.read("@") or (op.is_generic and "= @" in op.rest.masked))
    if is_a_function and row.old == "std.constant":
        return
    if is_bare:
        yield from _prefix(op, row.new[0])
    else:
        yield obstacle(row, op.project, op.name.start) or Fix(op.name.becomes(row.new[0]))


@rule.on(ir.Ops("constant", "std.constant", since=15))
def rename_function_constant(op: Op) -> Results:
    if op.name.text == "constant" and op.read("@"):
        yield from prefix_outside_functions(op)
    elif op.read("@") or (op.is_generic and "= @" in op.rest.masked):
        yield Fix(op.name.becomes("func.constant"))


@rule.on(ir.Ops("func", since=15, only_code=True))
def prefix_function(op: Op) -> Results:
    """A CHECK for `func @f` goes on matching `func.func @f`."""
    if re.match(_FUNCTION, op.view.text[op.name.end : op.name.end + 200]):
        yield from _prefix(op, "func.func")


@rule.on(ir.Ops("unrealized_conversion_cast", since=14))
def prefix_cast(op: Op) -> Results:
    if op.view.is_check or op.view.parent(op.name.start) not in ("", "module", "builtin.module"):
        yield from _prefix(op, "builtin.unrealized_conversion_cast")


@rule.on(ir.Ops("rank", "std.rank", since=14))
def rename_rank(op: Op) -> Results:
    yield from _by_type(op, 14, {"tensor": "tensor.rank", "memref": "memref.rank"})


@rule.on(ir.Ops("splat", "std.splat", since=15))
def rename_splat(op: Op) -> Results:
    yield from _by_type(op, 15, {"tensor": "tensor.splat", "vector": "vector.splat"})


def _by_type(op: Op, release: int, names: dict[str, str]) -> Results:
    parts = op.read("% {}? : T")
    if new := parts and names.get(parts[-1].expanded.partition("<")[0]):
        yield from _prefix(op, new) if "." not in op.name.text else [Fix(op.name.becomes(new))]
    elif op.is_generic or (op.results and op.read("%")):
        yield op.left(release, f"write `{'` or `'.join(names.values())}`, as its type is")


def _prefix(op: Op, new: str) -> Results:
    """For a bare word, which may also be a keyword, another dialect's op, or in a CHECK another language."""
    name, view = op.name.text, op.view
    if view.is_check and not op.results and new.endswith(f".{name}"):
        return
    if not _has_standard_form(op):
        return
    if view.is_check and name in _ALSO_IN_LLVM_IR and view.source.derived(_prints_llvm_ir):
        yield from [warning(op.name.start, MAY_BE_LLVM_IR)] if _is_old(op.view.source) else ()
    elif _is_standards(op):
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


def _is_standards(op: Op) -> bool:
    """In another dialect's region a bare name may be that dialect's."""
    if not op.view.is_check and _has_no_default_dialect(op.view.parent(op.name.start)):
        return True
    return _is_old(op.view.source) and op.name.text not in op.project.derived(_own_bare_names)


@rule.on(ir.Ops(among=_kept_bare, only_code=True))
@rule.on(ir.Ops(among=lambda source: _kept_bare(source) if _is_old(source) else (), only_checks=True))
def prefix_outside_functions(op: Op) -> Results:
    if op.view.is_check:
        # Whether it is printed with its prefix depends on where it ends up.
        if op.results and _is_old(op.view.source):
            yield Fix(op.name.prepend(r"{{(func\.)?}}"))
    elif (parent := op.view.parent(op.name.start)) and parent not in _FUNCTIONS:
        is_an_op = op.read("@") or op.read("%") or not op.rest
        if is_an_op and _is_standards(op):
            yield Fix(op.name.prepend("func."))


def _has_no_default_dialect(parent: str) -> bool:
    return parent in ("", "module", "builtin.module", *_FUNCTIONS) or parent.startswith(
        tuple(f"{dialect}." for dialect in _DIALECTS_WITH_NO_DEFAULT)
    )


def _is_old(source: Source) -> bool:
    """Whether the file is known to be from before the standard dialect went."""
    origin = source.project.origin
    return origin < 15 if origin else source.derived(_has_bare_function)


def _has_bare_function(source: Source) -> bool:
    starts = (found.start() for found in re.finditer(rf"func(?<!func\.func){_FUNCTION}", source.text))
    return any(source.text[source.line_start(start) : start].strip() in ("", "builtin.") for start in starts)


def _prints_llvm_ir(source: Source) -> bool:
    return source.holds("llvmir") or source.holds("-translate")


def _own_bare_names(project: Project) -> set[str]:
    """The mnemonics in each of the project's files that makes its dialect a region's default."""
    texts = (source.text for source in project.sources(Language.TABLEGEN))
    return {name for text in texts if "getDefaultDialect" in text for name in re.findall(r'"(\w+)"\s*[,>]', text)}


@rule.on(ir.Diagnostics())
def rename_in_diagnostic(message: ir.Piece) -> Results:
    for quoted in re.finditer(r"'([\w.]+)'", message.text):
        for row in rows_in(message.view.source.project, "ops").get(quoted[1], ())[:1]:
            if not obstacle(row, message.view.source.project, message.start):
                yield Fix(Edit(message.start + quoted.start(1), message.start + quoted.end(1), row.new[0]))
