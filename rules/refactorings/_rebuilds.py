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
        """Equal for two reads from the same value, also if one goes through a cast."""
        text = "".join(without_casts(self.holder).text.split())
        return f"*{text}" if self.through_arrow else text

    @property
    def spelling(self) -> str:
        """The holder as a value, so with `*` if it is a pointer."""
        return f"*{self.holder.spelling}" if self.through_arrow else self.holder.spelling


def is_namesake(type: cpp.Type | None) -> bool:
    """Whether the class only shares its name with one of MLIR's."""
    return type is not None and any(each.path[:-1] != ("mlir",) for each in type.classes)


def without_casts(node: Node) -> Node:
    """The `x` in `cast<T>(x)` or `x.cast<T>()`, however many casts there are."""
    call = cpp.call_parts(node)
    if call and call.name in cpp.CASTS and not call.through_arrow:
        inner = call.receiver or next(iter(node.arguments), None)
        return without_casts(inner) if inner else node
    return node


def read_by(match: Match, argument: Span) -> Read | None:
    """The getter call that the argument is, or that the local which it names was initialized with."""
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
    local = cpp.local_at(match.code, node.span)
    if not local or local.role != "variable" or "static" in local.type or cpp.is_captured(local, node.start):
        return None
    type = match.resolver.declared_type(local)
    is_a_view = type is not None and type.is_llvm("ArrayRef", "Type", "Attribute", "AffineMap")
    is_a_copy = "auto" not in local.type and (not is_a_view or (type is not None and type.is_llvm("MutableArrayRef")))
    return None if is_a_copy or any(usage.may_be_written for usage in cpp.usages(local)) else local


def _is_same_since(match: Match, holder: Node, local: cpp.Declaration) -> bool:
    """Whether the holder's name means, at the call, the value that it had when `local` was set."""
    declarations = match.resolver.declarations
    variable = cpp.local_at(match.code, holder.span)
    if not variable or "&" in variable.type or declarations.local(holder.text, match.start) != variable:
        return False
    if cpp.words_from_macros(match.code, local.offset, match.start) & {variable.name, local.name}:
        return False
    writes = (usage for usage in cpp.usages(variable) if usage.may_be_written)
    return all(
        write.span.start < local.offset and write.assigned_value and not cpp.is_captured(variable, write.span.start)
        for write in writes
    )


def choose_source(reads: Mapping[str, Read]) -> dict[str, Read]:
    """The reads, by part, from the type that supplies the most parts. One part counts only if shape or element."""
    groups: dict[str, dict[str, Read]] = {}
    for part, read in reads.items():
        groups.setdefault(read.key, {})[part] = read
    rebuilt = [group for group in groups.values() if len(group) > 1 or group.keys() & {"shape", "element"}]
    return max(rebuilt, key=len, default={})


def drop_unused(match: Match, local: cpp.Declaration) -> Iterator[Edit]:
    """Removes a local whose last use goes."""
    code = match.code
    end = cpp.statement_end(code, local.type_start)
    is_statement = cpp.is_declared_alone(local) and not code.preceded_by(local.type_start, "(", ")")
    if len(cpp.uses(local)) == 1 and is_statement:
        yield Edit(*code.source.whole_lines(local.type_start, end), "")
    else:
        # This empty edit makes the fixes that each remove one use conflict. They are then applied in separate rounds,
        # and the last one removes the local.
        yield Edit(local.offset, local.name_end, local.name)
