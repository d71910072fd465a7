"""Where each name of a file is bound and used, and what it stands for.

libcst's scope metadata needs the whole file parsed and visited. This looks only at statements that have the name.
"""

from __future__ import annotations

import builtins
import re
from bisect import bisect_left, bisect_right

from codemods.python.binding import binder_at, own_scope, scopes_around
from codemods.python.imports import imported_name
from codemods.python.modules import NO_NAME, UNKNOWN, Modules, Names
from codemods.python.nodes import Node, Tree
from codemods.python.outline import join, masked
from codemods.python.reaching import are_many, binders_reaching
from codemods.python.values import assigned_value

_DEFINING_KEYWORD = re.compile(r"\b(?:def|class|type)\s+\Z")
_OPEN_CALL = re.compile(r"(?:[.=(,] ?|return )(?!(?:for|as)\()\w+\((?:[\w.]+, )*\Z")


class LazyScopes:
    """Implements `Scopes`."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._code = tree.source.derived(masked)
        self._modules = tree.source.project.derived(Modules)
        self._has_patterns = bool(tree.offsets("case"))
        """In a file with `case` patterns, what looks like the argument of a call may be a capture."""
        self._binders: dict[tuple[str, Node], list[Node]] = {}
        self._variables: dict[tuple[str, Node], list[Node]] = {}
        self._declared: dict[tuple[str, Node], str] = {}
        """`Global` or `Nonlocal`, for a name and the scope that declares it so."""
        for statement in map(tree.at, (*tree.offsets("global"), *tree.offsets("nonlocal"))):
            if statement.kind in ("Global", "Nonlocal"):
                for item in statement.all("names"):
                    self._declared[item["name"].text, own_scope(statement)] = statement.kind

    def is_taken(self, word: str) -> bool:
        return any(map(self._variable_at, self._tree.offsets(word)))

    def bindings(self, word: str, at: Node, within: Node | None = None) -> list[Node]:
        start = own_scope(at) if at.is_field("target", "NamedExpr") else next(scopes_around(at))
        binders = self._bound_in(word, self._home(word, start))
        if not within:
            return binders
        first, last = (bisect_left(binders, end, key=lambda each: each.start) for end in (within.start, within.end))
        return binders[first:last]

    def uses(self, binder: Node, word: str = "", within: Node | None = None) -> list[Node]:
        word = word or binder.text
        home = self._home(word, own_scope(binder))
        return [
            node
            for node in filter(None, map(self._variable_at, self._tree.offsets(word, within or home)))
            if not node.enclosing("Import", "ImportFrom", "Global", "Nonlocal")
            and not binder_at(node)
            and self._home(word, next(scopes_around(node))) is home
        ]

    def names(self, node: Node, rest: str = "", seen: frozenset[Node] = frozenset()) -> Names:
        if node.kind == "Attribute":
            return self.names(node["value"], join(node.word, rest), seen)
        if node.kind != "Name" or node in seen:
            return NO_NAME
        return self.lookup(join(node.text, rest), node, seen | {node})

    def lookup(self, dotted: str, at: Node, seen: frozenset[Node] = frozenset()) -> Names:
        word, _, rest = dotted.partition(".")
        source = self._tree.source
        binders = self.bindings(word, at)
        if not binders:
            if hasattr(builtins, word):
                return frozenset([f"builtins.{dotted}"])
            return self._modules.through_stars(source, dotted) or NO_NAME
        if are_many(binders) and not (binders := binders_reaching(at) if at.text == word else []):
            return NO_NAME
        found: set[str] = set()
        for binder in binders:
            if binder.kind == "ImportAlias":
                is_package = binder.parent.kind == "Import" and not binder.get("asname")
                found |= self._modules.resolve(source, join(word if is_package else imported_name(binder), rest))
            elif not (value := assigned_value(binder)):
                found.add(UNKNOWN)
            elif value.text != "None":
                found |= self.names(value, rest, seen)
        return frozenset(found) or NO_NAME

    def _home(self, word: str, start: Node) -> Node:
        """The scope that owns the variable which `word` names in the scope `start`."""
        for scope in (start, *(each for each in scopes_around(start) if each.kind != "ClassDef")):
            declared = self._declared.get((word, scope))
            if declared == "Global" or scope is self._tree.root:
                break
            if not declared and any(own_scope(each) is scope for each in self._binders_within(word, scope)):
                return scope
        return self._tree.root

    def _bound_in(self, word: str, scope: Node) -> list[Node]:
        if (word, scope) not in self._variables:
            within = self._binders_within(word, scope)
            self._variables[word, scope] = [each for each in within if self._home(word, own_scope(each)) is scope]
        return self._variables[word, scope]

    def _binders_within(self, word: str, scope: Node) -> list[Node]:
        """The binders of a word in a scope and in the scopes nested in it."""
        if (word, scope) not in self._binders:
            offsets = (offset for offset in self._tree.offsets(word, scope) if self._may_bind(offset, word))
            names = filter(None, map(self._variable_at, offsets))
            self._binders[word, scope] = list(filter(None, map(binder_at, names)))
        return self._binders[word, scope]

    def _may_bind(self, offset: int, word: str) -> bool:
        """False if the text alone shows that the name is only read here, which spares a parse."""
        before, following = max(offset - 60, 0), self._code[offset + len(word) : offset + len(word) + 1]
        if following not in (".", "(", "["):
            is_argument = following in (",", ")") and _OPEN_CALL.search(self._code, before, offset)
            return not is_argument or self._has_patterns
        imports = self._tree.import_spans
        index = bisect_right(imports, (offset,)) - 1
        is_imported = index >= 0 and offset < imports[index].end
        return is_imported or bool(_DEFINING_KEYWORD.search(self._code, before, offset))

    def _variable_at(self, offset: int) -> Node | None:
        node = self._tree.at(offset) if self._code[offset - 1 : offset] != "." else None
        is_variable = node and node.kind == "Name" and not node.is_field("keyword", "Arg")
        return node if is_variable and node and not node.is_field("key", "MatchKeywordElement") else None
