"""The definitions and images that `Ref` fields point at."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Any, Generic, Protocol, TypeVar

import numpy as np

from ecs._util.arrays import Array
from ecs._util.sharing import shared
from ecs._util.text import did_you_mean


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=Named)


@shared
class Catalog(Generic[T]):
    """One world's named objects of one type. A `Ref[T]` column holds indices into `items`."""

    def __init__(self, kind: type[T]) -> None:
        self.items: list[T | None] = [None]
        """By index. The first is None, so that a zeroed column refers to nothing."""
        self._kind = kind
        self._index: dict[str, int] = {}
        self._columns: dict[str, Array] = {}

    def add(self, item: T) -> int:
        """Add `item`, or put it in the place of its namesake, which every `Ref` then follows."""
        if not isinstance(item, self._kind):
            raise TypeError(f"this catalog takes {self._kind.__name__}, not {item!r}")
        return self._put(item)

    def index(self, item: T | None) -> int:
        """The number that stands for `item` in a column. An unknown item is added."""
        if item is None:
            return 0
        index = self._index.get(item.name)
        if index is None:
            return self.add(item)
        if self.items[index] is not item and self.items[index] != item:
            self._meet_namesake(item)
        return index

    def column(self, attribute: str) -> Array:
        """One attribute of every item, to index with a `Ref` column. Nothing reads as 0."""
        if attribute not in self._columns:
            values = np.array(list(map(attrgetter(attribute), self)))
            column = np.concatenate([np.zeros((1, *values.shape[1:]), values.dtype), values])
            column.flags.writeable = False
            self._columns[attribute] = column
        return self._columns[attribute]

    def __getitem__(self, name: str) -> T:
        """The item of this name."""
        item = self.items[self._index.get(name, 0)]
        if item is None:
            hint = did_you_mean(name, self._index)
            raise KeyError(f"no {self._kind.__name__} is named {name!r}{hint}")
        return item

    def __contains__(self, name: str) -> bool:
        return name in self._index

    def __iter__(self) -> Iterator[T]:
        return (item for item in self.items if item is not None)

    def __len__(self) -> int:
        return len(self._index)

    def _meet_namesake(self, item: T) -> None:
        raise ValueError(f"two different {self._kind.__name__}s are named {item.name!r}")

    def _put(self, item: T) -> int:
        index = self._index.setdefault(item.name, len(self.items))
        self.items[index : index + 1] = [item]
        self._columns.clear()
        return index


class TrackedCatalog(Catalog[T]):
    """A catalog for saves and mods, which knows what was replaced and which items are copies."""

    def __init__(self, kind: type[T]) -> None:
        super().__init__(kind)
        self.replaced: set[str] = set()  # since the scene was set up, so a save must hold them
        self._copies: dict[int, T] = {}  # by `id`

    def add(self, item: T) -> int:
        is_replacement = isinstance(item, self._kind) and item.name in self
        if is_replacement and self[item.name] is not item:
            self.replaced.add(item.name)
        return super().add(item)

    def put(self, item: T) -> None:
        """As `add`, for an item that the game provides, and so no change made in play."""
        self._put(item)
        self.replaced.discard(item.name)

    def holds(self, item: Any) -> bool:
        """An equal copy counts only if it cannot be changed, and so is no state of its own."""
        name = getattr(item, "name", None)
        if not isinstance(name, str) or name not in self:
            return False
        is_twin = id(item) in self._copies or (item.__hash__ and self[name] == item)
        return self[name] is item or bool(is_twin)

    def allow_namesake(self, copy: T) -> None:
        """Let a copy, such as a save's, give way when the game uses its own item of that name."""
        self._copies[id(copy)] = copy

    def _meet_namesake(self, item: T) -> None:
        if id(item) in self._copies:
            return
        if id(self[item.name]) not in self._copies:
            super()._meet_namesake(item)
        self._put(item)


class Catalogs(dict[type, TrackedCatalog[Any]]):
    """Every catalog of one world, each made on first use."""

    def __missing__(self, kind: type) -> TrackedCatalog[Any]:
        return self.setdefault(kind, TrackedCatalog(kind))
