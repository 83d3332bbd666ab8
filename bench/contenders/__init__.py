"""The libraries that are timed side by side: a module each, behind one interface.

Each uses the fastest way that its public names allow. It may keep a query, but nothing that a
spawn would put out of date, such as a view of a column.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from bench.figures import UnavailableError

T = TypeVar("T")

OURS, ESPER, ENTT = "ours", "esper", "EnTT"
PEERS = ESPER, "microecs", "keelpy", "tcod-ecs"
# By name: the package that it needs, and its module here.
_SOURCES = {
    OURS: ("ecs", "ours"),
    ESPER: ("esper", "with_esper"),
    "microecs": ("microecs", "with_microecs"),
    "keelpy": ("keel", "with_keel"),
    ENTT: ("ctypes", "with_entt"),
    "tcod-ecs": ("tcod", "with_tcod"),
}

DT = 1 / 60
# numpy takes an operand quickest as an array of the right type, so all who use it get these.
DT_32, ONE_32 = np.array(DT, np.float32), np.array(1, np.float32)
ARCHETYPES = 26


class Contender(ABC):
    """A new, empty world. A call returns only when the work that the library defers is done.

    A mover is an entity with a `Place` and a `Speed`, each an x and a y. `Heat` is one number.
    """

    def native_movers(self, movers: NDArray[np.float32]) -> Any:
        """Rows of x, y, speed x and speed y, in the form that `spawn` takes quickest."""
        return movers.tolist()

    def native_seats(self, seats: NDArray[np.intp]) -> Any:
        """Positions in a sequence of ids, in the form that `churn` takes quickest."""
        return seats.tolist()

    @abstractmethod
    def spawn(self, movers: Any) -> Any:
        """Make movers, and return the sequence of their ids."""

    @abstractmethod
    def despawn(self, ids: Any) -> None:
        """Remove these movers."""

    @abstractmethod
    def move(self) -> None:
        """Add `DT` of each mover's speed to its place."""

    def churn(self, ids: Any, seats: Any, newcomers: Any) -> None:
        """Replace the movers at `seats` of `ids`, there too, and move all."""
        self.despawn([ids[seat] for seat in seats])
        for seat, entity in zip(seats, self.spawn(newcomers), strict=True):
            ids[seat] = entity
        self.move()

    @abstractmethod
    def nudge(self, ids: list[Any]) -> None:
        """Get each entity's `Place` in turn, and add 1 to its x."""

    @abstractmethod
    def add_heat(self, ids: Any) -> None:
        """Give each a `Heat` of 1."""

    @abstractmethod
    def remove_heat(self, ids: Any) -> None:
        """Take each one's `Heat` away."""

    @abstractmethod
    def spawn_archetypes(self, each: int) -> None:
        """For each of `ARCHETYPES` tags, make entities with it and a `Heat` of the tag's number."""

    @abstractmethod
    def warm(self) -> None:
        """Add 1 to every `Heat`."""

    @abstractmethod
    def movers(self) -> Any:
        """The x, y, speed x and speed y of each mover, in any order."""

    @abstractmethod
    def heats(self) -> Any:
        """The value of each `Heat`, in any order."""


def create(name: str, idiom: str = "Movers") -> Contender:
    """Imports only this contender, so that a process need hold no other."""
    package, module = _SOURCES[name]
    if find_spec(package) is None:
        raise UnavailableError("not installed")
    return getattr(import_module(f"{__name__}.{module}"), idiom)()


def in_lots(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    """For libraries whose queue of commands is quickest when it is kept short."""
    return (items[start : start + size] for start in range(0, len(items), size))
