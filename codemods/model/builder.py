"""`MemRefType::Builder`, `RankedTensorType::Builder` and `VectorType::Builder`."""

from typing import Any, Generic, Self, TypeVar

from codemods.model.types import MemRefType, RankedTensorType, VectorType

T = TypeVar("T", MemRefType, RankedTensorType, VectorType)


class Builder(Generic[T]):
    """Starts as a copy of every part of a type. The layout stays even when a new shape no longer fits it."""

    def __init__(self, source: T) -> None:
        self._kind: type[T] = type(source)
        self._parts: dict[str, Any] = dict(source._asdict())

    def set(self, part: str, value: object) -> Self:
        """Sets a field of the type, such as `shape`. None resets the field to its default."""
        if part not in self._parts:
            raise KeyError(f"{self._kind.__name__} has no {part}")
        self._parts[part] = value
        if part == "shape" and "scalable" in self._parts:
            self._parts["scalable"] = None
        return self

    def build(self) -> T:
        """The type. Raises InvalidType if the parts do not fit each other."""
        return self._kind.get(**self._parts)
