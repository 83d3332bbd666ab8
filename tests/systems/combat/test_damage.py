import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.combat import Armour, Damage, Health, Hurt, Immortal, Invulnerable, Shield
from ecs import Position
from systems.combat.damage import apply_damage
from tests.rig import Rig, ids


def shield(charge):
    return Shield(charge, regen_delay=4, regen_rate=6, dent_share=0.5, fill_time=2, maximum=50)


def bars_after(amounts, *components, drain=False):
    rig = Rig(apply_damage)
    target = rig.world.spawn(Position(), Health(100), *components)
    rig.scene.send(Damage(ids(*[target] * len(amounts)), amounts, drain=drain))
    rig.frames()
    own_shield = rig.world.try_get(target, Shield)
    return own_shield and own_shield.charge, rig.world.get(target, Health).hull


def test_the_shield_takes_a_hit_before_the_hull():
    assert bars_after([20], shield(50)) == (30, 100)


def test_a_hit_that_breaks_the_shield_does_not_spill():
    assert bars_after([80], shield(50)) == (0, 100)


def test_the_next_hit_of_the_same_step_reaches_the_hull():
    assert bars_after([30, 30, 7], shield(50)) == (0, 93)


def test_every_hit_on_one_hull_counts_and_it_stops_at_zero():
    assert bars_after([10, 20, 30]) == (None, 40)
    assert bars_after([70, 70]) == (None, 0)


def test_armour_comes_before_the_shield_and_lets_a_share_through():
    assert bars_after([20, 4], Armour(5, least_share=0.25), shield(50)) == (34, 100)


def test_invulnerability_comes_first():
    assert bars_after([20], Invulnerable(1), shield(50)) == (50, 100)


def test_an_immortal_loses_shield_but_no_hull():
    assert bars_after([60, 60], Immortal(), shield(50)) == (0, 100)


def test_a_drain_passes_armour_and_never_reaches_the_hull():
    assert bars_after([2], Armour(5), shield(50), drain=True) == (48, 100)
    assert bars_after([60, 60], shield(50), drain=True) == (0, 100)


def test_damage_to_what_is_gone_or_has_no_hull_is_void():
    rig = Rig(apply_damage, hears=[Hurt])
    rock, gone = rig.world.spawn(Position()), rig.world.spawn(Position(), Health(1))
    rig.world.despawn(gone)
    rig.scene.send(Damage(ids(rock, gone), 5.0))
    rig.frames()
    assert rig.heard[Hurt] == []


@pytest.mark.parametrize("amount", [-1.0, math.nan, math.inf])
def test_an_impossible_amount_is_named(amount):
    with pytest.raises(ValueError, match=r"Damage\.amount"):
        bars_after([amount])


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 40)), max_size=20))
def test_a_step_of_hits_equals_the_hits_one_by_one(hits):
    rig = Rig(apply_damage)
    charges, hulls = [50, 13, 0, 40], [100] * 4
    targets = [rig.world.spawn(Position(), Health(100), shield(charge)) for charge in charges]
    amounts = np.array([amount for _, amount in hits], float)
    rig.scene.send(Damage(ids(*(targets[index] for index, _ in hits)), amounts))
    rig.frames()
    for index, amount in hits:
        bar = charges if charges[index] else hulls
        bar[index] = max(bar[index] - amount, 0)
    assert rig.world.read(targets, Shield).charge.tolist() == charges
    assert rig.world.read(targets, Health).hull.tolist() == hulls
