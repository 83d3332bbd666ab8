"""The pause requests of one scene."""

from typing import NamedTuple

from ecs.world import World


class Pause(NamedTuple):
    """`origin` says who asked for it, for the inspector."""

    owner: int | None
    origin: str


class Pauses:
    """It is true while any pause is live."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._pauses: dict[int, Pause] = {}
        self._started = 0

    def start(self, owner: int | None, origin: str) -> int:
        self._started += 1
        self._pauses[self._started] = Pause(owner, origin)
        return self._started

    def end(self, number: int) -> None:
        self._pauses.pop(number, None)

    def end_all(self) -> None:
        self._pauses.clear()

    def is_live(self, number: int) -> bool:
        pause = self._pauses.get(number)
        if pause and pause.owner is not None and not self._world.exists(pause.owner):
            self.end(number)
        return number in self._pauses

    def live(self) -> list[Pause]:
        return [pause for number, pause in list(self._pauses.items()) if self.is_live(number)]

    def __bool__(self) -> bool:
        while self._pauses and not self.is_live(next(reversed(self._pauses))):
            pass  # `is_live` has dropped it
        return bool(self._pauses)
