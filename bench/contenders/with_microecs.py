"""microecs: vector fields, and the plain arrays of a cached query's pools."""

from typing import TypeAlias

import numpy as np
from microecs import Component, World, f32

from bench.contenders import ARCHETYPES, DT, DT_32, ONE_32, Contender, in_lots
from bench.contenders.peer_kernel import compiled_advance

# Commands that are applied this soon die young, which spares the garbage collector.
LOT = 100
# Each change of components searches the whole queue, so 10,000 at once would take seconds.
LOT_OF_CHANGES = 20

Vectors: TypeAlias = list[tuple[np.ndarray, np.ndarray]]


class Place(Component):
    place: np.ndarray = f32(shape=(2,))


class Speed(Component):
    speed: np.ndarray = f32(shape=(2,))


class Heat(Component):
    degrees: np.ndarray = f32(shape=())


TAGS = [type(f"Tag{number}", (Component,), {}) for number in range(ARCHETYPES)]


class Movers(Contender):
    def __init__(self) -> None:
        self.world = World([Place, Speed, Heat, *TAGS])
        self.advance = compiled_advance()

    def native_movers(self, movers: np.ndarray) -> Vectors:
        return list(zip(movers[:2].T.copy(), movers[2:].T.copy(), strict=True))

    def spawn(self, movers: Vectors) -> list[int]:
        add, kinds, ids = self.world.add_entity, [Place, Speed], []
        for lot in in_lots(movers, LOT):
            ids += [add(kinds, place=place, speed=speed) for place, speed in lot]
            self.world.update()
        return ids

    def despawn(self, ids: list[int]) -> None:
        remove = self.world.remove_entity
        for lot in in_lots(ids, LOT):
            for entity in lot:
                remove(entity)
            self.world.update()

    def move(self) -> None:
        for pool in self.world.query(Place, Speed).pool_list:
            columns, size = pool.data, pool.size
            self.advance(columns["place"][:size].ravel(), columns["speed"][:size].ravel(), DT)

    def nudge(self, ids: list[int]) -> None:
        get = self.world.get_entity
        for entity in ids:
            get(entity).place[0] += 1.0

    def add_heat(self, ids: list[int]) -> None:
        get = self.world.get_entity
        for lot in in_lots(ids, LOT_OF_CHANGES):
            for entity in lot:
                get(entity).add_component(Heat, degrees=ONE_32)
            self.world.update()

    def remove_heat(self, ids: list[int]) -> None:
        get = self.world.get_entity
        for lot in in_lots(ids, LOT_OF_CHANGES):
            for entity in lot:
                get(entity).remove_component(Heat)
            self.world.update()

    def spawn_archetypes(self, each: int) -> None:
        for number, tag in enumerate(TAGS):
            for _ in range(each):
                self.world.add_entity([Heat, tag], degrees=np.array(number, np.float32))
        self.world.update()

    def warm(self) -> None:
        for degrees in self.world.query(Heat).degrees.parts:
            degrees += ONE_32

    def movers(self) -> np.ndarray:
        found = self.world.query(Place, Speed)
        return np.hstack([found.place.numpy(), found.speed.numpy()])

    def heats(self) -> np.ndarray:
        return self.world.query(Heat).degrees.numpy()


class Everyday(Movers):
    """With numpy alone."""

    def move(self) -> None:
        # Quicker than `query.place += ...`, which goes through a subclass of numpy's array.
        for pool in self.world.query(Place, Speed).pool_list:
            columns, size = pool.data, pool.size
            places = columns["place"][:size]
            places += columns["speed"][:size] * DT_32
