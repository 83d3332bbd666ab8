"""What the small workloads share: things with a place and a speed, for us and for esper."""

from dataclasses import dataclass
from typing import Any

import esper
import numpy as np

from ecs import F32, Array, Component, Ids, World

DT = 1 / 60


class Place(Component):
    x: F32 = 0.0
    y: F32 = 0.0


class Speed(Component):
    x: F32 = 0.0
    y: F32 = 0.0


@dataclass(slots=True)
class PlainPlace:
    x: float
    y: float


@dataclass(slots=True)
class PlainSpeed:
    x: float
    y: float


def random_movers(count: int, seed: int = 0) -> Array:
    """Four rows of 32-bit floats: x, y, and the speed along each."""
    return np.random.default_rng(seed).uniform(-100, 100, (4, count)).astype(np.float32)


def spawn_ours(world: World, movers: Array) -> Ids:
    x, y, speed_x, speed_y = movers
    return world.spawn_batch(len(x), Place.columns(x=x, y=y), Speed.columns(x=speed_x, y=speed_y))


def spawn_plain(movers: list[list[float]]) -> list[int]:
    x, y, speed_x, speed_y = movers
    return list(map(esper.create_entity, map(PlainPlace, x, y), map(PlainSpeed, speed_x, speed_y)))


def move_ours(world: World) -> None:
    for batch in world.batches(Place, Speed):
        place, speed = batch[Place], batch[Speed]
        place.x += speed.x * DT
        place.y += speed.y * DT


def move_plain(dt: float = DT) -> None:
    for _, (place, speed) in esper.get_components(PlainPlace, PlainSpeed):
        place.x += speed.x * dt
        place.y += speed.y * dt


def read_ours(world: World, ids: Ids) -> Array:
    place, speed = world.read(ids, Place), world.read(ids, Speed)
    return np.array([place.x, place.y, speed.x, speed.y])


def read_plain(ids: list[int]) -> Array:
    rows: list[tuple[Any, ...]] = list(map(esper.components_for_entity, ids))
    return np.array([(place.x, place.y, speed.x, speed.y) for place, speed in rows]).T


def assert_close(actual: Array, expected: Array) -> None:
    """To the rounding of a few 32-bit steps."""
    np.testing.assert_allclose(actual, expected, rtol=0, atol=1e-3)
