"""A file's syntax tree: libcst's nodes with their offsets. Rules use these, so they need not import libcst."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import count
from typing import TYPE_CHECKING, Protocol

from codemods.engine.edits import Edit
from codemods.engine.memo import lazy
from codemods.engine.project import Source
from codemods.engine.search import WORD_CHARACTERS, WordFinder
from codemods.engine.text import BYTES
from codemods.python.layout import Layout, Span
from codemods.python.modules import UNKNOWN, Names
from codemods.python.outline import IMPORT, masked

if TYPE_CHECKING:
    from libcst import CSTNode

_LETTERS = (WORD_CHARACTERS - {"$"}).union(map(chr, range(0x80, 0x100)))


class Node:
    """A node of the syntax tree, with its byte offsets in the file."""

    def __init__(self, tree: Tree, parsed: dict[object, Node], cst: CSTNode, parent: Node | None, start: int) -> None:
        """`parsed` maps each libcst node of the same parse to its `Node`."""
        self.tree = tree
        self._parsed = parsed
        self.cst = cst
        self.kind = type(cst).__name__
        """The name of libcst's class, whose fields are this node's keys."""
        self.parent: Node = parent or self
        """The module is its own parent."""
        self._children: list[Node] = []
        self.start = self.outer_start = start
        self.end = self.outer_end = -1
        """The outer range has the parentheses, comma and whitespace that the node owns."""

    @property
    def children(self) -> list[Node]:
        """The direct children, in source order."""
        return self._children

    def child_at(self, offset: int) -> Node | None:
        """The child whose outer range contains the offset."""
        index = bisect_right(self._children, offset, key=lambda child: child.outer_start) - 1
        return self._children[index] if index >= 0 and offset < self._children[index].outer_end else None

    def __getitem__(self, field: str) -> Node:
        return self._parsed[getattr(self.cst, field)]

    def get(self, field: str) -> Node | None:
        """The child in a field, or None if the field is absent, empty or a list."""
        child = getattr(self.cst, field, None)
        return None if isinstance(child, list | tuple) else self._parsed.get(child)

    def all(self, field: str) -> list[Node]:
        """The children in a list field. Empty for any other field."""
        children = getattr(self.cst, field, ())
        return [self._parsed[child] for child in children] if isinstance(children, list | tuple) else []

    def is_field(self, field: str, *kinds: str) -> bool:
        """Whether the node is this field of a parent of one of these kinds."""
        return self.parent.kind in kinds and self.parent.get(field) is self

    @property
    def source(self) -> Source:
        """The file that the node is in."""
        return self.tree.source

    @property
    def text(self) -> str:
        """The node's source text, without its parentheses."""
        return self.source.text[self.start : self.end]

    @property
    def last(self) -> Node:
        """The `c` of `a.b.c`. Any other node is its own last part."""
        return self["attr"] if self.kind == "Attribute" else self

    @property
    def word(self) -> str:
        """The last part of a name or attribute, or empty."""
        return self.last.text if self.last.kind == "Name" else ""

    @property
    def head(self) -> Node:
        """The `a` of `a.b.c`. Any other node is its own head."""
        return self["value"].head if self.kind == "Attribute" else self

    @lazy
    def names(self) -> Names:
        """Each qualified name that this expression may stand for."""
        return self.tree.scopes.names(self)

    @property
    def name(self) -> str:
        """The qualified name, if it is certain, or empty."""
        return "" if len(self.names) > 1 or UNKNOWN in self.names else min(self.names)

    def ancestors(self) -> Iterator[Node]:
        """The nodes around this one, innermost first."""
        node = self
        while node.parent is not node:
            node = node.parent
            yield node

    def enclosing(self, *kinds: str) -> Node | None:
        """The innermost ancestor of one of these kinds."""
        return next((node for node in self.ancestors() if node.kind in kinds), None)

    def descendants(self, *kinds: str) -> Iterator[Node]:
        """The nodes of these kinds inside this one, in source order."""
        for child in self.children:
            if child.kind in kinds:
                yield child
            yield from child.descendants(*kinds)

    def holds(self, other: Node) -> bool:
        """Whether `other` lies inside this node."""
        return self.outer_start <= other.start and other.end <= self.outer_end

    def replace(self, text: str) -> Edit:
        """An edit that replaces the node, and keeps its parentheses."""
        return Edit(self.start, self.end, text)

    def prepend(self, text: str) -> Edit:
        """An edit that inserts text before the node and its parentheses."""
        return Edit(self.outer_start, self.outer_start, text)

    def append(self, text: str) -> Edit:
        """An edit that inserts text after the node and its parentheses."""
        return Edit(self.outer_end, self.outer_end, text)


class Scopes(Protocol):
    """Name resolution in one file. A binder is a name, parameter, definition or import alias that binds a variable."""

    def is_taken(self, word: str) -> bool:
        """Whether any scope binds or reads the name."""

    def bindings(self, word: str, at: Node, within: Node | None = None) -> list[Node]:
        """The binders of the variable that `word` names at a node."""

    def uses(self, binder: Node, word: str = "", within: Node | None = None) -> list[Node]:
        """The names that may read what `binder` binds."""

    def names(self, node: Node, rest: str = "") -> Names:
        """What the expression, followed by the attributes in `rest`, may name."""

    def lookup(self, dotted: str, at: Node) -> Names:
        """What a dotted name would mean if it were written at a node."""


class Tree:
    """The syntax tree of one file."""

    root: Node

    def __init__(self, source: Source, encoding: str, make_scopes: Callable[[Tree], Scopes]) -> None:
        self.source = source
        self.encoding = encoding
        self.layout = Layout(source)
        self._make_scopes = make_scopes
        self.parses = count(1)

    @lazy
    def scopes(self) -> Scopes:
        """The file's name resolution."""
        return self._make_scopes(self)

    @lazy
    def import_spans(self) -> list[Span]:
        """From each `import` keyword to the end of its names."""
        return [Span(*found.span()) for found in re.finditer(IMPORT, self.source.derived(masked))]

    def at(self, offset: int) -> Node:
        """The innermost node there. For the `b` of `a.b`, the whole attribute."""
        node = self.root
        while inner := node.child_at(offset):
            node = inner
        return node.parent if node.is_field("attr", "Attribute") else node

    def offsets(self, word: str, within: Node | None = None) -> list[int]:
        """The offsets of a word, outside comments and strings."""
        return self._words.offsets(word, within.outer_start, within.outer_end) if within else self._words.offsets(word)

    def named(self, word: str, within: Node | None = None) -> Iterator[Node]:
        """Each name that is this word, and each attribute that ends in it."""
        return (node for node in map(self.at, self.offsets(word, within)) if node.word == word)

    @lazy
    def _words(self) -> WordFinder:
        return WordFinder(self.source.derived(masked), _LETTERS)

    def decoded(self, text: str) -> str:
        """A part of the file's bytes, decoded as the file declares."""
        return text if text.isascii() else text.encode(BYTES).decode(self.encoding)
