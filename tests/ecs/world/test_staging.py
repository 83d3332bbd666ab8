"""Added values reach their rows, however the calls that gave them were mixed."""

import math

import numpy as np
import pytest

from ecs import F32, Component, Position


class Heat(Component):
    degrees: F32 = 0.0


@pytest.mark.parametrize("count", [3, 40])
@pytest.mark.parametrize("batch_first", [False, True])
@pytest.mark.parametrize("read_early", [False, True])
def test_the_last_value_added_wins(world, count, batch_first, read_early):
    ids, expected = world.spawn_batch(3 * count, Position()), {}

    def singly():
        for entity in ids[: 2 * count].tolist():
            world.add(entity, Heat(entity))
            expected[entity] = entity

    def in_a_batch():
        world.add_batch(ids[count:], Heat.columns(degrees=-ids[count:]))
        expected.update({entity: -entity for entity in ids[count:].tolist()})

    for add in (in_a_batch, singly) if batch_first else (singly, in_a_batch):
        add()
    world.despawn(ids[0])
    world.remove_batch(ids[-1:], Heat)
    kept = ids[1:-1]
    if not read_early:
        assert world.count(Heat) == len(kept)
    assert world.read(kept, Heat).degrees.tolist() == [expected[e] for e in kept.tolist()]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("count", [1, 40])
def test_too_large_an_f32_is_infinite_however_many_are_added(world, count):
    for entity in world.spawn_batch(count):
        world.add(entity, Heat(1e300))
    assert np.all(world.gather(Heat)[Heat].degrees == math.inf)
