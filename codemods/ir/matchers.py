"""What a rule can match in IR and lit tests. Nothing is lexed unless the file has the trigger's text."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from codemods.engine.changes import Change
from codemods.engine.edits import Edit
from codemods.engine.findings import Finding
from codemods.engine.language import Language
from codemods.engine.project import Project, Source
from codemods.ir.lexer import Piece, View, code_of, views
from codemods.ir.masks import BOUNDARY
from codemods.ir.run_lines import Command, commands
from codemods.python.modules import uses_bindings

_RESULTS = r"(?:[%\x01][\w$.:\x01-]*\s*,\s*)*[%\x01][\w$.:\x01-]*\s*=\s*\Z"
_SYMBOL = r'[\w\s]*(@(?:[\w$.-]+|"[^"]*"))'


class Op(NamedTuple):
    """An op's name, in the IR or in a CHECK line."""

    view: View
    name: Piece

    @property
    def project(self) -> Project:
        """The project that the file belongs to."""
        return self.view.source.project

    @property
    def is_generic(self) -> bool:
        """Whether the op is in the generic form, with its name in quotes."""
        return self.view.text[self.name.end] == '"'

    @property
    def start(self) -> int:
        """The offset of the name, or in the generic form of its opening quote."""
        return self.name.start - 1 if self.is_generic else self.name.start

    @property
    def parent(self) -> str:
        """The name of the op whose region this op is in. Empty at the top level."""
        return self.view.parent(self.name.start)

    @property
    def symbol(self) -> Piece | None:
        """The `@name` that follows the op's name and any keywords, as in a function or a call."""
        found = re.compile(_SYMBOL).match(self.view.text, self.name.end)
        return Piece(self.view, *found.span(1)) if found else None

    @property
    def generic_attributes(self) -> list[Piece]:
        """Each `name = value` among the properties and attributes. Empty unless the op is in the generic form."""
        parts = self.read('" () []? <>? ()? {}?') if self.is_generic else None
        if not parts:
            return []
        properties = self.view.read(parts[3].start + 1, "{}") if parts[3] else None
        return [item for each in (*(properties or ()), parts[5]) if each for item in each.items]

    @property
    def is_selector(self) -> bool:
        """Whether the name stands for every op of its kind, as in a `CHECK-NOT` or a PDL pattern."""
        view, start = self.view, self.name.start
        is_in_pdl = self.is_generic and view.text.endswith("operation", 0, view.before(start - 1) + 1)
        return is_in_pdl or view.is_negative(start)

    @property
    def results(self) -> Piece:
        """The `%a, %b = ` before the name. Empty if the op has no results."""
        end = self.start
        is_assigned = self.view.text[self.view.before(end)] == "="
        found = re.compile(_RESULTS).search(self.view.text, max(end - 200, 0), end) if is_assigned else None
        return Piece(self.view, found.start() if found else end, end)

    @property
    def rest(self) -> Piece:
        """What follows the name: to the end of the line, or of the CHECK and its continuations."""
        view, start = self.view, self.name.end
        end = view.text.index(BOUNDARY, start) if view.is_check else view.source.line_end(start)
        return Piece(view, start, view.before(end) + 1)

    def read(self, form: str) -> list[Piece] | None:
        """Reads a form, as `View.read` does, from just after the name."""
        return self.view.read(self.name.end, form)

    def insert_before(self, ops: Sequence[str]) -> Edit:
        """An edit that inserts ops before this one, each on its own line unless the file counts lines."""
        source, start = self.view.source, self.results.start
        gap = " " if self.view.counts_lines else source.newline + source.indentation(start)
        return Edit(start, start, "".join(op + gap for op in ops))

    def report(self, change: Change, cure: str = "") -> Finding:
        """An error saying that this op changed, with the change's advice, or with `cure` if one is given."""
        cause = f"`{self.name.text}` changed in {change.release}: {cure or change.advice}"
        return change.report(self.name.start)._replace(cause=cause)


class Ops:
    """Each op of one of these names. A name with no dialect counts only where an op may start."""

    languages = (Language.MLIR, Language.PYTHON)

    def __init__(
        self,
        *names: str,
        among: Callable[[Source], Collection[str]] | None = None,
        since: Change | int | None = None,
        only_checks: bool = False,
        only_code: bool = False,
        needs: str = "",
    ) -> None:
        """
        `among`: gives more names for a file.
        `since`: a change, or its release. Nothing is matched in a run that does not cross it.
        `only_checks`, `only_code`: look only in CHECK lines, or only in the IR.
        `needs`: a regular expression that the file must match too.
        """
        self._names = names
        self._last_words = {re.split(r"(?a)\W", name)[-1] for name in names}
        self._among = among
        self._views = slice(1 if only_checks else 0, 1 if only_code else None)
        self._needs = needs
        self.since = since

    def triggers(self) -> Collection[str]:
        return () if self._among else self._last_words

    def matches(self, source: Source) -> Iterator[Op]:
        if not _may_have_ir(source):
            return
        if not self._among and self._last_words.isdisjoint(source.words):
            return
        if self.since and not source.project.crosses(self.since):
            return
        names = (*self._names, *(self._among(source) if self._among else ()))
        places = [(name, starts) for name in names if (starts := _standing_alone(source, name))]
        if not places or not re.search(self._needs, source.text):
            return
        for name, starts in places:
            for view in views(source)[self._views]:
                for start in starts:
                    op = Op(view, Piece(view, start, start + len(name)))
                    if _may_be_in(view, start) and view.text.startswith(name, start) and _is_an_op(op):
                        yield op


def _may_have_ir(source: Source) -> bool:
    return source.language is Language.MLIR or source.derived(_is_test_of_bindings)


def _is_test_of_bindings(source: Source) -> bool:
    return source.holds("RUN:") and uses_bindings(source)


@cache
def _words_of(name: str) -> list[str]:
    return re.findall(r"(?a)\w+", name)


def _standing_alone(source: Source, name: str) -> list[int]:
    """The offsets in the unmasked file where the name is not part of a longer one."""
    if not source.words.issuperset(_words_of(name)):
        return []
    word = re.escape(name)
    return [found.start() for found in re.finditer(rf"{word}(?![\w$.-])(?<![\w$.%@^!#-]{word})", source.text)]


def _may_be_in(view: View, offset: int) -> bool:
    """False if the offset's line shows that it is not in this view, which spares masking the file."""
    before = view.source.text[view.source.line_start(offset) : offset]
    return view.comment in before if view.is_check else not before.lstrip().startswith("//")


def _is_an_op(op: Op) -> bool:
    view, start, end = op.view, op.name.start, op.name.end
    previous = view.text[start - 1]
    if view.text[view.after(end)] == "=":
        return False
    if "." in op.name.masked:
        return True
    if previous in '"\x01' or view.text[end] == "\x01":
        return False
    on_its_line = view.text[view.source.line_start(start) : start].strip()
    return not on_its_line or on_its_line[-1] in "{}:\x02" or bool(op.results)


class Texts:
    """Each match of a regular expression in the IR or a CHECK line, in files that have the trigger."""

    languages = (Language.MLIR, Language.PYTHON)

    def __init__(
        self,
        trigger: str,
        pattern: str = "",
        *,
        since: Change | int | None = None,
        once_per_section: bool = False,
        needs: str = "",
    ) -> None:
        """`since` and `needs` are as for `Ops`."""
        self._needs = needs
        self._once_per_section = once_per_section
        self._trigger = trigger
        self._pattern = pattern or re.escape(trigger)
        self.since = since

    def matches(self, source: Source) -> Iterator[Piece]:
        if not _may_have_ir(source):
            return
        if source.holds(self._trigger) and source.project.crosses(self.since) and re.search(self._needs, source.text):
            seen = set()
            for view in views(source):
                for found in re.finditer(self._pattern, view.text):
                    section = view.section(found.start()).start
                    if not self._once_per_section or section not in seen:
                        yield Piece(view, *found.span())
                    seen.add(section)


class Commands:
    """Each command in a RUN line."""

    languages = (Language.MLIR, Language.PYTHON, Language.CPP, Language.TABLEGEN, Language.PDLL)

    def matches(self, source: Source) -> list[Command]:
        return source.derived(commands) if source.holds("RUN:") else []


class LitConfigurations:
    """Each `lit.cfg.py`, `lit.site.cfg.py.in` and the like, unparsed."""

    languages = (Language.PYTHON,)

    def matches(self, source: Source) -> Iterator[Source]:
        if re.fullmatch(r"lit\.(\w+\.)?cfg(\.py)?(\.in)?", os.path.basename(source.path)):
            yield source


class Diagnostics:
    """The rest of the line after each `expected-error` and its like."""

    languages = (Language.MLIR,)

    def matches(self, source: Source) -> Iterator[Piece]:
        for found in re.finditer(r"expected-(?:error|warning|remark|note)(.*)", source.text):
            yield Piece(code_of(source), found.start(1), found.start(1) + len(found[1].rstrip()))
