"""A project and its files, which refer to each other."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from codemods.engine.changes import Change, Llvm
from codemods.engine.language import Language, language_of
from codemods.engine.memo import Derives, lazy
from codemods.engine.text import TextFile

OLDEST_TARGET = 14
DEFAULT_TARGET = 22
"""That of a run with no `--to`. Users' scripts rely on it, so it does not follow new releases."""


class Source(TextFile):
    """One file of a project. Each round of edits makes a new `Source`, so cached facts never go stale."""

    def __init__(self, project: Project, path: str, text: str | None = None) -> None:
        super().__init__(path, text)
        self.project = project
        self.language = language_of(path)
        self.edit_guards: list[Callable[[int, int], str | None]] = []
        """Each says why a range must not be overwritten, or returns None. Added by views that hide text."""

    @property
    def is_named(self) -> bool:
        """Whether the user named this file, so that the run may edit it."""
        return self.path in self.project.named


class Project(Derives):
    """The files that facts are read from, and the options of the run."""

    def __init__(
        self,
        named: Collection[str],
        others: Callable[[], Iterable[str]] = tuple,
        *,
        target: int = DEFAULT_TARGET,
        origin: int | None = None,
        origin_source: str | None = "--from",
        unsafe_fixes: bool = False,
        include_folders: Sequence[str] = (),
        rules: Sequence[Any] = (),
        python_roots: Sequence[str] = (),
    ) -> None:
        self.named = frozenset(named)
        """The paths that the run may edit."""
        self._others = others
        self._by_languages: dict[tuple[Language, ...], list[Source]] = {}
        self._by_text: dict[tuple[str, tuple[Language, ...]], list[Source]] = {}
        self.target = target
        """The release to migrate to. On LLVM's main branch, the one that is being developed."""
        self.target_is_released = True
        """False on the main branch, which has only some of the changes of its release."""
        self.target_name = str(target)
        """The target, as reports word it."""
        self.unnumbered_target: Llvm | None = None
        """The target's API, if that is no release's. A change that shows in a declaration is then looked up there."""
        self.origin = origin
        """The last release of which the code has followed every change, if that is known."""
        self.origin_name = "" if origin is None else str(origin)
        """The origin, as reports word it."""
        self.unnumbered_origin: Llvm | None = None
        """The origin's API, if that is no release's. It may have changes of later releases."""
        self.origin_source = None if origin is None else origin_source
        """Where the origin came from, as the summary words it."""
        self.unsafe_fixes = unsafe_fixes
        """Whether the run applies fixes that may change behaviour."""
        self.include_folders = include_folders
        """The folders given with `-I`."""
        self.rules = rules
        """The `Rule`s of the run, which the project only carries. A rule can run them over embedded text."""
        self.python_roots = python_roots
        """More packages that hold MLIR's `ir`, `passmanager` and `dialects`."""

    @lazy
    def files(self) -> dict[str, Source]:
        """Every file, by path, as it was before the run."""
        return {path: Source(self, path) for path in sorted(self.named.union(self._others()))}

    @property
    def last_whole_release(self) -> int:
        """The last release of which the target has every change."""
        return self.target if self.target_is_released else self.target - 1

    def has(self, change: Change) -> bool:
        """Whether the target has the change. An old one is not tested, as later ones may have erased its signs."""
        llvm = self.unnumbered_target
        declared = change.is_in(llvm) if llvm and change.release >= self.target else None
        return change.release <= self.last_whole_release if declared is None else declared

    def crosses(self, change: Change | int | None) -> bool:
        """Whether the target has the change, and the origin is not known to have it. True for None."""
        if not isinstance(change, Change):
            return change is None or (self.origin or 0) < change <= self.target
        if change.release <= (self.origin or 0) or not self.has(change):
            return False
        return not (self.unnumbered_origin and change.is_in(self.unnumbered_origin))

    def surely_crosses(self, change: Change | int) -> bool:
        """Whether code that is valid on both sides of the change may be rewritten as old code.

        Only `--from` guarantees that the code is old. A config or a submodule may be older than the code.
        """
        return self.origin_source == "--from" and self.crosses(change)

    def sources(self, *languages: Language) -> list[Source]:
        """The files of these languages, as they were before the run."""
        if languages not in self._by_languages:
            self._by_languages[languages] = [source for source in self.files.values() if source.language in languages]
        return self._by_languages[languages]

    def sources_holding(self, text: str, *languages: Language) -> list[Source]:
        """Those of `sources` in which the text occurs. The search is made once."""
        if (text, languages) not in self._by_text:
            self._by_text[text, languages] = [source for source in self.sources(*languages) if source.holds(text)]
        return self._by_text[text, languages]
