"""Follow LLVM's changes to `enumerate` and `StringSwitch`.

From 17 `enumerate` yields temporaries, which `auto &` cannot bind. From 22 `Cases` takes its strings in braces.
"""

import re

from codemods import Edit, Example, Fix, Results, cpp, warning
from codemods.cpp import Match

rule = cpp.Rule(
    "llvm-idioms",
    __doc__,
    available=14,
    due=17,
    only_in=cpp.sees_llvm,
    example=Example(
        "void f() { for (auto &it : llvm::enumerate(all)) use(it.value()); }",
        "void f() { for (const auto &it : llvm::enumerate(all)) use(it.value()); }",
    ),
)

_SWITCH_METHODS = ("Case", "StartsWith", "EndsWith")
_MUTABLE_REFERENCE = re.compile(r"\s*auto\s*&\s*(?:\w+|\[[\w\s,]*\])\s*:\s*")


@rule.on(cpp.Words("enumerate", followed_by=r"\("))
def bind_temporary(match: Match) -> Results:
    code = match.code
    start = cpp.statement_start(code, match.name_start)
    is_whole_range = code.followed_by(code.closing(code.after(match.end)) + 1, ")")
    if (
        is_whole_range
        and _MUTABLE_REFERENCE.fullmatch(code.text, start, match.name_start)
        and cpp.may_mean(match, ("llvm", "enumerate"))
    ):
        yield Fix(Edit(start, start, "const "))


@rule.on(cpp.Calls("Cases", "CasesLower", query=cpp.METHOD_CALL, followed_by=r'\(\s*"', unreadable="warning"))
def brace_cases(match: Match) -> Results:
    strings = match.call.arguments[:-1]
    if match.project.target < 22 or len(strings) < 2:
        return
    first = _start_of_chain(match["receiver"])
    switch = match.type_of(first)
    if switch is None and (constructor := first.field("function")):
        switch = match.resolver.named_type(constructor.span)
    if switch and switch.is_llvm("StringSwitch") and all(each.is_upstream for each in switch.classes):
        yield Fix(cpp.insert(strings[0].start, "{"), cpp.insert(strings[-1].end, "}"))
    elif not (switch and switch.is_fully_known):
        yield warning(match.start, "if the receiver is a `StringSwitch`, put the strings in braces")


def _start_of_chain(receiver: cpp.Node) -> cpp.Node:
    """`a` in `a.Case(...).Cases(...)`."""
    while (call := cpp.call_parts(receiver)) and call.receiver and call.name.startswith(_SWITCH_METHODS):
        receiver = call.receiver
    return receiver
