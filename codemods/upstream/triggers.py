"""What a run searches C++ for, to find each use that a difference may break.

Finding the types at a site is slow, so a trigger also says which shapes and numbers of arguments are worth it.
"""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from codemods.upstream.api import Api
from codemods.upstream.store import Row, Store

ANY_COUNT = range(99)


class Trigger(NamedTuple):
    """One way of using a word."""

    word: str
    shape: str
    """`method` (called on a receiver), `static` (called on the sign), `call` (with no receiver), `build` (an op's
    class), `field`, `name`, or `hook` (a virtual method or an interface's, where the project defines it)."""
    effect: str
    """What has become of the declaration: `gone`, other `arguments`, another `type`, or `deprecated`."""
    counts: range = ANY_COUNT
    """The numbers of arguments that are affected."""
    sign: str = ""
    """The word that a file must hold too. A rare name is its own sign, and any other has that of its class."""
    owner: str = ""
    """The class or namespace of the declaration."""
    arrivals: range = range(0)
    """The positions of the APIs that made the change."""

    def __str__(self) -> str:
        word = "" if self.word == self.sign else self.word
        return f"{word}/{self.shape}/{self.effect}/{self.counts.start}/{self.counts.stop}"

    @staticmethod
    def all_in(row: Row) -> Iterator["Trigger"]:
        """A row has the triggers of one sign and one owner."""
        owner, *texts = row.value.split(" ")
        for word, shape, effect, start, stop in (text.split("/") for text in texts):
            yield Trigger(word or row.key, shape, effect, range(int(start), int(stop)), row.key, owner, row.lifetime)


class Triggers:
    """Those of the APIs on the way from an origin to a target."""

    def __init__(self, arrivals: Sequence[Api], store: Store) -> None:
        self._arrivals = arrivals
        self._store = store
        self._signs = store.keys_where("triggers", self._is_on_the_way)
        self._by_sign: dict[str, dict[str, set[Trigger]]] = {}

    def _is_on_the_way(self, lifetime: range) -> bool:
        return any(each.is_in(lifetime) for each in self._arrivals)

    def among(self, words: Set[str]) -> dict[str, list[Trigger]]:
        """The triggers for a file that holds these words, by word."""
        found: dict[str, list[Trigger]] = {}
        for under_sign in map(self._under, self._signs & words):
            for word in under_sign.keys() & words:
                found.setdefault(word, []).extend(under_sign[word])
        return found

    def _under(self, sign: str) -> dict[str, set[Trigger]]:
        if sign not in self._by_sign:
            by_word = self._by_sign[sign] = {}
            rows = (row for row in self._store.rows("triggers", sign) if self._is_on_the_way(row.lifetime))
            for trigger in (each for row in rows for each in Trigger.all_in(row)):
                by_word.setdefault(trigger.word, set()).add(trigger)
        return self._by_sign[sign]
