"""Finds the existing shaped type that the arguments of a `get` call are read from."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from codemods import Edit, cpp
from codemods.cpp import Match, Node, Span


class Read(NamedTuple):
    """`holder.getter()`, as an argument or as the value that a local still has."""

    holder: Node
    through_arrow: bool
    getter: str
    type: cpp.Type | None
    local: cpp.Declaration | None = None

    @property
    def key(self) -> str:
        """Equal for holders that are one value: a cast does not change it."""
        return "*" * self.through_arrow + "".join(without_casts(self.holder).text.split())

    @property
    def spelling(self) -> str:
        return "*" * self.through_arrow + self.holder.spelling


def is_namesake(type: cpp.Type | None) -> bool:
    """Whether a class with the name of one of MLIR's is another."""
    return type is not None and any(each.path[:-1] != ("mlir",) for each in type.classes)


def without_casts(node: Node) -> Node:
    call = cpp.call_parts(node)
    if call and call.name in cpp.CASTS and not call.through_arrow:
        inner = call.receiver or (cpp.parse_expression(node.code, *call.arguments[0]) if call.arguments else None)
        return without_casts(inner) if inner else node
    return node


def read_by(match: Match, argument: Span) -> Read | None:
    node = cpp.parse_expression(match.code, *argument)
    local = unchanged_local(match, node) if node else None
    if local and local.initializer:
        node = cpp.parse_expression(match.code, *local.initializer)
    call = cpp.call_parts(node) if node else None
    if not call or not call.receiver or call.arguments:
        return None
    if local and (call.through_arrow or not _is_same_since(match, without_casts(call.receiver), local)):
        return None
    type = match.resolver.object_of(call.receiver, call.through_arrow)
    return Read(call.receiver, call.through_arrow, call.name, type, local)


def unchanged_local(match: Match, node: Node) -> cpp.Declaration | None:
    """The local that `node` names, if it always has its first value, as it was computed."""
    local = match.resolver.declarations.local(node.text, node.start) if node.kind == "identifier" else None
    if not local or local.role != "variable" or "static" in local.type or cpp.is_captured(local, node.start):
        return None
    type = match.resolver.declared_type(local)
    is_a_view = type is not None and type.is_llvm("ArrayRef", "Type", "Attribute", "AffineMap")
    is_a_copy = "auto" not in local.type and (not is_a_view or (type is not None and type.is_llvm("MutableArrayRef")))
    return None if is_a_copy or any(cpp.may_write(local, use) for use in cpp.uses(local)) else local


def _is_same_since(match: Match, holder: Node, local: cpp.Declaration) -> bool:
    """Whether the holder's name means, at the call, the value that it had when `local` was set."""
    declarations = match.resolver.declarations
    variable = declarations.local(holder.text, holder.start) if holder.kind == "identifier" else None
    if not variable or "&" in variable.type or declarations.local(holder.text, match.start) != variable:
        return False
    if cpp.words_from_macros(match.code, local.offset, match.start) & {variable.name, local.name}:
        return False
    return not any(
        use > local.offset
        or cpp.is_captured(variable, use)
        or not match.code.followed_by(use + len(variable.name), "=")
        for use in cpp.uses(variable)
        if cpp.may_write(variable, use)
    )


def choose_source(reads: Mapping[str, Read]) -> dict[str, Read]:
    """The reads, by part, from the holder that gives the most. One minor part alone makes no rebuild."""
    groups: dict[str, dict[str, Read]] = {}
    for part, read in reads.items():
        groups.setdefault(read.key, {})[part] = read
    rebuilt = [group for group in groups.values() if len(group) > 1 or group.keys() & {"shape", "element"}]
    return max(rebuilt, key=len, default={})


def drop_unused(match: Match, local: cpp.Declaration) -> Iterator[Edit]:
    """Removes a local whose last use goes."""
    code, initializer = match.code, local.initializer
    end = cpp.statement_end(code, local.type_start)
    is_alone = (
        initializer
        and code.compact(initializer.end, end) == ";"
        and code.word_at(code.after(local.type_start + len(local.type))) == local.name
    )
    if len(cpp.uses(local)) == 1 and is_alone and not code.preceded_by(local.type_start, "(", ")"):
        yield Edit(*code.source.whole_lines(local.type_start, end), "")
    else:
        # Fixes that each take away one use now conflict, so they come one by one and the last sees that it is last.
        yield Edit(local.offset, local.name_end, local.name)
