"""Tells from the text and the imports alone that a word cannot be one of the names that a rule wants."""

import re
from collections.abc import Collection

from codemods.engine.project import Source
from codemods.python.modules import UNKNOWN, Modules, is_of_bindings
from codemods.python.outline import Outline, dotted_before, masked


def telling_words(name: str) -> list[str]:
    """The words that a file must have to use a qualified name: its last part, and its class if it is a member."""
    *_, owner, word = ["", *name.split(".")]
    return [owner, word] if owner[:1].isupper() else [word]


def may_name(source: Source, word: re.Match[str], wanted: Collection[str]) -> bool:
    """Rules out, with no parse, a word in a comment and one that plainly comes from another import."""
    code, start = source.derived(masked), word.start()
    before = dotted_before(code, start)
    if code[start] == " " or before[-1:] not in ("", "."):
        return False
    outline, modules, head = source.derived(Outline), source.project.derived(Modules), before.partition(".")[0]
    if not before:
        imported = (modules.resolve(source, target) for target in outline.by_last_word.get(word[0], ()))
        return not modules.through_stars(source, word[0]).union(*imported).isdisjoint(wanted)
    names = modules.in_module(source, before + word[0])
    if head in outline.targets:
        return UNKNOWN in names or not names.isdisjoint(wanted)
    is_of_class = any(telling_words(name)[1:] == [word[0]] for name in wanted)
    return is_of_class or not names.isdisjoint(wanted) or head in source.derived(_possible_aliases)


def _possible_aliases(source: Source) -> set[str]:
    """The variables, in any scope, that may be set to a name of the bindings."""
    code, modules = source.derived(masked) + "\n", source.project.derived(Modules)
    copies: dict[str, set[str]] = {}
    waiting = []
    for found in re.finditer(r"=[\s(]*+([A-Za-z_][\w.]*+)[ \t]*+(?=[;)\r\n])", code):
        head = found[1].partition(".")[0]
        copies.setdefault(head, set()).update(
            re.findall(r"\w+", code[source.line_start(found.start()) : found.start()])
        )
        if any(map(is_of_bindings, modules.in_module(source, found[1]))):
            waiting.append(head)
    aliases: set[str] = set()
    while waiting:
        new = copies.pop(waiting.pop(), set())
        aliases |= new
        waiting += new
    return aliases
