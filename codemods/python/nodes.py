"""A libcst node with its place in the file. Rules use these, so that they need not import libcst."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from typing import TYPE_CHECKING

from codemods.engine.edits import Edit
from codemods.engine.memo import lazy
from codemods.engine.source import Source
from codemods.python.modules import UNKNOWN, Names

if TYPE_CHECKING:
    from libcst import CSTNode

    from codemods.python.tree import Tree


class Node:
    def __init__(self, tree: Tree, parsed: dict[object, Node], cst: CSTNode, parent: Node | None, start: int) -> None:
        """`parsed` has the nodes that were parsed with this one, by libcst's node."""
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
        return self._children

    def child_at(self, offset: int) -> Node | None:
        index = bisect_right(self._children, offset, key=lambda child: child.outer_start) - 1
        return self._children[index] if index >= 0 and offset < self._children[index].outer_end else None

    def __getitem__(self, field: str) -> Node:
        return self._parsed[getattr(self.cst, field)]

    def get(self, field: str) -> Node | None:
        child = getattr(self.cst, field, None)
        return None if isinstance(child, list | tuple) else self._parsed.get(child)

    def all(self, field: str) -> list[Node]:
        children = getattr(self.cst, field, ())
        return [self._parsed[child] for child in children] if isinstance(children, list | tuple) else []

    def is_field(self, field: str, *kinds: str) -> bool:
        """Whether it is this field of a parent of one of these kinds."""
        return self.parent.kind in kinds and self.parent.get(field) is self

    @property
    def source(self) -> Source:
        return self.tree.source

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def last(self) -> Node:
        """Of `a.b.c`, `c`."""
        return self["attr"] if self.kind == "Attribute" else self

    @property
    def word(self) -> str:
        """The last part of a name or attribute, or empty."""
        return self.last.text if self.last.kind == "Name" else ""

    @property
    def head(self) -> Node:
        """Of `a.b.c`, `a`."""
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
        node = self
        while node.parent is not node:
            node = node.parent
            yield node

    def enclosing(self, *kinds: str) -> Node | None:
        return next((node for node in self.ancestors() if node.kind in kinds), None)

    def descendants(self, *kinds: str) -> Iterator[Node]:
        for child in self.children:
            if child.kind in kinds:
                yield child
            yield from child.descendants(*kinds)

    def holds(self, other: Node) -> bool:
        return self.outer_start <= other.start and other.end <= self.outer_end

    def replace(self, text: str) -> Edit:
        return Edit(self.start, self.end, text)

    def prepend(self, text: str) -> Edit:
        return Edit(self.outer_start, self.outer_start, text)

    def append(self, text: str) -> Edit:
        return Edit(self.outer_end, self.outer_end, text)
