"""Caches for facts that are computed on first use."""

from collections import deque
from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar

T = TypeVar("T")
Key = TypeVar("Key")
_ABSENT: Any = object()
_BYTES_OF_COPIES_KEPT = 1_500_000


class lazy(Generic[T]):
    """`functools.cached_property` without the lock that makes it slow before Python 3.12. It may be assigned to."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute = compute

    def __get__(self, instance: object, owner: type | None = None) -> T:
        value = self.compute(instance)
        setattr(instance, self.compute.__name__, value)
        return value


class Derives:
    """An object, such as a file or a project, that caches what functions compute from it."""

    @lazy
    def _derived(self) -> dict[object, Any]:
        return {}

    def has_derived(self, make: Callable[[Self], object]) -> bool:
        """Whether `make(self)` is cached already."""
        return make in self._derived

    def provide(self, make: Callable[[Self], T], view: T) -> None:
        """Gives `derived` its answer in advance."""
        self._derived[make] = view

    def derived(self, make: Callable[[Self], T]) -> T:
        """`make(self)`, computed once."""
        view: T = self._derived.get(make, _ABSENT)
        if view is _ABSENT:
            view = self._derived[make] = make(self)
        return view

    def derived_for(self, make: Callable[[Self, Key], T], key: Key) -> T:
        """`make(self, key)`, computed once for each key."""
        known: dict[Key, Any] | None = self._derived.get(make)
        if known is None:
            known = self._derived[make] = {}
        view: T = known.get(key, _ABSENT)
        if view is _ABSENT:
            view = known[key] = make(self, key)
        return view


class TextCopy:
    """A changed copy of a file's text. It is large and quick to make again, so only the latest copies are kept."""

    def __init__(self, text: str, change: Callable[[str], str]) -> None:
        self._text = text
        self._change = change
        self.kept = ""
        """The copy, or empty if it has to be made."""

    def make(self) -> str:
        self.kept = self._change(self._text)
        _latest_copies.add(self)
        return self.kept


class _LatestCopies:
    def __init__(self) -> None:
        self._copies: deque[TextCopy] = deque()
        self._bytes = 0

    def add(self, copy: TextCopy) -> None:
        self._copies.append(copy)
        self._bytes += len(copy.kept)
        # A large copy stays until far more has been copied since, or making it again and again would be quadratic.
        while self._bytes > _BYTES_OF_COPIES_KEPT + 4 * len(self._copies[0].kept):
            oldest = self._copies.popleft()
            self._bytes -= len(oldest.kept)
            oldest.kept = ""


_latest_copies = _LatestCopies()
