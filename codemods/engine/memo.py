"""Caches for facts that are computed on first use."""

from collections import deque
from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar

T = TypeVar("T")
Key = TypeVar("Key")
_ABSENT: Any = object()
_MOST_COPIES_KEPT = 100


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
        _latest_copies.append(self)
        if len(_latest_copies) > _MOST_COPIES_KEPT:
            _latest_copies.popleft().kept = ""
        return self.kept


_latest_copies: deque[TextCopy] = deque()
