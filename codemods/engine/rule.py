"""What a rule declares."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol, TypeVar

from codemods.engine.edits import Fix
from codemods.engine.findings import Finding, warning
from codemods.engine.language import Language
from codemods.engine.project import Project, Source
from codemods.engine.required import may_stay

Results = Iterator[Fix | Finding]
Match = TypeVar("Match")
Found = TypeVar("Found", covariant=True)


class Matcher(Protocol[Found]):
    """Finds the sites that a rule's handler is called for.

    It may also have a method `triggers()`, which lists words. If there are any, a file with none of them is skipped.
    """

    @property
    def languages(self) -> Collection[Language]: ...

    def matches(self, source: Source) -> Iterable[Found | Finding]:
        """One match, or one finding, for each trigger in the file."""


class Handler:
    """A rule's function, with the matcher that feeds it."""

    def __init__(
        self,
        rule: Rule,
        matcher: Matcher[Any],
        function: Callable[[Any], Iterable[Fix | Finding]],
        when: Callable[[Source], object] | None,
        old_form: str,
    ) -> None:
        self.rule = rule
        self.matcher = matcher
        self.function = function
        self.when = when
        self.old_form = old_form


class Example(NamedTuple):
    """The sample that `--explain` shows, and that the tests run."""

    before: str
    after: str | None = None
    """None for a rule that only reports."""
    path: str = "example.cpp"
    finding: str = ""
    """A part of the message that the example gets."""
    others: Mapping[str, str] = MappingProxyType({})
    """Other files that the example needs, by path."""


class Rule:
    """One migration. A module under `rules/` holds one, as `rule`, and is named after it."""

    def __init__(
        self,
        name: str,
        doc: str | None,
        *,
        example: Example,
        available: int,
        due: int | None = None,
        removed: int | None = None,
        last: bool = False,
        fallback: bool = False,
        only_in: Callable[[Source], object] | None = None,
        old_form: str = "",
    ) -> None:
        """
        `available`: the first release that accepts the new form.
        `due`: the first release that requires it or deprecates the old form. Without it, the rule runs only by name.
        `removed`: the first release that lacks the old form.
        `last`: the rule checks a file only once other rules have no fix left. That saves time if it seldom has a fix.
        `fallback`: its findings are dropped where another rule reports at the same offset. Implies `last`.
        `only_in`: the rule has no results in a file that fails this test, such as `cpp.sees_llvm`.
        `old_form`: a declaration that old code needs. While the target has it, `--required-only` skips the rule.
        """
        self.name = name
        self.summary, _, self.reason = (doc or "").strip().partition("\n\n")
        self.example = example
        self.available = available
        self.due = due
        self.removed = removed
        self.last = last or fallback
        self.fallback = fallback
        self._only_in = only_in
        self._old_form = old_form
        self._handlers: dict[Language | None, list[Handler]] = {}

    def on(
        self, matcher: Matcher[Match], when: Callable[[Source], object] | None = None, old_form: str = ""
    ) -> Callable[[Callable[[Match], Results]], Callable[[Match], Results]]:
        """Calls the decorated function with each of the matcher's matches, in the files that `when` accepts.

        `old_form` takes the place of the rule's own, for this handler.
        """

        def register(handler: Callable[[Match], Results]) -> Callable[[Match], Results]:
            registered = Handler(self, matcher, handler, when, old_form or self._old_form)
            for language in matcher.languages:
                self._handlers.setdefault(language, []).append(registered)
            return handler

        return register

    def add(self, rewrite: Matcher[Fix], when: Callable[[Source], object] | None = None) -> None:
        """Adds a matcher that makes its own fixes, such as `cpp.Rewrite`."""
        self.on(rewrite, when)(lambda fix: iter([fix]))

    @property
    def languages(self) -> set[Language]:
        """The languages that the rule has handlers for."""
        return set(filter(None, self._handlers))

    def is_due(self, origin: int | None, target: int) -> bool:
        """Whether a run from `origin` to `target` includes the rule by default."""
        already_done = origin is not None and self.removed is not None and origin >= self.removed
        return self.due is not None and self.due <= target and not already_done

    def handlers(self, project: Project, language: Language | None) -> list[Handler]:
        """Those for a language, less any that `--required-only` skips."""
        listed = self._handlers.get(language, [])
        return [each for each in listed if not (each.old_form and project.derived_for(may_stay, each.old_form))]

    def check(self, source: Source, handlers: Iterable[Handler] | None = None) -> list[Fix | Finding]:
        """Runs the handlers, by default all, over one file, once."""
        results: list[Fix | Finding] = []
        for handler in self.handlers(source.project, source.language) if handlers is None else handlers:
            if handler.when is None or handler.when(source):
                for match in handler.matcher.matches(source):
                    if isinstance(match, Finding):
                        results.append(match)
                    else:
                        results.extend(handler.function(match))
        # `only_in` may be slow, and most files have no result, so it is tested last.
        if not results or (self._only_in and not self._only_in(source)):
            return []
        return [_guarded(each, source) if isinstance(each, Fix) else each for each in results]


def _guarded(fix: Fix, source: Source) -> Fix | Finding:
    """The fix, or a warning if one of the source's edit guards objects to it."""
    for guard in source.edit_guards:
        for edit in fix.edits:
            if objection := guard(edit.start, edit.end):
                return warning(edit.start, objection)
    return fix
