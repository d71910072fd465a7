"""Compare a `StringRef` with `==`, not `equals`.

The `equals` of `ArrayRef` and `SmallString`, and `equals_insensitive`, stay.
"""

from codemods import Example, Fix, Results, cpp, warning
from codemods.cpp import Match

rule = cpp.Rule(
    "string-equals",
    __doc__,
    available=14,
    due=18,
    removed=19,
    only_in=cpp.sees_llvm,
    example=Example(
        'bool isOther(StringRef name) { return !name.equals("main"); }',
        'bool isOther(StringRef name) { return name != "main"; }',
    ),
)


@rule.on(cpp.Calls("equals", query=cpp.METHOD_CALL, followed_by=r"\("))
def rewrite_equals(match: Match) -> Results:
    code, call, holder = match.code, match["call"], match.holder
    if len(match.call.arguments) != 1 or (holder and not holder.is_llvm("StringRef")):
        return
    if holder and any(each and not each.is_upstream for each in holder.declarers("equals")):
        return
    right = match.call.arguments[0]
    if not holder and (
        code.text[right.start] != '"'
        or cpp.is_project_method(match.project, "equals")
        or cpp.may_be_foreign_object(match)
    ):
        yield warning(match.start, "the receiver's type is not known: if it is a StringRef, write `==`")
        return
    if cpp.has_pack(code, [right]):
        yield warning(match.start, "the argument is a pack: name the one value that it holds, and write `==`")
        return
    if code.text[right.start] == "{":
        yield warning(match.start, "the argument is in braces: make it a `StringRef`, and write `==`")
        return
    is_negated = code.preceded_by(call.start, "!")
    start = code.before(call.start) if is_negated else call.start
    is_loose = code.preceded_by(
        start, "(", ",", "&&", "||", "return", " =", "{", "?", ":", "\x01"
    ) and code.followed_by(call.end, *")],;?:}", "&&", "||", "\x02")
    is_tight = cpp.is_postfix(code, right) and not cpp.is_macro_parameter(code, right)
    outer, inner = ("", "") if is_loose else "()", ("", "") if is_tight else "()"
    yield Fix(
        match.replace(start, call.start, outer[0] + "*" * match.call.through_arrow),
        match.replace(match["receiver"].end, right.start, f" {'!=' if is_negated else '=='} {inner[0]}"),
        match.replace(right.end, call.end, inner[1] + outer[1]),
    )
