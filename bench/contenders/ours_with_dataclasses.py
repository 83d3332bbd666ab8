"""esper's contender as it is, with its calls made on one of our worlds."""

from bench.contenders import DT, with_esper
from bench.contenders.objects import Place, Speed
from ecs import World


class EspersCalls(with_esper.Movers):
    def __init__(self) -> None:
        self.world = World()
        self.world.activate()

    def spawn(self, movers: list[list[float]]) -> list[int]:
        ids = super().spawn(movers)
        self._settle()
        return ids

    def despawn(self, ids: list[int]) -> None:
        super().despawn(ids)
        self._settle()

    def add_heat(self, ids: list[int]) -> None:
        super().add_heat(ids)
        self._settle()

    def remove_heat(self, ids: list[int]) -> None:
        super().remove_heat(ids)
        self._settle()

    def _settle(self) -> None:
        """The world syncs and moves its rows at the next query, and that is part of the work."""
        self.world.count(Place)


class EachDataclass(EspersCalls):
    def move(self, dt: float = DT) -> None:
        for _, (place, speed) in self.world.each(Place, Speed):
            place.x += speed.x * dt
            place.y += speed.y * dt
