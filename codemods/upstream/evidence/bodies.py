"""What a retired function says about itself, in its deprecation message or its inline body."""

import re
from collections.abc import Iterator

from codemods.upstream.declarations import Declaration
from codemods.upstream.differences import Difference, difference
from codemods.upstream.evidence.step import Step, is_current, qualified
from codemods.upstream.renames import Rename

_ADVISED_NAME = re.compile(r"\b[Uu]se [`']?((?:\w+::)*\w+)(?:\(\))?[`']?(?: instead)?[.!]?$")
_CALL = re.compile(r"(?:this->)?([\w:]+)\((.*)\)")
_PASSED_ON = re.compile(r"std::(?:move|forward<\w+>)\((\w+)\)")
_NAME = re.compile(r'"(?:[^"\\]|\\.)*"|(\.|->|>::)?(?<![\w:])((?:::)?[A-Za-z_][\w:]*)')
_LITERALS = ("true", "false", "nullptr")
_MEMBER_CAST = re.compile(r"(.+)\.(cast|dyn_cast|isa)<([\w:]+)>\(\)")


def _functions(step: Step) -> list[Difference]:
    return [each for each in step.retired if any(old.kind == "function" for old in each.old)]


def _fits(step: Step, found: Difference, name: str) -> bool:
    """Whether this function takes every call of the retired one. A method's successor must be a method too."""
    if step.old.is_type(found.owner) and name.rpartition("::")[0] != found.owner:
        return False
    return step.covers(step.new.look_up(name), found.old)


def deprecations(step: Step) -> Iterator[Rename]:
    """The message names a successor of the same signature."""
    for found in _functions(step):
        advice = (_ADVISED_NAME.search(each.deprecation) for each in found.new or found.old)
        names = {qualified(step.new, found.owner, each[1]) if each else "" for each in advice}
        if len(names) == 1 and _fits(step, found, name := names.pop()):
            yield step.rename(found, "deprecation", name)


def forwarders(step: Step) -> Iterator[Rename]:
    """The body passes its parameters on to a function of the same signature."""
    for found in _functions(step):
        names = {_callee(step, each) for each in found.new or found.old}
        if len(names) == 1 and _fits(step, found, name := names.pop()):
            yield step.rename(found, "forwarder", name)


def _callee(step: Step, function: Declaration) -> str:
    call = _CALL.fullmatch(_PASSED_ON.sub(r"\1", function.value))
    if not call or "virtual" in function.specifiers or call[2] != ", ".join(each.name for each in function.parameters):
        return ""
    return qualified(step.new, function.owner, call[1])


def twins(step: Step) -> Iterator[Rename]:
    """Another function of the class or namespace has the same signature and the same body."""
    for found in _functions(step):
        old = found.old[0]
        if len(found.old) > 1 or "(" not in old.value or "virtual" in old.specifiers:
            continue
        body = _plain(_with_renamed_members(step, old))
        fitting = [
            each
            for each in step.new.declared_in(found.owner)
            if each.value and _plain(each.value) == body and step.stands_in(each, old)
            if [one.name for one in each.parameters] == [one.name for one in old.parameters]
        ]
        if len(fitting) == 1:
            yield step.rename(found, "twin", fitting[0].qualified_name)


def _with_renamed_members(step: Step, function: Declaration) -> str:
    def renamed(name: re.Match[str]) -> str:
        member = f"{function.owner}::{name[2]}"
        return name[0] if name[1] or step.successor(member) == member else step.successor(member)

    return _NAME.sub(renamed, function.value)


def _plain(body: str) -> str:
    """Without LLVM's namespaces, and with a cast as a free function."""
    return re.sub(r"(?:::)?\b(?:llvm|mlir)::", "", _MEMBER_CAST.sub(r"\2<\3>(\1)", body))


def expressions(step: Step) -> Iterator[Rename]:
    """The body is one expression over what still exists."""
    for found in _functions(step):
        old = found.old[0]
        is_plain = len(found.old) == 1 and not old.template and not any(each.default for each in old.parameters)
        if is_plain and "(" in old.value and "virtual" not in old.specifiers and (call := _as_call(step, old)):
            yield step.rename(found, "body", call)


def _as_call(step: Step, function: Declaration) -> str:
    """The body in the form of a table's `call`. Empty if it names something that has changed."""
    if "{" in function.value or "[" in function.value:
        return ""
    holes = {each.name: f"{{{position}}}" for position, each in enumerate(function.parameters)}
    text, end = "", 0
    for name in _NAME.finditer(function.value):
        if not name[2] or name[2] in _LITERALS:
            continue
        # The class of `x` in `x.f()` is not known here, so nothing says that `f` is still there.
        spelling = "" if name[1] else holes.get(name[2]) or _spelled_outside(step, function, name[2])
        if not spelling:
            return ""
        text += function.value[end : name.start()] + spelling
        end = name.end()
    return text + function.value[end:]


def _spelled_outside(step: Step, function: Declaration, written: str) -> str:
    """How a caller writes a name of the body. Empty unless it is public, and means all that it did."""
    name = qualified(step.old, function.owner, written)
    declared = step.new.look_up(name)
    if not declared or not all(is_current([each]) for each in declared) or name == function.owner:
        return ""
    owner, _, word = name.rpartition("::")
    changed = difference(step.old, step.new, owner, word)
    if changed and any(each.kind != "class" for each in changed.lost):
        return ""
    needs_object = declared[0].kind in ("function", "variable") and not declared[0].header
    return f"{{this}}.{word}" if needs_object and "static" not in declared[0].specifiers else name
