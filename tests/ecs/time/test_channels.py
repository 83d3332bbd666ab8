"""Stacking effects one at a time gives the bits that stacking them all at once does."""

import math
import random
from itertools import combinations
from unittest import mock

import pytest

from ecs import Clock, Position
from ecs.time import channels, partial_products
from ecs.time.partial_products import PartialProducts
from tests.ecs.rig import Rig


@pytest.mark.parametrize("seed", range(5))
def test_readings_between_changes_are_those_of_a_fresh_stack(seed):
    rig, chance, handles = Rig(), random.Random(seed), []
    time, parent = rig.time, rig.world.spawn(Position())
    entities = [parent, rig.world.spawn(parent=parent), rig.world.spawn()]

    def readings():
        return time.effective_scale, *map(time.scale_for, entities)

    for _ in range(80):
        factor, key = chance.uniform(0.8, 1.25), chance.choice([None, None, "a", "b"])
        entity, roll = chance.choice(entities), chance.randrange(7)
        if roll < 2:
            exclude = chance.sample([*entities, Position], roll)
            handles.append(time.scale_by(factor, key=key, exclude=exclude))
        elif roll < 4:
            handles.append(time.scale_entity_by(entity, factor, key=key))
        elif roll == 4:
            handles.append(time.scale_group_by(Position, factor, key=key))
        elif roll == 5 and handles:
            chance.choice(handles).release()
        else:
            time.scale = factor
        incremental = readings()
        time.core.effect_index.invalidate_scales()
        assert incremental == readings()
        assert incremental[0] == time.core.scales().scene.scale


@pytest.mark.parametrize("key", [None, "one channel"])
def test_a_reading_after_each_effect_looks_at_each_once(key):
    rig = Rig()
    entity = rig.world.spawn()
    with mock.patch.object(channels, "limited", wraps=channels.limited) as limited:
        for _ in range(100):
            rig.time.scale_by(0.999, key=key)
            rig.time.scale_entity_by(entity, 0.999, key=key)
            assert rig.time.scale_for(entity) < rig.time.effective_scale
    assert limited.call_count == 200


def test_an_ended_raw_effect_has_no_say_in_the_order_of_a_product():
    def scale(raw_seconds):
        rig = Rig()
        spared = [rig.world.spawn()]
        rig.time.scale_by(0.5, raw_seconds, key="slow")
        for factor, key in (0.1, None), (0.3, None), (0.9, "slow"):
            rig.time.scale_by(factor, 9, key=key, exclude=spared, clock=Clock.STEP)
        return rig.time.effective_scale

    assert scale(0) == scale(9) == 0.1 * 0.3 * 0.9 != 0.9 * 0.1 * 0.3


@pytest.mark.parametrize(
    "factors", [[], [0.3, 0.3, 0.7, 0.3, 0.3, 0.3, 1.1], [0.9, 0.0, 0.0, 1.7], [1e300, 1e300, 0.0]]
)
def test_a_partial_product_is_the_product_of_the_rest_in_order(factors):
    products = PartialProducts(factors)
    for count in range(4):
        for places in combinations(range(len(factors)), count):
            rest = [factor for place, factor in enumerate(factors) if place not in places]
            assert products.without(places) == (0 if 0 in rest else math.prod(rest))


def test_like_effects_that_each_exclude_another_entity_share_one_product():
    rig = Rig()
    entities = [rig.world.spawn() for _ in range(100)]
    for entity in entities:
        rig.time.scale_by(0.999, exclude=[entity])
    seen = rig.watch(lambda tick: set(tick.dt_for(entities).tolist()))
    with mock.patch.object(partial_products, "math", wraps=math) as spy:
        rig.run(2)
    assert (seen, spy.prod.call_count) == ([{1 / 60}], 1)
