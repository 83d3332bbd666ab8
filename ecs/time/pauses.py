"""The pauses that have been asked of one scene."""

from ecs.world import World


class Pauses:
    """True while any of them is live."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._owners: dict[int, int | None] = {}
        self._started = 0

    def start(self, owner: int | None) -> int:
        self._started += 1
        self._owners[self._started] = owner
        return self._started

    def end(self, number: int) -> None:
        self._owners.pop(number, None)

    def end_all(self) -> None:
        self._owners.clear()

    def is_live(self, number: int) -> bool:
        owner = self._owners.get(number)
        if owner is not None and not self._world.exists(owner):
            self.end(number)
        return number in self._owners

    def __bool__(self) -> bool:
        return bool(self._owners) and any(map(self.is_live, list(self._owners)))
