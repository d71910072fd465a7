"""Which of the project's files include which, found with no build and no include path."""

import os
import re
from collections.abc import Sequence

from codemods.engine.memo import lazy
from codemods.engine.project import Project
from codemods.engine.search import Prefixed
from codemods.engine.source import Language, Source, language_of

INCLUDE = Prefixed("include", r'[ \t]*["<]([^">\r\n]+)[">]')
_RAW_STRING = re.compile(r'R"(\w*)\(.*?\)\1"', re.DOTALL)


def _included_names(source: Source) -> list[str]:
    """Not those in raw strings, where code generators keep the includes of their output."""
    text = _RAW_STRING.sub("", source.text) if source.holds('R"') else source.text
    return [found[1] for found in INCLUDE.finditer(text) if _starts_directive(text, found.start())]


def _starts_directive(text: str, offset: int) -> bool:
    line_start = max(text.rfind("\n", 0, offset), text.rfind("\r", max(offset - 20, 0), offset)) + 1
    return text[line_start:offset].strip(" \t\r\xef\xbb\xbf") in ("#", "")


class Includes:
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
        """For TableGen, also a file under `-I`."""
        if own := self.find_own(name, includer):
            return own
        for folder in self._project.include_folders if language_of(name) is Language.TABLEGEN else ():
            if os.path.isfile(path := os.path.join(folder, name)):
                return self._external.setdefault(path, Source(self._project, path))
        return None

    @staticmethod
    def names(source: Source) -> list[str]:
        return source.derived(_included_names)

    @lazy
    def _includers(self) -> dict[str, list[Source]]:
        includers: dict[str, list[Source]] = {}
        for source in self._project.sources(Language.CPP, Language.TABLEGEN):
            for included in self.direct(source):
                includers.setdefault(included.path, []).append(source)
        return includers

    def outermost_includers(self, source: Source) -> list[Source]:
        """The files that lead to `source` and that nothing includes."""
        reached = {source.path}
        for current in (queue := [source]):
            for includer in self._includers.get(current.path, ()):
                if includer.path not in reached:
                    reached.add(includer.path)
                    queue.append(includer)
        return [each for each in queue[1:] if each.path not in self._includers]

    def direct(self, source: Source) -> list[Source]:
        if source.path not in self._direct:
            found = (self.find(name, source) for name in self.names(source))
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
        return [source, *self.closure(source).values()]
