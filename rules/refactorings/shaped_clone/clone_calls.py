"""From a `get` that rebuilds a tensor or vector type to the simplest `clone` that equals it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from codemods import Edit, Finding, Fix, Results, cpp, warning
from codemods.cpp import Match, Span
from codemods.model import Term, clone_result_class, counterexample, variable

from .._changes import FREE_CASTS, TYPED_CLONES
from .._rebuilds import Read, choose_source, drop_unused, is_namesake, read_by, without_casts

DEFAULT = Term("default")
UNCLEAR = "this rebuilds a type, but no equal `clone` was found: give the source a typed local"


class Kind(NamedTuple):
    name: str
    """In the model."""
    part: str
    getters: tuple[str, ...]
    description: str
    may_hold_it: tuple[str, ...]
    """The classes whose values may be of this kind."""


KINDS = {
    "RankedTensorType": Kind("tensor", "encoding", ("getEncoding",), "encoding", ("TensorType", "ShapedType")),
    "VectorType": Kind(
        "vector", "scalable", ("getScalableDims", "getNumScalableDims"), "scalable dimensions", ("ShapedType",)
    ),
}


def get_to_clone(match: Match) -> Results:
    written = "".join(match["callee"].text.split()).removesuffix("::get")
    namespace, _, class_name = written.rpartition("::")
    kind = KINDS[class_name]
    arguments = dict(zip(("shape", "element", kind.part), match.call.arguments, strict=False))
    if namespace.lstrip(":") not in ("", "mlir") or len(arguments) < 2 or is_namesake(match.holder):
        return
    getters = {"shape": ("getShape",), "element": ("getElementType",), kind.part: kind.getters}
    reads = {part: read for part, span in arguments.items() if (read := read_by(match, span))}
    reads = {part: read for part, read in reads.items() if read.getter in getters[part]}
    kept = choose_source({part: read for part, read in reads.items() if _may_be(read, class_name)})
    drops = kind.part not in arguments
    exists_to_drop_it = drops and len(kept) == 2
    if not kept or exists_to_drop_it or (not drops and kind.part not in kept):
        return
    if cpp.has_pack(match.code, arguments.values()):
        yield warning(match["call"].start, UNCLEAR)
        return

    holder = variable("source", kind.name)
    values = {
        part: holder.then("part", part) if part in kept else variable(part, part) for part in ("shape", "element")
    }
    keeping = Term(kind.name, (*values.values(), holder.then("part", kind.part)))
    source = next((read for read in kept.values() if read.type and read.type.is_llvm(class_name)), None)
    loss = _loss(match, kind, Term(kind.name, tuple(values.values())), keeping, kept, source) if drops else None
    if source is None or (drops and "shape" not in kept) or not cpp.is_pure(match, source.holder):
        yield loss or warning(match["call"].start, UNCLEAR)
        return
    for parts in _forms(match, arguments, kept, source):
        given = (values[part] if part in parts else DEFAULT for part in ("shape", "element"))
        if not counterexample(keeping, holder.then("clone", *given)):
            unused = (read.local for part, read in kept.items() if read.local and part not in parts)
            dropped = (edit for local in unused for edit in drop_unused(match, local))
            yield Fix(
                *_edits(match, written, source, [arguments[part] for part in parts], parts), *dropped, unsafe=loss
            )
            return


def _may_be(read: Read, class_name: str) -> bool:
    type = read.type
    return type is None or type.is_llvm(class_name) or type.short_name in KINDS[class_name].may_hold_it


def _loss(match: Match, kind: Kind, old: Term, new: Term, kept: Mapping[str, Read], source: Read | None) -> Finding:
    example = counterexample(old, new)
    assert example
    name = " ".join(next(iter(kept.values())).holder.text.split())
    if "shape" not in kept:
        cure = "if it may have any, pass what fits the new shape"
    elif source:
        cure = "use `clone`, or let --unsafe-fixes do so"
    else:
        cure = f"if the source may be a {kind.name}, use `clone`"
    detail = f"for {name} = {example.inputs['source']} this gives {example.old}"
    return warning(match["call"].start, f"this does not keep the source's {kind.description}: {cure}", detail)


def _forms(
    match: Match, arguments: Mapping[str, Span], kept: Mapping[str, Read], source: Read
) -> Iterator[tuple[str, ...]]:
    """The arguments that `clone` may be given, simplest first."""
    if not _may_be_const(match, source):
        yield ("element",)
    is_braced = cpp.braced_items(match.code, arguments["shape"]) is not None  # `{n}` also converts to a Type.
    if "element" in kept and not is_braced and match.project.has(TYPED_CLONES) and "encoding" in kept:
        yield ("shape",)
    yield "shape", "element"


def _may_be_const(match: Match, source: Read) -> bool:
    """Whether the source may be const. MLIR's `clone(Type)` cannot be called on it then."""
    holder = source.holder
    if source.through_arrow:
        return True
    if without_casts(holder) is not holder or ((call := cpp.call_parts(holder)) and call.name.startswith("get")):
        return False
    local = cpp.local_at(match.code, holder.span)
    if not local or "const" in local.type or ("auto" in local.type and "&" in local.type):
        return True
    function = match.scope.nearest(cpp.Kind.LAMBDA)
    copies = function is not None and not match.code.text.startswith("[&]", function.name_start)
    return copies and cpp.is_captured(local, holder.start)


def _edits(match: Match, written: str, source: Read, arguments: list[Span], parts: tuple[str, ...]) -> Iterator[Edit]:
    call, target, class_name = match["call"], match.project.target, written.rpartition("::")[2]
    takes_shape = "shape" in parts
    method = (
        "cloneWith" if takes_shape and (not match.project.has(TYPED_CLONES) or class_name == "VectorType") else "clone"
    )
    before = after = ""
    if clone_result_class(class_name, method, takes_shape, target) != class_name and not _takes_any_type(match):
        free_cast = f"{cpp.spell_cast(match, 'cast')}<{written}>("
        before, after = (free_cast, ")") if match.project.has(FREE_CASTS) else ("", f".cast<{written}>()")
    opening = f"{before}{source.holder.spelling}{'->' if source.through_arrow else '.'}{method}("
    if method == "cloneWith" and not _is_array_ref(match, arguments[0]):
        # The parameter is an optional, which a list or a container does not convert to in every release.
        opening += "llvm::ArrayRef<int64_t>"
        if cpp.braced_items(match.code, arguments[0]) is None:
            opening += "("
            yield Edit(arguments[0].end, arguments[0].end, ")")
    yield match.replace(call.start, arguments[0].start, opening)
    yield match.replace(arguments[-1].end, call.end, ")" + after)


def _is_array_ref(match: Match, shape: Span) -> bool:
    type = match.resolver.type_at(shape)
    return type is not None and type.short_name == "ArrayRef"


def _takes_any_type(match: Match) -> bool:
    destination = cpp.usage_of(match["call"]).destination
    return destination is not None and destination.name in ("mlir::Type", "mlir::TensorType")
