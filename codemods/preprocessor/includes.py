"""Which of the project's files include which, found with no build and no include path."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from sys import intern
from typing import NamedTuple

from codemods.engine.edits import Edit
from codemods.engine.language import Language, language_of
from codemods.engine.memo import lazy
from codemods.engine.project import Project, Source
from codemods.engine.search import Prefixed
from codemods.preprocessor.conditions import Condition, Conditions, may_have_conditions
from codemods.preprocessor.directives import scan

_INCLUDE = Prefixed("include", r'[ \t]*["<]([^">\r\n]+)[">]')
_RAW_STRING = Prefixed('R"', r'(\w*)\((?s:.*?)\)\1"')
_BAZEL_PREFIX = re.compile(r"(?:[\w./-]*/)?(?:mlir|llvm)/include/(?=mlir|llvm)")


class Include(NamedTuple):
    """An `#include` line of C++, or an `include` line of TableGen."""

    source: Source
    line_start: int
    start: int
    """The start of the header's name, inside its quotes."""
    header: str
    needs: frozenset[Condition] = frozenset()
    """The `#if` conditions around it, other than version tests that hold on the target."""

    @property
    def end(self) -> int:
        """The end of the header's name."""
        return self.start + len(self.header)

    @property
    def next_line_start(self) -> int:
        """The start of the next line, past any comment that continues from this one."""
        return _next_line_start(self.source, self.end)

    @property
    def quoted(self) -> str:
        """The header's name with its quotes or angle brackets."""
        return self.source.text[self.start - 1 : self.end + 1]

    @property
    def bazel_prefix(self) -> str:
        """The `mlir/include/` that Bazel projects write in front of `mlir/IR/Types.h`, or empty."""
        prefix = _BAZEL_PREFIX.match(self.header) if "/include/" in self.header else None
        return prefix[0] if prefix else ""

    @property
    def plain_header(self) -> str:
        """The header's name without its Bazel prefix."""
        return self.header.removeprefix(self.bazel_prefix)

    @property
    def is_llvms(self) -> bool:
        """Whether the header is one of LLVM's or MLIR's."""
        return self.plain_header.startswith(("mlir/", "llvm/", "mlir-c/", "llvm-c/"))

    @property
    def is_projects_own(self) -> bool:
        """Whether the header is a file of the project."""
        return include_graph(self.source.project).find_own(self.header, self.source) is not None

    def is_covered_by(self, *headers: str) -> bool:
        """Whether the file also includes one of `headers` whenever it compiles this line."""
        return any(each.header in headers and each.needs <= self.needs for each in includes_in(self.source))

    def rename(self, *headers: str) -> Edit:
        """The edit that includes `headers` in place of this one, each on a line of its own."""
        text = self.source.text
        between = text[self.end] + self.source.newline + text[self.line_start : self.start]
        return Edit(self.start, self.end, between.join(headers))

    def removal(self) -> Edit:
        """The edit that deletes the line."""
        return Edit(*self.source.whole_lines(self.line_start, self.end + 1), "")


def includes_in(source: Source) -> list[Include]:
    """The includes that the target may compile. Lines in comments and raw strings do not count."""
    return source.derived(_read_includes)


def _read_includes(source: Source) -> list[Include]:
    text, sign = source.text, "" if source.language is Language.TABLEGEN else "#"
    strings = [range(*found.span()) for found in _RAW_STRING.finditer(text)]
    includes = []
    searched, may_be_in_comment = 0, False  # This test saves most files a scan.
    for found in _INCLUDE.finditer(text):
        start = found.start()
        line_start = source.line_start_nearby(start)
        if text[line_start:start].strip() != sign:
            continue
        opening, closing = text.rfind("/*", searched, start), text.rfind("*/", searched, start)
        searched, may_be_in_comment = start, opening > closing or (may_be_in_comment and closing < 0)
        is_commented = may_be_in_comment and scan(source).text[start] == " "
        if not is_commented and not any(start in each for each in strings):
            includes.append(Include(source, line_start, found.start(1), intern(found[1])))
    if not may_have_conditions(source):
        return includes
    conditions = source.derived(Conditions)
    live = (each for each in includes if conditions.is_live(each.start))
    return [each._replace(needs=conditions.needed_for(each.start)) for each in live]


def _next_line_start(source: Source, offset: int) -> int:
    if "/*" in source.text[offset : source.line_end(offset)]:
        offset = scan(source).text.find("\n", offset)
    return source.line_end(offset)


class IncludeGraph:
    """Which of the project's files include which. Edges are found on demand."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._by_base_name: dict[str, list[Source]] = {}
        for path, source in project.files.items():
            self._by_base_name.setdefault(path.rpartition(os.sep)[2], []).append(source)
        self._found: dict[tuple[str, str], Source | None] = {}
        self._external: dict[str, Source] = {}
        self._direct: dict[str, list[Source]] = {}
        self._closures: dict[str, dict[str, Source]] = {}

    def files_called(self, base_name: str) -> Sequence[Source]:
        """The project's files with this name, in any folder."""
        return self._by_base_name.get(base_name, ())

    def find_own(self, name: str, includer: Source) -> Source | None:
        """The project's file that `include "name"` means. Of several, the one nearest to the includer."""
        if not (namesakes := self._by_base_name.get(name.rpartition("/")[2])):
            return None
        key = name, includer.path.rpartition(os.sep)[0]
        if key not in self._found:
            self._found[key] = self._nearest(*key, namesakes)
        return self._found[key]

    def _nearest(self, name: str, folder: str, namesakes: list[Source]) -> Source | None:
        if beside := self._project.files.get(os.path.normpath(os.path.join(folder, name))):
            return beside
        ending = os.sep + os.path.normpath(name)
        fitting = [source for source in namesakes if source.path.endswith(ending)]
        if len(fitting) < 2:
            return fitting[0] if fitting else None
        return max(fitting, key=lambda source: len(os.path.commonpath([source.path, folder or os.sep])))

    def find(self, name: str, includer: Source) -> Source | None:
        """Like `find_own`, but a TableGen file may also be under an `-I` folder."""
        if own := self.find_own(name, includer):
            return own
        if language_of(name) is not Language.TABLEGEN:
            return None
        for folder in self._project.include_folders:
            if os.path.isfile(path := os.path.join(folder, name)):
                return self._external.setdefault(path, Source(self._project, path))
        return None

    @lazy
    def _includers(self) -> dict[str, list[Source]]:
        includers: dict[str, list[Source]] = {}
        for source in self._project.sources(Language.CPP, Language.TABLEGEN):
            for included in self.direct(source):
                includers.setdefault(included.path, []).append(source)
        return includers

    def outermost_includers(self, source: Source) -> list[Source]:
        """The files that include `source`, directly or not, and that no file includes."""
        reached = {source.path}
        for current in (queue := [source]):
            for includer in self._includers.get(current.path, ()):
                if includer.path not in reached:
                    reached.add(includer.path)
                    queue.append(includer)
        return [each for each in queue[1:] if each.path not in self._includers]

    def direct(self, source: Source) -> list[Source]:
        """The project's files that `source` itself includes."""
        if source.path not in self._direct:
            found = (self.find(include.header, source) for include in includes_in(source))
            self._direct[source.path] = [included for included in found if included]
        return self._direct[source.path]

    def closure(self, source: Source) -> dict[str, Source]:
        """Every other file that `source` includes, directly or not, nearest first."""
        if source.path not in self._closures:
            reached = {source.path: source}
            for current in (queue := [source]):
                for included in self.direct(current):
                    if included.path not in reached:
                        reached[included.path] = included
                        queue.append(included)
            del reached[source.path]
            self._closures[source.path] = reached
        return self._closures[source.path]

    def with_included(self, source: Source) -> list[Source]:
        """`source`, followed by its closure."""
        return [source, *self.closure(source).values()]


def include_graph(project: Project) -> IncludeGraph:
    """Which of the project's files include which."""
    return project.derived(IncludeGraph)
