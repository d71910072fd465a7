"""Update the LLVM dialect's ops and types in `.mlir` files.

Positions in aggregates have no type from 16. From 18 all pointers are opaque, and the type that they pointed to moves
onto loads, stores and `getelementptr`. From 21, `!llvm.vec` is the builtin `vector`. A CHECK line with a typed pointer
is reported, because the lowerings also stop emitting casts between pointers.
"""

import re

from codemods import Edit, Example, Results, Rule, Source, error, ir
from codemods.ir import Op, Piece

from .shared.ir_forms import unread, untype_position

rule = Rule(
    "llvm-syntax",
    __doc__,
    available=16,
    due=16,
    example=Example(
        "%x = llvm.load %p : !llvm.ptr<f32>\n",
        "%x = llvm.load %p : !llvm.ptr -> f32\n",
        path="example.mlir",
    ),
)

TYPED_IN_CHECK = "typed pointers went in 18: check for `!llvm.ptr`, with the pointee's type on the op"
_TYPED_POINTER = r"(?:!llvm\.ptr|ptr(?<![\w.!]ptr))(?=<\s*[^\d\s])"
_NEED_THE_POINTEE = ir.Ops("llvm.load", "llvm.store", "llvm.getelementptr", since=18)
_BUILTIN = r"[su]?i\d+|b?f\d+\w*|index|vector<.*|!.*"


rule.on(ir.Ops("llvm.extractvalue", "llvm.insertvalue", since=16))(untype_position)


def _pointee(type: Piece) -> str | None:
    """As it must be written outside an LLVM type."""
    found = re.fullmatch(r"!llvm\.ptr<\s*([^\d\s].*?)(?:,\s*\d+)?\s*>", type.expanded)
    return found and _outside_llvm_type(found[1])


def _outside_llvm_type(type: str) -> str:
    return type if re.fullmatch(_BUILTIN, type) else f"!llvm.{type}"


def _pointee_edit(op: Op) -> Edit | None:
    view = op.view
    colon = next(view.outside_brackets(":", op.name.end, len(view.text)), -1)
    if view.is_check or op.is_generic or colon < 0:
        return None
    if op.name.text == "llvm.getelementptr":
        parts = view.read(colon, ": () -> T ,?")
        pointee = parts and not parts[-1] and parts[1].items and _pointee(parts[1].items[0])
        return parts[3].append(f", {pointee}") if parts and pointee else None
    parts = view.read(colon, ": T ->? ,?")
    if parts and not parts[2] and not parts[3] and (pointee := _pointee(parts[1])):
        return parts[1].append(f" -> {pointee}") if op.name.text == "llvm.load" else parts[1].prepend(f"{pointee}, ")
    return None


@rule.on(_NEED_THE_POINTEE)
def move_pointee(op: Op) -> Results:
    if edit := _pointee_edit(op):
        yield op.view.fix(edit)
    elif op.is_generic and op.name.text == "llvm.getelementptr" and "elem_type" not in op.rest.masked:
        yield op.left(18, "give it an `elem_type`")


@rule.on(ir.Ops("llvm.atomicrmw", "llvm.cmpxchg", since=17))
def name_atomic_pointer(op: Op) -> Results:
    if not op.view.is_check:
        yield from unread(op, 17, "write the pointer's type before the value's", new="ptr")


@rule.on(ir.Ops("llvm.call", since=17))
def name_callee_pointer(op: Op) -> Results:
    if not op.view.is_check and (parts := op.read("% () {}? : ()")):
        if op.project.target >= 18:
            yield op.view.fix(parts[-1].prepend("!llvm.ptr, "))
        else:  # The pointer may still be typed.
            yield op.left(17, "write the callee's pointer type before the function type")


def _has_pointees_to_move(source: Source) -> bool:
    return any(map(_pointee_edit, _NEED_THE_POINTEE.matches(source)))


@rule.on(ir.Texts("ptr<", _TYPED_POINTER, since=18))
def make_opaque(pointer: Piece) -> Results:
    view = pointer.view
    parts = view.read(pointer.end, "<>")
    if pointer.text == "ptr" and not _is_in_llvm_type(pointer):
        return
    if view.is_check or not parts:
        if not (parts and re.fullmatch(r"<\x01+>", parts[0].masked)):
            yield error(pointer.start, TYPED_IN_CHECK)
    elif not view.source.derived(_has_pointees_to_move):
        _, *space = parts[0].items
        yield view.fix(parts[0].becomes(f"<{space[0].text}>" if space else ""))


def _is_in_llvm_type(inner: Piece) -> bool:
    view, end = inner.view, inner.start
    while (end := view.text.rfind("!llvm.", max(inner.start - 2000, 0), end)) >= 0:
        if (parts := view.read(end, "T")) and parts[0].end > inner.start:
            return True
    return False


@rule.on(ir.Texts("vec<", r"(?:!llvm\.vec|vec(?<![\w.!]vec))(?=<)", since=21))
def use_builtin_vector(name: Piece) -> Results:
    if name.text == "vec" and not _is_in_llvm_type(name):
        return
    parts = name.view.read(name.end, "<>")
    found = parts and re.fullmatch(r"<\s*(\?\s*x\s*)?(\d+)\s*x\s*(.+?)\s*>", parts[0].text)
    if parts and found:
        size = f"[{found[2]}]" if found[1] else found[2]
        yield name.view.fix(Edit(name.start, parts[0].end, f"vector<{size}x{_outside_llvm_type(found[3])}>"))
    else:
        yield error(name.start, "`!llvm.vec` went in 21: write `vector<4x!llvm.ptr>`")
