"""The files that facts are read from, and what the run is asked to do."""

from collections.abc import Callable, Collection, Iterable, Sequence

from codemods.engine.changes import Change
from codemods.engine.memo import Derives, lazy
from codemods.engine.rule import Rule
from codemods.engine.source import Language, Source
from codemods.tables.schema import Row

OLDEST_TARGET, NEWEST_TARGET = 14, 22


class Project(Derives):
    def __init__(
        self,
        named: Collection[str],
        others: Callable[[], Iterable[str]] = tuple,
        *,
        target: int = NEWEST_TARGET,
        origin: int | None = None,
        origin_source: str | None = "--from",
        unsafe_fixes: bool = False,
        include_folders: Sequence[str] = (),
        rules: Sequence[Rule] = (),
        rows: Sequence[Row] = (),
        python_roots: Sequence[str] = (),
    ) -> None:
        self.named = frozenset(named)
        self._others = others
        self._by_languages: dict[tuple[Language, ...], list[Source]] = {}
        self.target = target
        self.origin = origin
        """The release that the code builds on now, if that is known."""
        self.origin_source = None if origin is None else origin_source
        """What gave the origin, in the words of the summary."""
        self.unsafe_fixes = unsafe_fixes
        self.include_folders = include_folders
        self.rules = rules
        """Those that the run applies, for a rule that hands embedded text on to others."""
        self.rows = rows
        """From the user's own tables."""
        self.python_roots = python_roots
        """More packages that hold MLIR's `ir`, `passmanager` and `dialects`."""

    @lazy
    def files(self) -> dict[str, Source]:
        """Every file, by path, as it was before the run."""
        return {path: Source(self, path) for path in sorted(self.named.union(self._others()))}

    def has(self, change: Change) -> bool:
        """Whether the target has the change."""
        return change.release <= self.target

    def crosses(self, change: Change | int | None) -> bool:
        """Whether the target has the change, and the origin is not known to have it. None holds for every run."""
        release = change.release if isinstance(change, Change) else change
        return release is None or (self.origin or 0) < release <= self.target

    def surely_crosses(self, change: Change | int) -> bool:
        """Whether code that is valid on both sides of the change may be rewritten as old code.

        Only `--from` vouches for that. A config or a submodule may be older than the code.
        """
        return self.origin_source == "--from" and self.crosses(change)

    def mentions(self, text: str) -> bool:
        return self.derived_for(_mentions, text)

    def has_word(self, word: str) -> bool:
        """In any C++ or TableGen file, comments too."""
        return self.derived_for(_has_word, word)

    def sources(self, *languages: Language) -> list[Source]:
        if languages not in self._by_languages:
            self._by_languages[languages] = [source for source in self.files.values() if source.language in languages]
        return self._by_languages[languages]


def _mentions(project: Project, text: str) -> bool:
    return any(source.holds(text) for source in project.sources(Language.CPP))


def _has_word(project: Project, word: str) -> bool:
    sources = project.sources(Language.CPP, Language.TABLEGEN)
    return any(source.holds(word) and source.word_finder.offsets(word) for source in sources)
