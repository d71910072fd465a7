"""From a chain of `if`s that swaps the element type of each kind of container to one `clone`."""

from typing import NamedTuple

from codemods import Fix, Results, cpp
from codemods.cpp import Match
from codemods.model import Term, counterexample, variable

from .._changes import FREE_CASTS
from .._rebuilds import is_namesake

_KINDS = {
    "RankedTensorType": "tensor",
    "UnrankedTensorType": "unranked tensor",
    "VectorType": "vector",
    "MemRefType": "memref",
    "UnrankedMemRefType": "unranked memref",
}
_GETTERS = {
    "getShape": "shape",
    "getEncoding": "encoding",
    "getScalableDims": "scalable",
    "getNumScalableDims": "scalable",
    "getLayout": "layout",
    "getMemorySpace": "space",
}
_ELEMENT = variable("element", "element")


class Branch(NamedTuple):
    """`if (subject is a class_name) return the same type, but of element;`"""

    statement: cpp.GuardedReturn
    subject: str
    element: str
    class_name: str
    """As it is written."""


def chain_to_clone(match: Match) -> Results:
    """Replaces two or more branches, from the `if` that is matched, with one."""
    code, branches = match.code, _branches_from(match)
    if len(branches) < 2 or not code.preceded_by(match.start, "{", "}", ";"):
        return
    last, subject, element, _ = branches[-1]
    end = last.end
    result = cpp.Usage(code, last.value).destination
    function = match.scope.nearest(cpp.Kind.FUNCTION, cpp.Kind.LAMBDA)
    if not function or not result or result.short_name not in ("Type", "ShapedType"):
        return
    aliases = {branch.statement.variable for branch in branches} - {""}
    is_still_used = last.has_else and any(code.words(alias, end, function.end) for alias in aliases)
    if is_still_used or element in aliases or subject in aliases or code.directives_in(match.start, end):
        return
    classes, shaped = ", ".join(branch.class_name for branch in branches), cpp.spell(match, "mlir::ShapedType")
    if not match.project.has(FREE_CASTS):
        test, cast = f"{subject}.isa<{classes}>()", f"{subject}.cast<{shaped}>()"
    else:
        test = f"{cpp.spell_cast(match, 'isa')}<{classes}>({subject})"
        cast = f"{cpp.spell_cast(match, 'cast')}<{shaped}>({subject})"
    gap = cpp.line_break(code, match.start, code.source.indentation(match.start) + "  ")
    yield Fix(match.replace(match.start, end, f"if ({test}){gap}return {cast}.clone({element});"))


def _branches_from(match: Match) -> list[Branch]:
    """The branches in a row that have the same subject and the same new element type."""
    branches: list[Branch] = []
    start = match.start
    while branch := _branch_at(match, start):
        if branches and (branch.subject, branch.element) != (branches[0].subject, branches[0].element):
            break
        branches.append(branch)
        start = branch.statement.next_start
    return branches


def _branch_at(match: Match, start: int) -> Branch | None:
    """None unless the type model finds the returned value equal to a clone."""
    code = match.code
    statement = cpp.guarded_return_at(code, start)
    if not statement or (statement.variable and statement.type != "auto" and not statement.type.endswith("Type")):
        return None
    subject, class_name = _tested(cpp.parse_expression(code, *statement.condition))
    kind = _kind_of(class_name)
    if not subject or not kind or is_namesake(match.resolver.context(start).resolve(class_name)):
        return None
    source, value = variable("source", kind), cpp.parse_expression(code, *statement.value)
    element, term = _rebuilt(value, statement.variable, source) if value else ("", None)
    if not element or not term or counterexample(term, source.then("clone", Term("default"), _ELEMENT)):
        return None
    return Branch(statement, subject, element, class_name)


def _kind_of(class_name: str) -> str | None:
    return _KINDS.get(class_name.lstrip(":").removeprefix("mlir::"))


def _name(node: cpp.Node | None) -> str:
    """Empty unless the node is a plain name."""
    return node.text if node and node.kind == "identifier" else ""


def _tested(condition: cpp.Node | None) -> tuple[str, str]:
    """`t` and `K` in `isa<K>(t)` or `t.isa<K>()`, and likewise for `dyn_cast`. Empty for any other condition."""
    call = cpp.parts_of(condition)
    if not condition or not call or call.name not in ("isa", "dyn_cast") or len(call.template_arguments) != 1:
        return "", ""
    operands = [call.receiver, *condition.arguments] if call.receiver else condition.arguments
    if len(operands) != 1 or call.through_arrow or call.qualifier.lstrip(":") not in ("", "llvm", "mlir"):
        return "", ""
    return _name(operands[0]), condition.code.compact(*call.template_arguments[0])


def _rebuilt(value: cpp.Node, alias: str, source: Term) -> tuple[str, Term | None]:
    """The name of the new element type, and what the value means. `alias` is the variable that holds `source`."""
    call, arguments = cpp.call_parts(value), value.arguments
    if not call or call.through_arrow:
        return "", None
    if call.name == "get" and _kind_of(call.qualifier) == source.operands[1]:
        return _rebuilt_with_get(call.qualifier, arguments, alias, source)
    if not alias or not call.receiver or len(arguments) != 1:
        return "", None
    if call.name == "clone" and _name(call.receiver) == alias:
        return _name(arguments[0]), source.then("clone", Term("default"), _ELEMENT)
    if call.name == "setElementType" and _is_builder_of(call.receiver, alias):
        return _name(arguments[0]), source.then("builder").then("set", "element", _ELEMENT).then("build")
    return "", None


def _is_builder_of(node: cpp.Node, alias: str) -> bool:
    call = cpp.call_parts(node)
    is_builder = call is not None and call.name == "Builder" and _kind_of(call.qualifier) is not None
    return is_builder and [_name(argument) for argument in node.arguments] == [alias]


def _rebuilt_with_get(
    class_name: str, arguments: list[cpp.Node | None], alias: str, source: Term
) -> tuple[str, Term | None]:
    position = 0 if "Unranked" in class_name else 1
    element = _name(arguments.pop(position)) if position < len(arguments) else ""
    parts = [_part_read(argument, alias) for argument in arguments]
    kind = _kind_of(class_name)
    if not kind or None in parts:
        return "", None
    operands = [source.then("part", part) for part in parts if part]
    return element, Term(kind, (*operands[:position], _ELEMENT, *operands[position:]))


def _part_read(argument: cpp.Node | None, alias: str) -> str | None:
    """`shape` for `alias.getShape()`."""
    call = cpp.call_parts(argument) if argument else None
    if not call or not alias or _name(call.receiver) != alias or call.through_arrow or call.arguments:
        return None
    return _GETTERS.get(call.name)
