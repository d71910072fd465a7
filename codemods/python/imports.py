"""Spells a name of the bindings with the file's imports, and adds and removes imports."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from codemods.engine.edits import Edit
from codemods.engine.language import Language
from codemods.python.modules import Modules, is_of_bindings
from codemods.python.nodes import Node
from codemods.python.outline import join, masked

_ROOT = r"(.*?)\b(?:ir|passmanager|dialects)\b"


class Spelling(NamedTuple):
    """How to write a name at some place, and the edits that add the imports it needs."""

    text: str
    imports: tuple[Edit, ...] = ()


def local_name(alias: Node) -> str:
    """The name that an import alias binds."""
    return (alias["asname"]["name"] if alias.get("asname") else alias["name"]).text


def from_module(statement: Node) -> str:
    """The module of a `from` import, as it is written."""
    module = statement.get("module")
    return "." * len(statement.all("relative")) + (module.text if module else "")


def imported_name(alias: Node) -> str:
    """The dotted name that an import alias brings in, as it is written."""
    return join(from_module(alias.parent), alias["name"].text)


def imported_names(statement: Node) -> set[str]:
    """The qualified names that an import statement brings in. For a `*`, that of the module."""
    written = [*map(imported_name, statement.all("names"))] or [from_module(statement)]
    return {
        name for each in written for name in statement.source.project.derived(Modules).resolve(statement.source, each)
    }


def resolves_to(node: Node, written: str, name: str) -> bool:
    """Whether importing `written` in the node's file gives `name`."""
    return node.source.project.derived(Modules).resolve(node.source, written) == {name}


def spell(at: Node, name: str) -> Spelling | None:
    """How to write a name such as `mlir.ir.BoolAttr` at a node. None if no import shows where the bindings are.

    If the node is itself a name of the bindings, the new one comes from the same package.
    """
    module, _, word = name.rpartition(".")
    scopes = at.tree.scopes
    if at.kind == "Attribute" and at["value"].name == module and at["value"].text.isprintable():
        return Spelling(f"{at['value'].text}.{word}")
    # A file may use two copies of the bindings, whose classes have nothing to do with each other.
    roots = {_root(each) for each in scopes.bindings(at.head.text, at) if each.kind == "ImportAlias"} - {None}
    aliases = [alias for alias in _aliases_run_before(at) if not roots or _root(alias) in (None, *roots)]
    for text in (word, *(join(local_name(alias), word) for alias in aliases)):
        binders = scopes.bindings(text.partition(".")[0], at)
        if scopes.lookup(text, at) == {name} and (not binders or set(binders) & set(aliases)):
            return Spelling(text)
    if not scopes.is_taken(word):
        for alias in aliases:
            if alias.parent.kind == "ImportFrom" and resolves_to(at, join(from_module(alias.parent), word), name):
                return Spelling(word, (_add_alias(alias.parent, word),))
    short = module.rpartition(".")[2]
    local = next((each for each in (short, f"{short}_dialect", f"mlir_{short}") if not scopes.is_taken(each)), None)
    if not local:
        return None
    for alias in aliases:
        if written := sibling_module(alias, module):
            package = written.removesuffix(short)
            statement = f"from {package[:-1] if package.strip('.') else package} import {short}"
            if local != short:
                statement += f" as {local}"
            return Spelling(f"{local}.{word}", (add_statement(alias.parent, statement),))
    return None


def _root(alias: Node) -> str | None:
    """What stands before `ir`, `passmanager` or `dialects` in the imported name."""
    found = re.match(_ROOT, imported_name(alias))
    return found[1] if found else None


def sibling_module(alias: Node, module: str) -> str | None:
    """How an import that stands beside this one names another module of the bindings."""
    written = imported_name(alias)
    if not _is_beside_bindings(alias):
        return None
    root, dots = _root(alias), written[: len(written) - len(written.lstrip("."))]
    is_neighbour = dots and re.match(r"\w+(\.\w+)?$", written[len(dots) :])
    candidates = (
        root is not None and root + module.removeprefix("mlir."),
        is_neighbour and dots + module.rpartition(".")[2],
    )
    modules = alias.source.project.derived(Modules)
    usable = (each for each in candidates if each and not modules.is_withheld(each))
    return next((each for each in usable if resolves_to(alias, each, module)), None)


def _is_beside_bindings(alias: Node) -> bool:
    """Whether it imports from the bindings' own package, and not from a module that hands some of their names on."""
    modules, written = alias.source.project.derived(Modules), imported_name(alias)
    is_direct = any(map(is_of_bindings, modules.resolve(alias.source, written + "_")))
    return is_direct or written.rpartition(".")[2] in ("ir", "passmanager", "dialects")


def _aliases_run_before(at: Node) -> Iterator[Node]:
    """The imports in the blocks around a node, outermost first. One under an `if` may not have run."""
    statements = (at.tree.at(span.start) for span in at.tree.import_spans if span.end <= at.start)
    for statement in statements:
        if not statement.kind.startswith("Import"):
            continue
        line = statement.parent
        attempt = (each for each in line.ancestors() if each.is_field("body", "Try") and not statement.enclosing("If"))
        for holder in (line, *(each.parent for each in attempt)):
            block, is_line = holder.parent, holder.kind in ("SimpleStatementLine", "Try")
            if is_line and block.holds(at) and block.parent.kind != "ClassDef" and not holder.holds(at):
                yield from statement.all("names")
                break


def _separator(alias: Node) -> str:
    source = alias.source
    has_own_line = source.starts_line(alias.start)
    return "," + (
        source.newline + source.indentation(alias.start) if has_own_line and alias.parent.get("lpar") else " "
    )


def _add_alias(statement: Node, word: str) -> Edit:
    aliases = statement.all("names")
    if later := next((alias for alias in aliases if alias.text > word), None):
        return Edit(later.start, later.start, word + _separator(later), shared=True)
    return Edit(aliases[-1].end, aliases[-1].end, _separator(aliases[-1]) + word, shared=True)


def add_statement(after: Node, statement: str) -> Edit:
    """An edit that inserts a statement after another."""
    source = after.source
    if after.parent.kind != "SimpleStatementLine" or len(after.parent.all("body")) > 1:
        return Edit(after.end, after.end, f"; {statement}", shared=True)
    end = source.line_end(after.end)
    line = source.indentation(after.start) + statement
    is_ended = source.text[end - 1] in "\r\n"
    return Edit(end, end, line + source.newline if is_ended else source.newline + line, shared=True)


def removal(alias: Node) -> Edit:
    """Takes a name out of its import, and the statement with its last name."""
    statement, source = alias.parent, alias.source
    aliases = statement.all("names")
    if len(aliases) == 1:
        line = statement.parent
        is_alone = line.kind == "SimpleStatementLine" and len(line.all("body")) == 1
        if not is_alone or (line.parent.kind != "Module" and len(line.parent.all("body")) == 1):
            return Edit(statement.start, statement.end, "pass", shared=True)
        return Edit(*source.whole_lines(statement.start, statement.end), "", shared=True)
    if comma := re.compile(r"\s*,").match(source.text, alias.end):
        return Edit(*source.whole_lines(alias.start, comma.end()), "", shared=True)
    previous = aliases[aliases.index(alias) - 1]
    has_comment = "#" in source.text[previous.end : alias.start]
    return Edit(alias.start if has_comment else previous.end, alias.end, "", shared=True)


def is_exported(alias: Node) -> bool:
    """Whether a string such as one in `__all__`, or another module, may rely on the name."""
    source, word = alias.source, local_name(alias)
    if word == alias["name"].text and alias.get("asname"):
        return True
    stem = os.path.splitext(os.path.basename(source.path))[0]
    mentions = (each.start() for each in re.finditer(rf"(?<![\w.]){re.escape(word)}\b", source.text))
    strings = (alias.tree.at(offset) for offset in mentions if source.derived(masked)[offset] == " ")
    if stem == "__init__" or any(each.kind == "SimpleString" and each.parent.kind != "Expr" for each in strings):
        return True
    return any(
        other.path != source.path and word in other.text and stem in other.words
        for other in source.project.sources(Language.PYTHON)
    )
