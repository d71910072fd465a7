"""Compares the tree and the scopes with what libcst's own metadata says of a whole file."""

import libcst
from libcst.metadata import Assignment, ByteSpanPositionProvider, ImportAssignment, MetadataWrapper, ScopeProvider

from codemods import Project, Source
from codemods.python.parser import parse


def tree_of(text):
    return parse(Source(Project([]), "a.py", text.encode().decode("latin-1")))


def differences(text):
    """Each name that is placed or bound otherwise than libcst has it."""
    tree, wrapper = tree_of(text), MetadataWrapper(libcst.parse_module(text))
    spans, scopes = wrapper.resolve(ByteSpanPositionProvider), wrapper.resolve(ScopeProvider)

    def start(assignment):
        node = assignment.as_name if isinstance(assignment, ImportAssignment) else assignment.node
        return spans[node if isinstance(node, libcst.Name) else getattr(node, "name", node)].start

    def own_start(binder):
        name = binder["asname"] if binder.get("asname") else binder
        return (name.get("name") or name).start

    for scope in set(scopes.values()) - {None}:
        for access in scope.accesses:
            if isinstance(name := access.node, libcst.Name):
                node = tree.at(spans[name].start)
                found = tree.scopes.bindings(node.text, node)
                expected = {start(each) for each in scope[name.value] if isinstance(each, Assignment)}
                if (node.start, node.end - node.start) != (spans[name].start, spans[name].length):
                    yield name.value, tree.source.position(spans[name].start), "misplaced"
                elif set(map(own_start, found)) != expected:
                    yield name.value, tree.source.position(node.start), "bound otherwise"
