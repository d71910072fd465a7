"""Where each name of a file is bound and used, and what it stands for, from libcst's scope metadata."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from typing import TYPE_CHECKING, Any

import libcst
from libcst.metadata import (
    Assignment,
    BaseAssignment,
    BuiltinScope,
    GlobalScope,
    ImportAssignment,
    MetadataWrapper,
    Scope,
    ScopeProvider,
)

from codemods.python.modules import NO_NAME, UNKNOWN, Modules, Names
from codemods.python.nodes import Node
from codemods.python.outline import join
from codemods.python.values import assigned_value

if TYPE_CHECKING:
    from codemods.python.tree import Tree

_CAPTURES = {"MatchAs": "name", "MatchStar": "name", "MatchMapping": "rest"}
_ScopeMap = Mapping[libcst.CSTNode, Scope | None]


def _analyse(statements: list[Any]) -> _ScopeMap:
    return MetadataWrapper(libcst.Module(statements), unsafe_skip_copy=True).resolve(ScopeProvider)


def _scope(scopes: _ScopeMap, chain: list[Node]) -> Scope:
    """Of the innermost node that has one, or else the module's."""
    found = next((scope for each in chain if (scope := scopes.get(each.cst))), None)
    return found or next(scope for scope in scopes.values() if scope).globals


def _escapes_libcst(name: Node) -> bool:
    """libcst does not bind what a `case` captures, and keeps a `:=` inside its comprehension."""
    if name.is_field("target", "NamedExpr"):
        return bool(name.enclosing("ListComp", "SetComp", "DictComp", "GeneratorExp"))
    return name.is_field(_CAPTURES.get(name.parent.kind, ""), *_CAPTURES)


def _home(name: Node) -> Node:
    return name.enclosing("FunctionDef", "Lambda") or name.tree.root


class Scopes:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._modules = tree.source.project.derived(Modules)
        self._left_out: dict[Node, _ScopeMap | None] = {}
        """Each outermost function, and its scopes once they are asked for. Most never are."""
        self._stubs: dict[object, Node] = {}
        self._outline = _analyse([self._without_bodies(each) for each in tree.root.all("body")])
        self._by_word: dict[str, list[Node]] = {}
        self._unscoped: dict[str, list[Node]] = {}
        for node in tree.nodes.values():
            if node.kind == "Name" and not node.is_field("attr", "Attribute") and not node.is_field("keyword", "Arg"):
                self._by_word.setdefault(node.text, []).append(node)
                if _escapes_libcst(node):
                    self._unscoped.setdefault(node.text, []).append(node)

    def is_taken(self, word: str) -> bool:
        """Whether any scope binds or reads the name."""
        return word in self._by_word

    def bindings(self, word: str, at: Node) -> list[Node]:
        """All that bind the name as it is seen from a node: names, parameters, definitions and import aliases."""
        found = {self._binder(each) for each in self._assignments(word, at)}
        for each in self._unscoped.get(word, ()):
            if _home(each).holds(at):
                found.add(each)
                found = {binder for binder in found if _home(each).holds(binder)}
        return sorted(found, key=lambda node: node.start)

    def uses(self, binder: Node, word: str = "") -> list[Node]:
        """The names that may read what `binder` binds."""
        word = word or binder.text
        return [
            node
            for node in self._by_word.get(word, ())
            if not node.enclosing("Import", "ImportFrom", "Global", "Nonlocal")
            and binder in (binders := self.bindings(word, node))
            and node not in binders
            and not node.is_field("name", "Param", "FunctionDef", "ClassDef")
        ]

    def names(self, node: Node, rest: str = "", seen: frozenset[Node] = frozenset()) -> Names:
        """What the expression, followed by the attributes in `rest`, may name."""
        if node.kind == "Attribute":
            return self.names(node["value"], join(node.word, rest), seen)
        if node.kind != "Name" or node in seen:
            return NO_NAME
        return self.lookup(join(node.text, rest), node, seen | {node})

    def lookup(self, dotted: str, at: Node, seen: frozenset[Node] = frozenset()) -> Names:
        """What a dotted name would mean if it were written at a node."""
        word, _, rest = dotted.partition(".")
        source = self._tree.source
        binders = self.bindings(word, at)
        if not binders:
            is_builtin = bool(self._visible(word, at))
            starred = frozenset([f"builtins.{dotted}"]) if is_builtin else self._modules.through_stars(source, dotted)
            return starred or NO_NAME
        found: set[str] = set()
        for assignment in self._assignments(word, at):
            if isinstance(assignment, ImportAssignment) and self._binder(assignment) in binders:
                for qualified in assignment.get_qualified_names_for(word):
                    found |= self._modules.resolve(source, join(qualified.name, rest))
        for binder in binders:
            value = assigned_value(binder)
            if binder.kind != "ImportAlias" and not (value and value.text == "None"):
                found |= self.names(value, rest, seen) if value else {UNKNOWN}
        return frozenset(found) or NO_NAME

    def _without_bodies(self, statement: Node) -> Any:
        if statement.kind == "FunctionDef" and not re.search(r"\bglobal\b", statement.text):
            self._left_out[statement] = None
            body: libcst.BaseSuite = libcst.SimpleStatementSuite([])
        elif statement.kind == "ClassDef" and statement["body"].kind == "IndentedBlock":
            body = libcst.IndentedBlock([self._without_bodies(each) for each in statement["body"].all("body")])
        else:
            return statement.cst
        stub = statement.cst.with_changes(body=body)
        self._stubs[stub] = statement
        return stub

    def _visible(self, word: str, at: Node) -> Collection[BaseAssignment]:
        chain = [at, *at.ancestors()]
        function = next((each for each in chain if each in self._left_out), None)
        is_inside = function and (function["body"] in chain or at.is_field("name", "Param"))
        if function and is_inside:
            scopes = self._left_out[function] = self._left_out[function] or _analyse([function.cst])
            found = _scope(scopes, chain)[word]
            is_local = any(not isinstance(each.scope, GlobalScope | BuiltinScope) for each in found)
            return found if is_local else _scope(self._outline, [])[word]
        return _scope(self._outline, chain)[word]

    def _assignments(self, word: str, at: Node) -> Iterator[Assignment]:
        spelled = word if word.isascii() else getattr(at.cst, "value", word)
        return (each for each in self._visible(spelled, at) if isinstance(each, Assignment))

    def _binder(self, assignment: Assignment) -> Node:
        if isinstance(assignment, ImportAssignment):
            name = self._tree.nodes[assignment.as_name]
            return name.enclosing("ImportAlias") or name
        return self._stubs.get(assignment.node) or self._tree.nodes[assignment.node]
