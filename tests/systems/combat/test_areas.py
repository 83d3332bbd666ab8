import math
from copy import copy

import pytest

from components.areas import Aura, Knockback, Strike, Struck
from components.combat import Armour, Health, Hurt, Side
from ecs import Collider, Position, TimeScale
from systems.combat.areas import land_strikes, pulse_auras
from systems.combat.damage import apply_damage
from systems.combat.knockback import knock_back
from tests.rig import Rig


@pytest.fixture
def rig():
    return Rig(land_strikes, pulse_auras, knock_back, apply_damage, hears=[Struck, Hurt])


def body(rig, x, y, *components, side=Side.ENEMY):
    return rig.world.spawn(Position(x, y), Collider(5, layer=side), Health(100), *components)


def hull(rig, entity):
    return rig.world.get(entity, Health).hull


def test_a_strike_lands_once_after_its_forecast_on_its_own_side_only(rig):
    enemy, ship = body(rig, 10, 0), body(rig, 10, 0, side=Side.SHIP)
    strike = rig.world.spawn(Position(), Strike(50, 30, Side.ENEMY, delay=1))
    rig.frames(59)
    assert hull(rig, enemy) == 100
    rig.frames()
    assert (hull(rig, enemy), hull(rig, ship), rig.world.exists(strike)) == (70, 100, False)
    assert len(rig.heard[Struck]) == 1


@pytest.mark.parametrize(
    ("shape", "inside", "outside"),
    [
        ({}, [(0, 0), (-104, 0)], [(0, 106)]),
        ({"aim": math.pi / 2, "arc": math.pi / 2}, [(0, 90), (52, 48)], [(60, 40), (0, -20)]),
        ({"width": 10}, [(100, 9), (-8, 0)], [(50, 11), (-11, 0), (106, 0)]),
    ],
    ids=["disc", "cone", "line"],
)
def test_a_strike_hits_what_touches_its_shape(rig, shape, inside, outside):
    bodies = [body(rig, *place) for place in inside + outside]
    rig.world.spawn(Position(), Strike(100, 1, Side.ENEMY, **shape))
    rig.frames()
    assert [hull(rig, each) for each in bodies] == [99] * len(inside) + [100] * len(outside)


def test_a_strike_throws_outward_even_what_is_stopped_in_time(rig):
    loose, fixed = body(rig, 0, 20, Knockback(drag=5), TimeScale(0)), body(rig, 20, 0)
    rig.world.spawn(Position(), Strike(50, 0, Side.ENEMY, shove=300))
    rig.until(3)
    assert rig.world.get(loose, Position).y == pytest.approx(20 + 300 / 5, rel=0.05)
    assert rig.world.get(loose, Knockback).y == 0
    assert rig.world.get(fixed, Position) == Position(20, 0)


def test_an_aura_harms_at_its_rate_past_armour_and_is_no_hit(rig):
    near, far = body(rig, 30, 0, Armour(50), side=Side.SHIP), body(rig, 60, 0, side=Side.SHIP)
    rig.world.spawn(Position(), Aura(40, rate=8, harms=Side.SHIP, cooldown=0.25))
    rig.until(2)
    assert (hull(rig, near), hull(rig, far)) == (84, 100)
    assert not any(hurt.is_hit for hurt in rig.heard[Hurt])


@pytest.mark.parametrize(
    "area",
    [Strike(50, 30, Side.ENEMY), Aura(50, rate=120, harms=Side.ENEMY)],
    ids=["strike", "aura"],
)
def test_a_frozen_area_that_is_due_does_nothing_until_it_thaws(rig, area):
    enemy, frozen = body(rig, 10, 0), rig.world.spawn(Position(), copy(area), TimeScale(0))
    rig.frames(30)
    assert (hull(rig, enemy), rig.world.get(frozen, type(area))) == (100, area)
    assert rig.heard[Struck] == []
    rig.world.get(frozen, TimeScale).factor = 1
    rig.frames()
    assert hull(rig, enemy) == 70
