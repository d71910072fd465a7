"""What a rule can match in Python.

A trigger is a regular expression. A file is parsed only if it has one and uses MLIR's bindings, and a file that
then does not parse is a finding.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import groupby

from codemods.engine.changes import Change
from codemods.engine.findings import Finding, warning
from codemods.engine.language import Language
from codemods.engine.project import Project, Source
from codemods.python.calls import Call, call_of
from codemods.python.imports import local_name
from codemods.python.modules import uses_bindings
from codemods.python.nodes import Node
from codemods.python.outline import masked
from codemods.python.prefilter import may_name, telling_words
from codemods.python.references import Reference, reference_at
from codemods.python.values import copies_of

Vocabulary = Callable[[Project], Collection[str]]
Pattern = Callable[[Project], str]


class _Parsed:
    """The parse of a file that all rules share. A syntax error is reported once, to the first rule that asks."""

    def __init__(self, source: Source) -> None:
        from codemods.python.parser import parse

        self._tree = parse(source)
        self._is_reported = False

    def nodes(self, offsets: Iterable[int]) -> Iterator[Node | Finding]:
        if not isinstance(self._tree, Finding):
            yield from (node for node, _ in groupby(map(self._tree.at, offsets)))
        elif not self._is_reported:
            self._is_reported = True
            yield self._tree


def _nodes(source: Source, offsets: list[int], anywhere: str = "") -> Iterable[Node | Finding]:
    if offsets and (uses_bindings(source) or (anywhere and re.search(anywhere, source.derived(masked)))):
        return source.derived(_Parsed).nodes(offsets)
    return ()


class Files:
    """Each Python file, unparsed."""

    languages = (Language.PYTHON,)

    def matches(self, source: Source) -> Iterator[Source]:
        yield source


class Sites:
    """The node at the start of each match of `trigger`, if it is of one of the kinds."""

    languages = (Language.PYTHON,)

    def __init__(
        self,
        trigger: str | Pattern,
        *kinds: str,
        needs: str = "",
        before: Change | int | None = None,
        anywhere: str = "",
        words: Collection[str] | Vocabulary = (),
    ) -> None:
        """
        `words`: the file must have one of these. That is quicker to test than a trigger with no fixed start.
        `needs`: a regular expression that the file must match too.
        `before`: a change, or its release. A run that does not cross it matches nothing.
        `anywhere`: a file that matches this is parsed even if none of its imports is known to be MLIR's.
        """
        self._trigger = trigger
        self._kinds = kinds
        self._needs = needs
        self._before = before
        self._anywhere = anywhere
        self._words = words

    def matches(self, source: Source) -> Iterator[Node | Finding]:
        project, text = source.project, source.text
        words = project.derived(self._words) if callable(self._words) else self._words
        if not project.crosses(self._before) or (self._words and source.words.isdisjoint(words)):
            return
        trigger = self._trigger if isinstance(self._trigger, str) else project.derived(self._trigger)
        offsets = [found.start() for found in re.finditer(trigger, text)] if trigger else []
        if not offsets or not re.search(self._needs, text):
            return
        if "SimpleString" not in self._kinds:
            offsets = [offset for offset in offsets if source.derived(masked)[offset] != " "]
        for node in _nodes(source, offsets, self._anywhere):
            if isinstance(node, Finding) or node.kind in self._kinds:
                yield node


class _Named:
    languages = (Language.PYTHON,)

    def __init__(self, *names: str, among: Vocabulary | None = None) -> None:
        """`among` gives more qualified names for a project."""
        self._names = names
        self._among = among

    def _wanted(self, source: Source) -> list[str]:
        words = source.words
        return [name for name, telling in source.project.derived(self._vocabulary) if words.issuperset(telling)]

    def _vocabulary(self, project: Project) -> list[tuple[str, list[str]]]:
        return [(name, telling_words(name)) for name in (*self._names, *(self._among(project) if self._among else ()))]

    def _spellings(self, source: Source, wanted: Collection[str]) -> Iterable[Node | Finding]:
        words = {name.rpartition(".")[2] for name in wanted}
        found = (each for word in words for each in re.finditer(rf"{re.escape(word)}\b", source.text))
        return _nodes(source, sorted(each.start() for each in found if may_name(source, each, wanted)))


class References(_Named):
    """Each place that spells one of these qualified names. A member of a class is also found on its instances."""

    def matches(self, source: Source) -> Iterator[Reference | Finding]:
        wanted = self._wanted(source)
        for node in self._spellings(source, wanted):
            if isinstance(node, Finding):
                yield node
            elif reference := reference_at(node, wanted):
                yield reference


class Calls(_Named):
    """Each call of one of these qualified names, also through an alias."""

    def __init__(
        self,
        *names: str,
        among: Vocabulary | None = None,
        needs: str | Pattern = "",
        before: Change | int | None = None,
    ) -> None:
        """`needs` and `before` are as for `Sites`."""
        super().__init__(*names, among=among)
        self._needs = needs
        self._before = before

    def matches(self, source: Source) -> Iterator[Call | Finding]:
        if not (wanted := self._wanted(source)):
            return
        needs = self._needs if isinstance(self._needs, str) else source.project.derived(self._needs)
        if not source.project.crosses(self._before) or not re.search(needs, source.text):
            return
        seen: set[tuple[int, int]] = set()
        for node in self._spellings(source, wanted):
            if isinstance(node, Finding):
                yield node
            else:
                yield from filter(None, (_as_call(use, wanted) for use in _with_aliases(node, seen)))


def _with_aliases(node: Node, seen: set[tuple[int, int]]) -> Iterator[Node]:
    if (node.start, node.end) in seen:
        return
    seen.add((node.start, node.end))
    if node.is_field("name", "ImportAlias"):
        uses = node.tree.scopes.uses(node.parent, local_name(node.parent))
    else:
        yield node
        uses = copies_of(node)
    for use in uses:
        yield from _with_aliases(use, seen)


def _as_call(callee: Node, wanted: Collection[str]) -> Call | Finding | None:
    call, outer = call_of(callee), callee.parent.parent.get("func")
    is_bound = callee.parent.kind == "Arg" and outer and outer.word == "partial"
    is_bound = is_bound and Call(callee.parent.parent).argument(0) is callee
    if call and callee.name in wanted:
        return call
    if (call or is_bound) and (names := callee.names.intersection(wanted)):
        return warning(callee.start, f"this may call `{min(names)}`, which changed: check it by hand")
    return None
