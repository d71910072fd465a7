"""Report LLVM's code generation enums where they are used as numbers, or through `using namespace CodeGenOpt`.

`CodeGenOpt::Level` became the scoped `CodeGenOptLevel`, and `CodeGenFileType` became scoped too. `renames` gives them
their new names. Whether a number beside one should become a level, or the level a number, is for a person to say.
"""

from codemods import Change, Example, Results, Rule, cpp, error
from codemods.cpp import Match, Usage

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

SCOPED_ENUMS = Change(
    "scoped-codegen-enums",
    19,
    has="llvm::CodeGenOptLevel",
    advice="this enum no longer converts to a number: cast one side with `static_cast`",
)
_ARITHMETIC = ("+", "-", "/", "%")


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
            yield SCOPED_ENUMS.report(value.span.start, match.word)


def _values(match: Match) -> list[Usage]:
    """The enumerator that the enum qualifies, or each use of the variable that it declares."""
    if enumerator := cpp.value_qualified_by(match):
        return [enumerator]
    variable = cpp.declared_as(match)
    return cpp.usages(variable) if variable and variable.role != "function" else []


def _is_used_as_number(match: Match, value: Usage) -> bool:
    before, after = value.operator_before, value.operator_after
    if before in cpp.COMPARISONS or after in cpp.COMPARISONS:
        other = value.compared_with
        return other is not None and _is_number(match.resolver.type_at(other))
    if before in (*_ARITHMETIC, "<<", "!") or after in (*_ARITHMETIC, "*", "?", "&&", "||"):
        return True
    return value.is_index or value.is_condition or _is_number(value.destination)


def _is_number(type: cpp.Type | None) -> bool:
    return type is not None and type.is_llvm(*cpp.NUMBERS)
