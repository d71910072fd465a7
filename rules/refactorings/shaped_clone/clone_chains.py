"""From a chain of `if`s that swaps the element type of each kind of container to one `clone`."""

import re
from typing import NamedTuple

from codemods import Fix, Results, cpp
from codemods.cpp import Match
from codemods.model import Term, counterexample, variable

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
_CLASS = r"(?:(?:::)?mlir::)?(\w+)"
_BRANCH = r"if\s*\(([^;{}]*?)\)\s*(\{)?\s*return\b([^;{}]*);(?(2)\s*\})"
_ELEMENT = variable("element", "element")


class Branch(NamedTuple):
    end: int
    subject: str
    element: str
    class_name: str
    """As it is written."""
    alias: str


def chain_to_clone(match: Match) -> Results:
    code, branches = match.code, list[Branch]()
    start = match.start
    while (branch := _branch_at(match, start)) and (not branches or branch[1:3] == branches[0][1:3]):
        branches.append(branch)
        start = code.after(branch.end)
        start = code.after(start + 4) if code.word_at(start) == "else" else start
    if len(branches) < 2 or not code.preceded_by(match.start, "{", "}", ";"):
        return
    end, subject, element, _, _ = branches[-1]
    result = match.resolver.destination(code.after(code.text.index("return", match.start) + 6))
    function = match.scope.nearest(cpp.Kind.FUNCTION, cpp.Kind.LAMBDA)
    if not function or not result or result.short_name not in ("Type", "ShapedType"):
        return
    aliases = {branch.alias for branch in branches if branch.alias}
    is_still_used = code.followed_by(end, "else") and any(code.words(alias, end, function.end) for alias in aliases)
    if is_still_used or element in aliases or subject in aliases or code.directives_in(match.start, end):
        return
    classes, shaped = ", ".join(branch.class_name for branch in branches), cpp.spell(match, "mlir::ShapedType")
    if match.project.target < 16:
        test, cast = f"{subject}.isa<{classes}>()", f"{subject}.cast<{shaped}>()"
    else:
        test = f"{cpp.spell_cast(match, 'isa')}<{classes}>({subject})"
        cast = f"{cpp.spell_cast(match, 'cast')}<{shaped}>({subject})"
    gap = cpp.line_break(code, match.start, code.source.indentation(match.start) + "  ")
    yield Fix(match.replace(match.start, end, f"if ({test}){gap}return {cast}.clone({element});"))


def _branch_at(match: Match, start: int) -> Branch | None:
    """`if (t is a K) return a K like t, but of element e;`, where the model finds that equal to a clone."""
    found = re.compile(_BRANCH).match(match.code.text, start)
    test = found and re.fullmatch(
        r"\s*(?:(?:auto|[\w:]+Type)\s+(\w+)\s*=\s*)?(?:(\w+)\.|(?:::)?(?:llvm|mlir)::)?(?:isa|dyn_cast)<([\w:]+)>\((\w*)\)\s*",
        found[1],
    )
    kind = _KINDS.get(test[3].lstrip(":").removeprefix("mlir::")) if test else None
    if not found or not test or not kind or is_namesake(match.resolver.context(start).resolve(test[3])):
        return None
    alias, source = test[1] or "", variable("source", kind)
    element, term = _rebuilt("".join(found[3].split()), alias, source)
    if not term or counterexample(term, source.then("clone", Term("default"), _ELEMENT)):
        return None
    return Branch(found.end(), test[2] or test[4], element, test[3], alias)


def _rebuilt(expression: str, alias: str, source: Term) -> tuple[str, Term | None]:
    """The name of the new element type, and what the expression means."""
    if alias and (found := re.fullmatch(rf"{alias}\.clone\((\w+)\)", expression)):
        return found[1], source.then("clone", Term("default"), _ELEMENT)
    if alias and (found := re.fullmatch(rf"{_CLASS}::Builder\({alias}\)\.setElementType\((\w+)\)", expression)):
        return found[2], source.then("builder").then("set", "element", _ELEMENT).then("build")
    found = re.fullmatch(rf"{_CLASS}::get\((.*)\)", expression)
    if not found or _KINDS.get(found[1]) != source.operands[1]:
        return "", None
    arguments = found[2].split(",")
    position = 0 if found[1].startswith("Unranked") else 1
    element = arguments.pop(position) if position < len(arguments) else ""
    parts = [_GETTERS.get(each.removeprefix(f"{alias}.").removesuffix("()")) for each in arguments]
    if not element.isidentifier() or None in parts or not all(each.startswith(f"{alias}.") for each in arguments):
        return "", None
    operands = [source.then("part", part) for part in parts if part]
    return element, Term(_KINDS[found[1]], (*operands[:position], _ELEMENT, *operands[position:]))
