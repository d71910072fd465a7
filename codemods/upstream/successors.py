"""What takes the place of a lost declaration, where the two APIs themselves give evidence of it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codemods.upstream.api import Api
from codemods.upstream.declarations import Declaration, Parameter
from codemods.upstream.differences import Difference, difference

_NAME_IN_BODY = re.compile(r'"(?:[^"\\]|\\.)*"|(\.|->|>::)?\b([A-Za-z_][\w:]*)')
_KEYWORDS = frozenset("this true false nullptr const static_cast sizeof template typename unsigned int bool".split())
_ADVISED_NAME = re.compile(r"\b[Uu]se `?((?:\w+::)*\w+)(?:\(\))?`?(?: instead)?\.?$")
_QUALIFIER = re.compile(r"(?:\w+::)+")
_CALLABLE = ("function", "constructor", "builder")
_OPTIONAL_PARTS = ("optional attribute", "optional operand")
_SHARE_OF_MEMBERS = 0.6


class Successor(NamedTuple):
    """
    | `evidence`    | `old` is               | `new` is                                                      |
    |---------------|------------------------|---------------------------------------------------------------|
    | `inline`      | a function             | its body, in terms of its parameters' names                   |
    | `alias`       | an alias               | its target                                                    |
    | `deprecation` | a function             | the qualified name of the function that its message names     |
    | `namespace`   | anything in one        | the qualified name of its like in another                     |
    | `part`        | an op                  | `old_name new_name` of one of its parts                       |
    | `op class`    | an op                  | the class that its mnemonic now has                           |
    | `mnemonic`    | an op                  | the mnemonic that its class now has                           |
    | `factory`     | a pass                 | the factory that its flag now has                             |
    | `flag`        | a pass                 | the flag that its factory now has                             |
    | `parameters`  | a function or builder  | the new arguments, in terms of its parameters' names          |
    """

    old: Declaration
    evidence: str
    new: str

    def as_row(self) -> tuple[str, str]:
        return f"{self.old.owner} {self.old.name}", f"{self.evidence}\t{_label(self.old)}\t{self.new}"


def listed_successors(found: Difference) -> list[Successor]:
    """Those that a history has stored for a difference between two of its neighbours."""
    overloads = {_label(each): each for each in found.old}
    rows = (row.split("\t") for row in found.new_api.values("successors", f"{found.owner} {found.name}"))
    return [Successor(overloads[label], evidence, new) for evidence, label, new in rows]


def _label(old: Declaration) -> str:
    """Tells it from the other overloads."""
    return old.type if old.kind in ("op", "pass") else str(old)


def successors(found: Sequence[Difference]) -> Iterator[Successor]:
    """`found` is all the differences between two APIs. A declaration may get several successors."""
    added: dict[tuple[str, str], list[Declaration]] = {}
    for each in found:
        for new in each.new if each.kind == "added" else ():
            added.setdefault(_identity(new), []).append(new)
    for each in found:
        for old in each.lost:
            if old.owner != each.owner or {"private", "protected", "deleted"} & set(old.specifiers):
                continue
            if old.kind in ("op", "pass"):
                yield from _of_op_or_pass(old, each, added.get(_identity(old), []))
                continue
            yield from _by_inlining(old, each)
            yield from _by_alias(old, each)
            yield from _by_deprecation(old, each)
            yield from _by_namespace(old, each, added.get(_identity(old), []))
            yield from _by_parameters(old, each)


def _identity(declaration: Declaration) -> tuple[str, str]:
    """What stays when an op or a pass is renamed, or when anything else changes its namespace."""
    return declaration.kind, declaration.type if declaration.kind in ("op", "pass") else declaration.name


def _is_gone(old: Declaration, found: Difference) -> bool:
    """Whether no new overload may take its calls."""
    counts = [count for count in range(len(old.parameters) + 1) if old.takes(count)]
    return not any(each.takes(count) for each in found.new for count in counts)


def _by_inlining(old: Declaration, found: Difference) -> Iterator[Successor]:
    if old.kind != "function" or not old.value or "virtual" in old.specifiers or not _is_gone(old, found):
        return
    if "detail" in old.owner:  # In an interface's trait, a body is only the default.
        return
    own = {each.name for each in (*old.parameters, *old.template)}
    uses = [(access, name) for access, name in _NAME_IN_BODY.findall(old.value) if name and name not in _KEYWORDS]
    names = [name for access, name in uses if not access and name not in own and not name.startswith("std::")]
    # The class of `x` in `x.f()` is not known here, so nothing says that `f` is still there.
    if any(access for access, _ in uses) or not names or old.value.startswith("{"):
        return
    if all(_is_unchanged(found, old.owner, name) for name in names):
        yield Successor(old, "inline", old.value)


def _is_unchanged(found: Difference, scope: str, written: str) -> bool:
    """Whether a name that is used in a scope is public, and means in the new API all that it did in the old."""
    name = _qualified(found.old_api, scope, written)
    declared = found.new_api.look_up(name) if name else []
    if not declared or any({"private", "protected", "deprecated"} & set(each.specifiers) for each in declared):
        return False
    owner, _, word = name.rpartition("::")
    if name == found.owner:
        return False  # The constructor may be private.
    changed = difference(found.old_api, found.new_api, owner, word)
    return not changed or all(each.kind == "class" for each in changed.lost)


def _qualified(api: Api, scope: str, written: str) -> str:
    """What a name means in a scope. Empty if the API has nothing of that name."""
    parts = scope.split("::")
    candidates = ("::".join((*parts[:length], written)) for length in range(len(parts), -1, -1))
    return next((each for each in candidates if api.look_up(each)), "")


def _by_alias(old: Declaration, found: Difference) -> Iterator[Successor]:
    is_retired = all(each.is_deprecated for each in found.new)
    if old.kind == "alias" and not old.template and is_retired and _qualified(found.new_api, "mlir", old.type):
        yield Successor(old, "alias", old.type)


def _by_deprecation(old: Declaration, found: Difference) -> Iterator[Successor]:
    """The message is on the last declaration of a function that is removed, or on the new one of one that stays."""
    alike = [each for each in found.new if _shape(each) == _shape(old)]
    advice = _ADVISED_NAME.search((alike[0] if alike else old).deprecation)
    if old.kind != "function" or not advice:
        return
    name = _qualified(found.new_api, old.owner, advice[1])
    if any(_shape(each) == _shape(old) and not each.is_deprecated for each in found.new_api.look_up(name)):
        yield Successor(old, "deprecation", name)


def _shape(declaration: Declaration) -> tuple[str, ...]:
    """Its kind, and its types without their namespaces."""
    types = (declaration.type, *(f"{each.type}={each.default}" for each in declaration.parameters))
    is_static = "static" in declaration.specifiers and not declaration.header
    return declaration.kind, str(is_static), *(_QUALIFIER.sub("", each) for each in types)


def _by_namespace(old: Declaration, found: Difference, namesakes: list[Declaration]) -> Iterator[Successor]:
    if found.new or not old.header or old.owner == "td":
        return
    fitting = {each.qualified_name for each in namesakes if each.header and _is_same_thing(old, each, found)}
    if len(fitting) == 1:
        yield Successor(old, "namespace", fitting.pop())


def _is_same_thing(old: Declaration, new: Declaration, found: Difference) -> bool:
    if old.kind not in ("class", "enum") or new.kind != old.kind:
        return _shape(old) == _shape(new)
    # An op's builders say little about it, and two dialects may each have a `ReturnOp`.
    if any(each.kind == "builder" for each in found.old_api.declarations(old.qualified_name, "build")):
        return _mnemonic(found.old_api, old) == _mnemonic(found.new_api, new)
    before, now = (
        {each.name for each in api.declared_in(declared.qualified_name)}
        for api, declared in ((found.old_api, old), (found.new_api, new))
    )
    return len(before & now) >= _SHARE_OF_MEMBERS * len(before)


def _mnemonic(api: Api, op_class: Declaration) -> str:
    """The class's own name if no op has it."""
    return api.mnemonics.get(op_class.qualified_name, op_class.qualified_name)


def _of_op_or_pass(old: Declaration, found: Difference, same_type: list[Declaration]) -> Iterator[Successor]:
    if not found.new:
        if len(same_type) == 1:
            yield Successor(old, "mnemonic" if old.kind == "op" else "flag", same_type[0].name)
        return
    new = found.new[0]
    if new.type != old.type and not _is_in_use(found.new_api, old):
        yield Successor(old, "op class" if old.kind == "op" else "factory", new.type)
    if old.kind == "op" and [each.role for each in old.parameters] == [each.role for each in new.parameters]:
        old_names, new_names = ({each.name for each in op.parameters} for op in (old, new))
        for before, now in zip(old.parameters, new.parameters, strict=True):
            is_renamed = before.name and now.name and before.name not in new_names and now.name not in old_names
            if is_renamed and _QUALIFIER.sub("", before.type) == _QUALIFIER.sub("", now.type):
                yield Successor(old, "part", f"{before.name} {now.name}")


def _is_in_use(api: Api, op_or_pass: Declaration) -> bool:
    """Whether its class or factory is still there."""
    return bool(_qualified(api, "mlir", op_or_pass.type.partition("(")[0]))


def _by_parameters(old: Declaration, found: Difference) -> Iterator[Successor]:
    names = [each.name for each in old.parameters]
    if old.kind not in _CALLABLE or not all(names) or "virtual" in old.specifiers:
        return
    if any(_takes_as_before(new, old) for new in found.new):
        return
    optional = _new_optional_parts(found) if old.kind == "builder" else set()
    options = [_arguments(old, new, optional) for new in found.gained if new.type == old.type and not new.is_deprecated]
    fitting = [each for each in options if each]
    if len(fitting) == 1:
        yield Successor(old, "parameters", ", ".join(fitting[0]))


def _takes_as_before(new: Declaration, old: Declaration) -> bool:
    count = len(old.parameters)
    return new.takes(count) and [each.type for each in new.parameters[:count]] == [each.type for each in old.parameters]


def _new_optional_parts(found: Difference) -> set[str]:
    """The names of the optional parts with no default that the op has gained."""
    before, now = (
        {part.name: part for op in api.declarations("op", api.mnemonics.get(found.owner, "")) for part in op.parameters}
        for api in (found.old_api, found.new_api)
    )
    gained = (part for name, part in now.items() if name not in before)
    return {part.name for part in gained if part.role in _OPTIONAL_PARTS and not part.default}


def _arguments(old: Declaration, new: Declaration, optional: set[str]) -> list[str]:
    """Empty unless each old parameter has a like among the new ones, and each other new one can be left absent."""
    known = {(each.name, each.type) for each in old.parameters}
    if not known <= {(each.name, each.type) for each in new.parameters}:
        return []
    arguments = [each.name if (each.name, each.type) in known else _absent(each, optional) for each in new.parameters]
    for each in reversed(new.parameters):
        if (each.name, each.type) in known or not each.default:
            break
        arguments.pop()
    return arguments if all(arguments) else []


def _absent(parameter: Parameter, optional: set[str]) -> str:
    """The argument that means "not given", if there is one."""
    if parameter.default:
        return parameter.default
    if parameter.type.startswith("std::optional<"):
        return "std::nullopt"
    is_nullable = parameter.type == "Value" or parameter.type.endswith("Attr")
    return f"{parameter.type}()" if parameter.name in optional and is_nullable else ""
