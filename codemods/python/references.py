"""A place where a file spells a name of the bindings, and how to spell another there."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

from codemods.engine.edits import Edit
from codemods.python import imports
from codemods.python.modules import Modules, is_of_bindings
from codemods.python.nodes import Node
from codemods.python.values import classes_of, is_instance


class Reference(NamedTuple):
    """A place where a file spells a name of the bindings."""

    name: str
    """The qualified name, under `mlir`."""
    site: Node
    """An attribute, a name from a star import, or the alias in a `from` import."""
    uses: list[Node]
    """The expressions that have the value: the site itself, or those that read the import."""
    is_certain: bool
    """False if the site may also stand for something else."""

    @property
    def start(self) -> int:
        """The offset of the name's last part."""
        return self.site.last.start

    @property
    def is_only_called(self) -> bool:
        """Whether every use is a call, and no other module may import the name from this file."""
        is_exported = self.site.kind == "ImportAlias" and (not self.uses or imports.is_exported(self.site))
        return not is_exported and all(use.is_field("func", "Call") for use in self.uses)

    def rename(self, new: str) -> list[Edit] | None:
        """The edits that spell another qualified name here. None if no import can be found or added for it."""
        site, (home, _, word) = self.site, new.rpartition(".")
        if site.kind == "ImportAlias":
            return self._rename_import(new)
        if site.kind == "Attribute" and home == self.name.rpartition(".")[0]:
            return [site.last.replace(word)]
        spelling = imports.spell(site, new)
        return [site.replace(spelling.text), *spelling.imports, *self._unused_import(new)] if spelling else None

    def _unused_import(self, new: str) -> Iterator[Edit]:
        scopes, head = self.site.tree.scopes, self.site.head
        for alias in scopes.bindings(head.text, head):
            uses = scopes.uses(alias, head.text)
            all_go = all(use.parent.name == self.name and imports.spell(use, new) for use in uses)
            if alias.kind == "ImportAlias" and all_go and not imports.is_exported(alias):
                yield imports.removal(alias)

    def _rename_import(self, new: str) -> list[Edit] | None:
        alias, scopes, (home, _, word) = self.site, self.site.tree.scopes, new.rpartition(".")
        local = imports.local_name(alias)
        is_private = not alias.get("asname") and bool(self.uses) and not imports.is_exported(alias)
        is_private = is_private and all(scopes.bindings(local, use) == [alias] for use in self.uses)
        if is_private and all(imports.spell(use, new) == (word, ()) for use in self.uses):
            return [imports.removal(alias), *(use.replace(word) for use in self.uses)]
        keeps_name = local != word and (not is_private or scopes.is_taken(word))
        text = f"{word} as {local}" if keeps_name else word
        renamed = [] if keeps_name or local == word else [use.replace(word) for use in self.uses]
        if home == self.name.rpartition(".")[0]:
            return [alias.replace(text), *renamed]
        if not (module := imports.sibling_module(alias, home)):
            return None
        statement = f"from {module} import {text}"
        if len(alias.parent.all("names")) == 1:
            return [alias.parent.replace(statement), *renamed]
        return [imports.removal(alias), imports.add_statement(alias.parent, statement), *renamed]


def reference_at(node: Node, wanted: Collection[str]) -> Reference | None:
    """The reference to a wanted name at a node. A re-exported name counts in the module that re-exports it."""
    scopes, modules = node.tree.scopes, node.source.project.derived(Modules)
    if node.is_field("name", "ImportAlias") and node.parent.parent.kind == "ImportFrom":
        alias = node.parent
        written = imports.imported_name(alias)
        names, uses = modules.resolve(node.source, written), scopes.uses(alias, imports.local_name(alias))
        # Only a module of the bindings, or one that imports all of such a module, answers for any name.
        siblings = modules.resolve(node.source, written + "_")
        node = alias
    elif node.kind == "Attribute" and not node.enclosing("Import", "ImportFrom"):
        names, uses, siblings = node.names, [node], scopes.names(node["value"], node.word + "_")
        owners = {name.rpartition(".")[0] for name in wanted if name.endswith("." + node.word)}
        if owner := next((each for each in owners if is_instance(node["value"], each)), None):
            names = siblings = frozenset([f"{owner}.{node.word}"])
        elif classes := owners & classes_of(node["value"]):
            return Reference(f"{min(classes)}.{node.word}", node, uses, is_certain=False)
    elif node.kind == "Name" and not scopes.bindings(node.text, node) and not node.is_field("keyword", "Arg"):
        names, uses, siblings = node.names, [node], node.names
    else:
        return None
    name = next((each for each in sorted(names) if each in wanted), None)
    return Reference(name, node, uses, len(names) == 1) if name and any(map(is_of_bindings, siblings)) else None
