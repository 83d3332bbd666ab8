"""keelpy: kept queries, and its columns of records read as flat arrays of floats."""

from dataclasses import dataclass
from typing import Any

import keel
import numpy as np

from bench.contenders import ARCHETYPES, DT, DT_32, ONE_32, Contender, in_lots
from bench.contenders.peer_kernel import compiled_advance

FLOAT = np.dtype(np.float32)
# Commands that are flushed this soon die young, which spares the garbage collector.
LOT = 100


@keel.component
@dataclass(slots=True)
class Place:
    x: np.float32
    y: np.float32


@keel.component
@dataclass(slots=True)
class Speed:
    x: np.float32
    y: np.float32


@keel.component
@dataclass(slots=True)
class Heat:
    degrees: np.float32


TAGS = [keel.component(type(f"Tag{number}", (), {})) for number in range(ARCHETYPES)]


class Movers(Contender):
    def __init__(self) -> None:
        self.world, self.advance = keel.World(), compiled_advance()
        self.moving, self.heated = self.world.query(Place, Speed), self.world.query(Heat)

    def native_movers(self, movers: np.ndarray) -> list[list[float]]:
        return movers.T.tolist()

    def spawn(self, movers: list[list[float]]) -> list[int]:
        spawn, ids = self.world.spawn, []
        for lot in in_lots(movers, LOT):
            ids += [spawn(Place(x, y), Speed(speed_x, speed_y)) for x, y, speed_x, speed_y in lot]
            self.world.flush()
        return ids

    def despawn(self, ids: list[int]) -> None:
        despawn = self.world.commands.despawn
        for lot in in_lots(ids, LOT):
            for entity in lot:
                despawn(entity)
            self.world.flush()

    def move(self) -> None:
        # One contiguous pass over x and y together, where `place["x"]` would stride.
        for table in self.moving.archetypes():
            columns, floats = table.columns, 2 * table.length
            places = np.frombuffer(columns[Place], FLOAT, floats)
            self.advance(places, np.frombuffer(columns[Speed], FLOAT, floats), DT)

    def nudge(self, ids: list[int]) -> None:
        locate = self.world.location_of  # a tenth of the time of `get` and `set`
        for entity in ids:
            table, row = locate(entity)
            table.columns[Place]["x"][row] += 1.0

    def add_heat(self, ids: list[int]) -> None:
        add, heat = self.world.commands.add_component, Heat(1.0)  # each row gets a copy
        for lot in in_lots(ids, LOT):
            for entity in lot:
                add(entity, heat)
            self.world.flush()

    def remove_heat(self, ids: list[int]) -> None:
        remove = self.world.commands.remove_component
        for lot in in_lots(ids, LOT):
            for entity in lot:
                remove(entity, Heat)
            self.world.flush()

    def spawn_archetypes(self, each: int) -> None:
        for number, tag in enumerate(TAGS):
            for _ in range(each):
                self.world.spawn(Heat(number), tag())
        self.world.flush()

    def warm(self) -> None:
        for table in self.heated.archetypes():
            degrees = table.columns[Heat]["degrees"][: table.length]
            degrees += ONE_32

    def movers(self) -> list[tuple[Any, ...]]:
        return [
            place + speed
            for places, speeds in self.moving
            for place, speed in zip(places.tolist(), speeds.tolist(), strict=True)
        ]

    def heats(self) -> list[float]:
        return [degrees for (heats,) in self.heated for degrees in heats["degrees"].tolist()]


class Everyday(Movers):
    """With numpy alone."""

    def move(self) -> None:
        for table in self.moving.archetypes():
            columns, floats = table.columns, 2 * table.length
            places = np.frombuffer(columns[Place], FLOAT, floats)
            places += np.frombuffer(columns[Speed], FLOAT, floats) * DT_32
