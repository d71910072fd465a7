"""For each argument of `MemRefType::get`: what it means to the type model, and the setters that could stand for it."""

from typing import NamedTuple

from codemods import cpp
from codemods.cpp import Match, Span
from codemods.model import Term, variable

from .._changes import ATTRIBUTE_SPACES
from .._rebuilds import Read, read_by, unchanged_local

SOURCE = variable("source", "memref")
DEFAULT = Term("default")
SETTERS = {"shape": "setShape", "element": "setElementType", "layout": "setLayout", "space": "setMemorySpace"}
GETTERS = {
    "getShape": ("shape", SOURCE.then("part", "shape")),
    "getElementType": ("element", SOURCE.then("part", "element")),
    "getLayout": ("layout", SOURCE.then("part", "layout")),
    "getAffineMaps": ("layout", SOURCE.then("affine maps")),
    "getMemorySpace": ("space", SOURCE.then("part", "space")),
    "getMemorySpaceAsInt": ("space", SOURCE.then("space as integer").then("integer as space")),
}

_NULLABLE = ("Attribute", "AffineMap", "MemRefLayoutAttrInterface", "ArrayRef")
_MAP_MAKERS = ("makeStridedLinearLayoutMap", "getMultiDimIdentityMap", "getDimIdentityMap", "getAffineMap", "compose")
_INTEGERS = ("int", "unsigned", "long", "size_t", "int32_t", "uint32_t", "int64_t", "uint64_t")
_LAYOUTS = ("MemRefLayoutAttrInterface", "AffineMapAttr", "StridedLayoutAttr")


class Setter(NamedTuple):
    """The setter's argument is `before`, then the text at `kept` as it stands, then `after`."""

    value: Term
    before: str = ""
    kept: Span | None = None
    after: str = ""


class Meaning(NamedTuple):
    """An argument's value in the type model, and the setters that may give it."""

    value: Term
    setters: list[Setter]
    """Simplest first."""


RESET = Meaning(DEFAULT, [Setter(DEFAULT, "{}")])


def as_it_stands(value: Term, argument: Span) -> Meaning:
    """For an argument that the setter takes unchanged."""
    return Meaning(value, [Setter(value, kept=argument)])


def layout_meaning(match: Match, argument: Span, namespace: str) -> Meaning | None:
    """None if the argument's type is not known. `namespace` goes before the names that this adds."""
    code = match.code
    if _is_default(match, argument):
        return RESET
    if (items := cpp.braced_items(code, argument)) is not None:
        return layout_meaning(match, items[0], namespace) if len(items) == 1 else None
    if (read := read_by(match, argument)) and read.getter == "getAffineMaps":
        return affine_maps_meaning(match, read, variable("other", "memref"), namespace)
    node = cpp.parse_expression(code, *argument)
    type = match.type_of(node)
    if node and type and type.is_llvm(*_LAYOUTS):
        return as_it_stands(variable("layout", "layout"), argument)
    if not node or not type or not type.is_llvm("AffineMap"):
        return None
    local = unchanged_local(match, node)
    origin = cpp.parse_expression(code, *local.initializer) if local and local.initializer else node
    map = variable("map", "non-null map" if _makes_a_map(origin) else "map")
    attribute = f"{namespace}AffineMapAttr"
    setters = [Setter(map.then("layout of map"), f"{attribute}::get(", argument, ")")]
    if node.kind == "identifier":
        guarded = f"{node.text} ? {attribute}::get("
        setters.append(Setter(map.then("layout of map or default"), guarded, argument, f") : {attribute}()"))
    return Meaning(map, setters)


def _is_default(match: Match, argument: Span) -> bool:
    is_null = match.code.compact(*argument) in ("0", "0u", "nullptr")
    return is_null or cpp.is_empty_value(match.code, argument, *_NULLABLE)


def _makes_a_map(node: cpp.Node | None) -> bool:
    """Whether it is a call that never returns a null map."""
    call = cpp.call_parts(node) if node else None
    if not call:
        return False
    return call.name in _MAP_MAKERS or (call.qualifier.endswith("AffineMap") and call.name.startswith("get"))


def affine_maps_meaning(match: Match, read: Read, holder: Term, namespace: str) -> Meaning:
    """For `getAffineMaps()`, which was empty for an identity layout, and so fitted a shape of any rank."""
    layout = f"{read.holder.spelling}{'->' if read.through_arrow else '.'}getLayout()"
    any_rank = f"{layout}.isIdentity() ? {namespace}MemRefLayoutAttrInterface() : {layout}"
    maps = holder.then("affine maps")
    return Meaning(maps, [Setter(maps, any_rank)] if cpp.is_pure(match, read.holder) else [])


def space_meaning(match: Match, argument: Span, namespace: str, source: str) -> Meaning | None:
    """None if the argument's type is not known. `source` is code for a memref, to take a context from."""
    if _is_default(match, argument):
        return RESET
    type = match.resolver.type_at(argument)
    if not match.project.has(ATTRIBUTE_SPACES) or (type and type.is_llvm("Attribute")):
        return as_it_stands(variable("space", "space"), argument)
    if not type or not type.is_llvm(*_INTEGERS):
        return None
    value = variable("space", "integer").then("integer as space")
    is_unsigned = type.is_llvm("unsigned", "uint32_t") or match.code.compact(*argument).isdecimal()
    before = f"{namespace}IntegerAttr::get({namespace}IntegerType::get({source}.getContext(), 64), "
    setter = (
        Setter(value, before, argument, ")") if is_unsigned else Setter(value, before + "unsigned(", argument, "))")
    )
    return Meaning(value, [setter])
