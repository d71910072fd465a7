"""Report LLVM's code generation enums where they are used as numbers, or through `using namespace CodeGenOpt`.

`CodeGenOpt::Level` became the scoped `CodeGenOptLevel`, and `CodeGenFileType` became scoped too. `renames` gives them
their new names. Whether a number beside one should become a level, or the level a number, is for a person to say.
"""

import re
from collections.abc import Iterator

from codemods import Example, Results, Rule, cpp, error
from codemods.cpp import Match, Span
from codemods.cpp.sites.argument_kinds import NUMBERS

rule = Rule(
    "scoped-enums",
    __doc__,
    available=19,
    due=19,
    only_in=cpp.sees_llvm,
    example=Example(
        "bool optimizes(unsigned level) { return level > llvm::CodeGenOptLevel::None; }",
        finding="no longer converts to a number",
    ),
)

_COMPARISON = r"==|!=|<=|>=|<(?!<)|>(?!>)"
_AFTER = re.compile(rf"\s*(?:(?P<comparison>{_COMPARISON})\s*(?P<operand>[\w:.]+(?:\(\))?)?|[-+*/%?]|&&|\|\|)")
_BEFORE = re.compile(
    rf"(?:(?P<operand>[\w:.]+(?:\(\))?)?\s*(?P<comparison>{_COMPARISON})|<<|[-+/%!]|(?<=[\w)\]])(?<!return)\[)\s*$"
)
_IS_CONDITION = re.compile(r"\b(?:if|while)\s*\(\s*$").search


@rule.on(cpp.Words("CodeGenOpt", followed_by=";"))
def report_namespace(match: Match) -> Results:
    is_llvms = ("llvm",) in cpp.open_namespaces(match) if not match.qualifier else match.qualifier.strip(":") == "llvm"
    if is_llvms:
        cure = "write `llvm::CodeGenOptLevel` for `Level`, and put it before each of its values"
        yield error(match.start, f"the namespace `llvm::CodeGenOpt` went in 18 or 19: {cure}")


@rule.on(cpp.Words("CodeGenOptLevel", "CodeGenFileType"))
def report_numbers(match: Match) -> Results:
    if not cpp.may_mean(match, ("llvm", match.word)):
        return
    for value in _values(match):
        if _is_used_as_number(match, value):
            yield error(value.start, f"`{match.word}` no longer converts to a number: cast one side with `static_cast`")


def _values(match: Match) -> Iterator[Span]:
    """The enumerator that the enum qualifies, or each use of the local that it declares."""
    code = match.code
    is_qualifier = code.followed_by(match.end, "::")
    start = code.after(code.after(match.end) + 2 * is_qualifier)
    name = code.word_at(start)
    if is_qualifier:
        yield Span(match.name_start, start + len(name))
    elif name and (local := match.resolver.declarations.at(start, name)) and local.role != "function":
        yield from (Span(use, use + len(name)) for use in cpp.uses(local))


def _is_used_as_number(match: Match, value: Span) -> bool:
    code = match.code
    line = max(cpp.statement_start(code, value.start) - 8, value.start - 200, 0)
    before, after = _BEFORE.search(code.text, line, value.start), _AFTER.match(code.text, value.end)
    if comparison := next((each for each in (before, after) if each and each["comparison"]), None):
        other = match.resolver.type_at(Span(*comparison.span("operand"))) if comparison["operand"] else None
    elif before or after or (_IS_CONDITION(code.text, line, value.start) and code.followed_by(value.end, ")")):
        return True
    else:
        other = match.resolver.destination(value.start) if code.followed_by(value.end, ";") else None
    return other is not None and other.is_llvm(*NUMBERS)
