"""Hitstop's `ecs`: batch calls, and a loop over tables."""

import esper
import numpy as np

from bench.contenders import ARCHETYPES, DT, DT_32, ONE_32, Contender
from ecs import F32, Array, Component, Ids, World, advance
from ecs.kernels import warm_up


class Place(Component):
    x: F32 = 0.0
    y: F32 = 0.0


class Speed(Component):
    x: F32 = 0.0
    y: F32 = 0.0


class Heat(Component):
    degrees: F32 = 0.0


TAGS = [type(Component)(f"Tag{number}", (Component,), {}) for number in range(ARCHETYPES)]


class Movers(Contender):
    def __init__(self, world: World | None = None) -> None:
        warm_up()  # so that no round waits for the compiler
        self.world = World() if world is None else world

    def native_movers(self, movers: Array) -> Array:
        return movers

    def native_seats(self, seats: Array) -> Array:
        return seats

    def spawn(self, movers: Array) -> Ids:
        ids = self._spawn_batch(movers)
        self._settle()
        return ids

    def despawn(self, ids: Ids) -> None:
        self.world.despawn_batch(ids)
        self._settle()

    def move(self) -> None:
        for batch in self.world.batches(Place, Speed):
            advance(batch[Place], batch[Speed], DT)

    def churn(self, ids: Ids, seats: Array, newcomers: Array) -> None:
        self.world.despawn_batch(ids[seats])
        ids[seats] = self._spawn_batch(newcomers)
        self.move()

    def nudge(self, ids: list[int]) -> None:
        get = self.world.get
        for entity in ids:
            get(entity, Place).x += 1.0

    def add_heat(self, ids: Ids) -> None:
        self.world.add_batch(ids, Heat(1.0))
        self._settle()

    def remove_heat(self, ids: Ids) -> None:
        self.world.remove_batch(ids, Heat)
        self._settle()

    def spawn_archetypes(self, each: int) -> None:
        for number, tag in enumerate(TAGS):
            self.world.spawn_batch(each, Heat(number), tag())

    def warm(self) -> None:
        for degrees in self.world.arrays(Heat, "degrees"):
            degrees += ONE_32

    def ask_esper(self) -> int:
        """Have esper list the movers, which needs an object for each component."""
        self.world.activate()
        return len(esper.get_components(Place, Speed))

    def movers(self) -> Array:
        found = self.world.gather(Place, Speed)
        return np.column_stack([found[Place].x, found[Place].y, found[Speed].x, found[Speed].y])

    def heats(self) -> Array:
        return self.world.gather(Heat)[Heat].degrees

    def _spawn_batch(self, movers: Array) -> Ids:
        x, y, speed_x, speed_y = movers
        place, speed = Place.columns(x=x, y=y), Speed.columns(x=speed_x, y=speed_y)
        return self.world.spawn_batch(len(x), place, speed)

    def _settle(self) -> None:
        """Rows move at the next query, and that is part of the work."""
        for _ in self.world.batches(Place, Speed):
            pass


class Everyday(Movers):
    """With numpy alone: arithmetic on a batch's columns."""

    def move(self) -> None:
        for batch in self.world.batches(Place, Speed):
            place, speed = batch[Place], batch[Speed]
            place.x += speed.x * DT_32
            place.y += speed.y * DT_32

    def warm(self) -> None:
        for batch in self.world.batches(Heat):
            batch[Heat].degrees += ONE_32


class OneAtATime(Movers):
    """With a call for each entity, as code that was written for esper would make."""

    def native_movers(self, movers: Array) -> list[list[float]]:
        return movers.tolist()

    def spawn(self, movers: list[list[float]]) -> list[int]:
        x, y, speed_x, speed_y = movers
        ids = list(map(self.world.spawn, map(Place, x, y), map(Speed, speed_x, speed_y)))
        self._settle()
        return ids

    def move(self, dt: float = DT) -> None:
        for _, (place, speed) in self.world.each(Place, Speed):
            place.x += speed.x * dt
            place.y += speed.y * dt

    def add_heat(self, ids: list[int]) -> None:
        add = self.world.add
        for entity in ids:
            add(entity, Heat(1.0))
        self._settle()

    def remove_heat(self, ids: list[int]) -> None:
        remove = self.world.remove
        for entity in ids:
            remove(entity, Heat)
        self._settle()
