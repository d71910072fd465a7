"""Update the LLVM dialect's ops and types in `.mlir` files.

Positions in aggregates have no type from 16. From 18 all pointers are opaque, and the type that they pointed to moves
onto loads, stores and `getelementptr`, and a variadic call names its callee's type. From 21, `!llvm.vec` is the
builtin `vector`. A CHECK line with a typed pointer is reported, because the lowerings also stop emitting casts
between pointers.
"""

import re

from codemods import Edit, Example, Results, Rule, Source, error, ir
from codemods.ir import Op, Piece

from ._forms import unread, untype_position, untyped
from ._outdated import report_outdated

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
_CALLS = ir.Ops("llvm.call", since=17, only_code=True)
_OLD_INDIRECT_CALL = "% () {}? : ()"
_SYMBOL = r'@(?:[\w$.-]+|"[^"]*")'
_OF_LLVM = r"(?:array|func|label|metadata|ppc_fp128|ptr|struct|target|token|vec|void|x86_mmx)\b"


rule.on(ir.Ops("llvm.extractvalue", "llvm.insertvalue", since=16))(untype_position)


@rule.on(ir.Ops("llvm.shufflevector", since=16))
def shorten_shuffle(op: Op) -> Results:
    if parts := op.read("% , % [] {}? : T , T"):
        yield op.view.fix(*untyped(parts[3]), Edit(parts[-3].end, parts[-1].end, ""))
    elif (parts := op.read("% , % []")) and untyped(parts[3]):
        yield op.left(16, "write the positions with no type, and the operands' type once")


@rule.on(ir.Ops("llvm.intr.memcpy", "llvm.intr.memcpy.inline", "llvm.intr.memmove", "llvm.intr.memset", since=17))
def require_volatile_flag(op: Op) -> Results:
    if (parts := op.read('" ()')) and len(parts[1].items) == 4:
        yield op.left(17, "drop the last operand, and give its value as `<{isVolatile = false}>`")


@rule.on(ir.Ops("llvm.bitcast", since=17, only_code=True, needs=r"ptr<\d"))
def report_cast_between_spaces(op: Op) -> Results:
    parts = op.read("% {}? : T to T")
    types = {parts[3].expanded, parts[5].expanded} if parts else set()
    if len(types) == 2 and all(re.fullmatch(r"!llvm\.ptr(<[1-9]\d*>)?", each) for each in types):
        yield op.left(17, "use `llvm.addrspacecast` between address spaces")


def _pointee(type: Piece) -> str | None:
    """As it must be written outside an LLVM type."""
    in_vector = re.fullmatch(r"(?:!llvm\.vec|vector)<[\d\s?x\[\]]*(.*?)\s*>", type.expanded)
    pointer = in_vector[1] if in_vector else type.expanded
    found = re.fullmatch(r"(?:!llvm\.)?ptr<\s*([^\d\s].*?)(?:,\s*\d+)?\s*>", pointer)
    return found and _outside_llvm_type(found[1])


def _outside_llvm_type(type: str) -> str:
    return f"!llvm.{type}" if re.match(_OF_LLVM, type) else type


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
    elif op.name.text == "llvm.getelementptr" and not op.view.is_check and not op.is_generic:
        yield from _check_indices(op)


def _check_indices(op: Op) -> Results:
    parts = op.read("inbounds? % [] {}? : () -> T ,? T?")
    if not parts:
        return
    has_value_as_second_index = any(index.text.startswith("%") for index in parts[2].items[1:2])
    if not parts[-2]:
        yield op.left(18, "write the pointee's type after the result's")
    elif has_value_as_second_index and parts[-1].expanded.startswith("!llvm.struct"):
        yield op.left(18, "write the index of a struct's field as a number")


@rule.on(ir.Ops("llvm.getelementptr", "llvm.alloca", since=18))
def require_element_type(op: Op) -> Results:
    if op.is_generic and not op.view.is_check and "elem_type" not in op.rest.masked:
        yield op.left(18, "give it an `elem_type`")


@rule.on(ir.Ops("llvm.atomicrmw", "llvm.cmpxchg", since=17))
def name_atomic_pointer(op: Op) -> Results:
    if not op.view.is_check:
        yield from unread(op, 17, "write the pointer's type before the value's", new="ptr")


@rule.on(_CALLS)
def name_callee_pointer(op: Op) -> Results:
    if parts := op.read(_OLD_INDIRECT_CALL):
        if op.project.target < 18:  # The pointer may still be typed.
            yield op.left(17, "write the callee's pointer type before the function type")
        elif op.view.source.derived(_has_variadic_pointer):
            yield op.left(18, "write `!llvm.ptr,` before its type, and `vararg(...)` if the callee is variadic")
        else:
            yield op.view.fix(parts[-1].prepend("!llvm.ptr, "))


def _has_variadic_pointer(source: Source) -> bool:
    return bool(re.search(r"ptr<\s*(?:!llvm\.)?func<[^\r\n]*\.\.\.\s*\)\s*>", source.derived(ir.views)[0].text))


def _may_call_variadic_pointer(source: Source) -> bool:
    return source.derived(_has_variadic_pointer) and any(op.read(_OLD_INDIRECT_CALL) for op in _CALLS.matches(source))


@rule.on(ir.Ops("llvm.call", "llvm.invoke", since=18, needs=r"\.\.\.\s*\)"))
def name_variadic_callee(op: Op) -> Results:
    view = op.view
    if not (call := re.compile(rf"[\w ]*({_SYMBOL})").match(view.text, op.name.end)):
        return
    callee = view.section(op.name.start).start, view.source.text[call.start(1) : call.end(1)]
    types = view.source.derived(_function_types).get(callee, set())
    parts = view.read(call.end(), "() vararg?")
    if not any(types) or not parts or parts[1]:
        return
    if view.is_check:
        if view.read(parts[0].end, ":"):
            yield view.fix(parts[0].append(" vararg({{.*}})"))
    elif len(types) == 1 and op.name.text == "llvm.call":
        yield view.fix(parts[0].append(f" vararg({min(types)})"))
    elif "vararg" not in op.rest.masked:
        yield op.left(18, "if the callee takes `...`, write its type as `vararg(!llvm.func<...>)` before the colon")


def _function_types(source: Source) -> dict[tuple[int, str], set[str]]:
    """By section and name. The type of a function that is not variadic is left empty."""
    view, types = source.derived(ir.views)[0], dict[tuple[int, str], set[str]]()
    for found in re.finditer(rf"llvm\.func\b[\w\s]*({_SYMBOL})", view.text):
        if parts := view.read(found.end(), "() ->?"):
            key = view.section(found.start()).start, source.text[found.start(1) : found.end(1)]
            types.setdefault(key, set()).add(_variadic_type(*parts))
    return types


def _variadic_type(parameters: Piece, arrow: Piece) -> str:
    if not re.search(r"\.\.\.\s*\)\Z", parameters.masked):
        return ""
    view = parameters.view
    result = "void"
    if arrow and (parts := view.read(arrow.end, "(? T")):
        result = parts[-1].text
    forms = (view.read(each.start, "%? :? T") for each in parameters.items)
    return f"!llvm.func<{result} ({', '.join(parts[-1].text for parts in forms if parts)})>"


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
    elif "..." in parts[0].masked and view.source.derived(_may_call_variadic_pointer):
        return  # The call is reported, and its cure needs this type.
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


report_outdated(rule)
