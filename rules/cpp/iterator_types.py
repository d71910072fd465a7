"""Give `linalg.generic` its iterator types as `utils::IteratorType`, not as strings.

A local vector changes its element type if all that it holds is `getParallelIteratorTypeName()` and its twin, and all
that reads it is the builder of a `linalg::GenericOp`. `renames` reports the other uses.
"""

import re

from codemods import Edit, Example, Fix, Results, cpp
from codemods.cpp import Code, Declaration, Match

rule = cpp.Rule(
    "iterator-types",
    __doc__,
    available=16,
    due=16,
    removed=16,
    only_in=cpp.sees_llvm,
    example=Example(
        """
        void f(OpBuilder &b) {
          SmallVector<StringRef> loops(2, getParallelIteratorTypeName());
          b.create<linalg::GenericOp>(loc, inputs, outputs, maps, loops);
        }
        """,
        """
        void f(OpBuilder &b) {
          SmallVector<mlir::utils::IteratorType> loops(2, mlir::utils::IteratorType::parallel);
          b.create<linalg::GenericOp>(loc, inputs, outputs, maps, loops);
        }
        """,
    ),
)

ENUM = "mlir::utils::IteratorType"
_CALL = r"(?:(?:::)?mlir::)?get(Parallel|Reduction)IteratorTypeName\(\)"
_COUNT = r"[^;{}]+,\s*"
_LIST = rf"\{{\s*(?:{_CALL}\s*,?\s*)+\}}"
_VECTOR = re.compile(r"(?:const )?(?:\w*::)*(?:SmallVector|vector)<\s*((?:\w*::)*StringRef)\s*[,>]")
_DECLARES = re.compile(rf"\s*(?:\({_COUNT}{_CALL}\s*\)|(?:=\s*)?{_LIST}|\(\s*{_LIST}\s*\))?\s*;")
_FILLS = re.compile(
    rf"(?:\.(?:push|emplace)_back\(\s*{_CALL}\s*\)|\.(?:append|assign|resize)\({_COUNT}{_CALL}\s*\)"
    rf"|(?:\[[^;\]]+\]|\.back\(\))\s*=\s*{_CALL})\s*;|\.(?:size|reserve)\("
)
_BUILDS_GENERIC = re.compile(r"(?:linalg::GenericOp>|linalg::GenericOp::create)\s*$")


@rule.on(cpp.Words("getParallelIteratorTypeName", "getReductionIteratorTypeName", followed_by=r"\(\)"))
def change_vector(match: Match) -> Results:
    code = match.code
    variable = _vector_in_statement(match)
    element = variable and _VECTOR.match(code.text, variable.type_start)
    if not variable or not element or code.preceded_by(variable.offset, ",") or cpp.is_projects_own(match):
        return
    writes = [_DECLARES.match(code.text, variable.name_end)]
    others = (use for use in cpp.uses(variable) if not _is_given_to_generic(code, use, variable))
    writes += [_FILLS.match(code.text, use + len(variable.name)) for use in others]
    if all(writes):
        enum = cpp.spell(match, ENUM)
        calls = (call for write in writes if write for call in re.compile(_CALL).finditer(code.text, *write.span()))
        yield Fix(Edit(*element.span(1), enum), *(Edit(*call.span(), f"{enum}::{call[1].lower()}") for call in calls))


def _vector_in_statement(match: Match) -> Declaration | None:
    """The first local variable that the statement names. Brackets and the braces of a list do not start one."""
    code = match.code
    start = cpp.statement_start(code, match.scope.start if match.scope.kind is cpp.Kind.LIST else match.start)
    while code.preceded_by(start, "("):
        start = cpp.statement_start(code, code.before(start))
    words = re.compile(r"\w+").finditer(code.text, start, match.start)
    found = next(filter(None, (match.resolver.declarations.local(word[0], match.start) for word in words)), None)
    return found if found and found.role == "variable" else None


def _is_given_to_generic(code: Code, use: int, variable: Declaration) -> bool:
    is_whole = code.preceded_by(use, ",") and code.followed_by(use + len(variable.name), ",", ")")
    opening = code.enclosing(use, "(") if is_whole else -1
    return opening > 0 and _BUILDS_GENERIC.search(code.text, cpp.statement_start(code, opening), opening) is not None
