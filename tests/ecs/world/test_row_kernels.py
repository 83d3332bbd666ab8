"""The kernels leave every table and the index exactly as numpy does."""

from enum import IntEnum

import numpy as np
import pytest

from ecs import F32, Component, Image, Position, Sprite, World
from ecs.world.backend import row_kernels

pytest.importorskip("numba")

DOT = Image.circle(2)


class Mood(IntEnum):
    CALM = 0
    CROSS = 7


class Mixed(Component):
    is_on: bool = True
    size: F32 = 0.1
    count: int = -(2**63)
    mood: Mood = Mood.CROSS
    weight: float = -0.0


class Tag(Component):
    pass


def contents(world):
    world.core.queries.flush()
    return [
        (table.order, [block[:, : table.count].tobytes() for block in table.blocks])
        for table in world.core.storage.tables
    ]


def churn(seed):
    world, chance, seen = World(), np.random.default_rng(seed), []
    ids = world.spawn_batch(40, Position())

    def spawn():
        count = int(chance.choice([1, 3, 30, 200]))
        mixed = Mixed.columns(size=chance.random(count), is_on=chance.random(count) < 0.5)
        extras = [[Mixed()], [mixed, Tag()], [Sprite(DOT, angle=2), mixed], []][chance.integers(4)]
        return world.spawn_batch(count, *extras, Position.columns(x=np.arange(count), y=2))

    for _ in range(60):
        ids = np.concatenate([ids, spawn()])
        for _ in world.batches(Tag):  # these wait in spawn buffers
            ids = np.concatenate([ids, spawn()])
        some = chance.choice(ids, chance.choice([2, 40, 400]))  # with repeats and the dead
        world.add_batch(some[::3], Tag())
        world.despawn_batch(some[::2])
        ids = ids[world.has_batch(ids, Position) | (chance.random(len(ids)) < 0.2)]
        living = chance.permutation(ids[world.has_batch(ids, Position)])
        world.write(living, Position, y=np.arange(len(living)))
        seen += [living.tolist(), world.read(living, Position).x.tolist(), contents(world)]
    return seen


@pytest.mark.parametrize("seed", range(3))
def test_kernels_and_numpy_agree(monkeypatch, seed):
    monkeypatch.setenv("HITSTOP_NUMBA", "0")
    assert row_kernels() is None
    plain = churn(seed)
    monkeypatch.setenv("HITSTOP_NUMBA", "1")
    assert row_kernels() is not None
    assert churn(seed) == plain


@pytest.mark.filterwarnings("ignore:overflow")
def test_too_large_an_f32_is_infinite(monkeypatch):
    monkeypatch.setenv("HITSTOP_NUMBA", "1")
    world = World()
    [gone, kept] = world.spawn_batch(2, Mixed(size=1e300))
    world.despawn(gone)
    assert world.gather(Mixed).entities.tolist() == [kept]
    assert world.get(kept, Mixed) == Mixed(size=np.inf)
