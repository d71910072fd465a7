"""Picks the handlers that a file needs from one scan of its words, so that a rule with no trigger there is free."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from codemods.engine.language import Language
from codemods.engine.project import Project, Source
from codemods.engine.rule import Handler, Rule
from codemods.engine.text import SEARCHES_WORTH_A_SCAN

_ORDER = attrgetter("last", "fallback")
_WORD = re.compile(r"\w+", re.ASCII)


class _Schedule:
    """The handlers of one language, in the order in which they run."""

    def __init__(self, project: Project, key: tuple[Sequence[Rule], Language | None]) -> None:
        rules, language = key
        self._handlers = [each for rule in sorted(rules, key=_ORDER) for each in rule.handlers(project, language)]
        self._always: set[int] = set()
        self._by_trigger: dict[str, list[int]] = {}
        for index, handler in enumerate(self._handlers):
            if not (triggers := _triggers_of(handler.matcher)):
                self._always.add(index)
            for trigger in triggers:
                self._by_trigger.setdefault(trigger, []).append(index)

    def handlers_for(self, source: Source) -> list[Handler]:
        if len(self._by_trigger) < SEARCHES_WORTH_A_SCAN:
            return self._handlers
        triggered = [self._by_trigger[word] for word in source.words & self._by_trigger.keys()]
        return [self._handlers[index] for index in sorted(self._always.union(*triggered))]


def _triggers_of(matcher: Any) -> list[str]:
    """A subclass with a search of its own may find more than the triggers that it inherits."""
    kind: Any = type(matcher)
    triggers = getattr(kind, "triggers", None)
    listers = [each for each in kind.__mro__ if getattr(each, "triggers", None) is triggers]
    if not callable(triggers) or getattr(listers[-1], "matches", None) is not kind.matches:
        return []
    words = [_WORD.findall(each) for each in matcher.triggers()]
    return [max(each, key=len) for each in words] if all(words) else []


def scheduled(rules: Iterable[Rule], source: Source) -> Iterator[tuple[Rule, Iterable[Handler]]]:
    """Each rule that may have a result in the file, with those of its handlers that may. `last` rules come last."""
    schedule = source.project.derived_for(_Schedule, (tuple(rules), source.language))
    return groupby(schedule.handlers_for(source), attrgetter("rule"))
