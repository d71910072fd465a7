"""Facts are worked out on first use and then kept."""

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar

T = TypeVar("T")
Key = TypeVar("Key")


class lazy(Generic[T]):
    """`functools.cached_property` without the lock that makes it slow before Python 3.12."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute = compute

    def __get__(self, instance: object, owner: type | None = None) -> T:
        value = instance.__dict__[self.compute.__name__] = self.compute(instance)
        return value


class Derives:
    """Lets each language hang its own views on a file or a project."""

    @lazy
    def _derived(self) -> dict[object, Any]:
        return {}

    def has_derived(self, make: Callable[[Self], object]) -> bool:
        return make in self._derived

    def provide(self, make: Callable[[Self], T], view: T) -> None:
        """Gives `derived` its answer in advance."""
        self._derived[make] = view

    def derived(self, make: Callable[[Self], T]) -> T:
        try:
            view: T = self._derived[make]
        except KeyError:
            view = self._derived[make] = make(self)
        return view

    def derived_for(self, make: Callable[[Self, Key], T], key: Key) -> T:
        """For a fact that is asked about one name at a time."""
        known: dict[Key, T] = self._derived.setdefault(make, {})
        if key not in known:
            known[key] = make(self, key)
        return known[key]
