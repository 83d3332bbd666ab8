"""These use the game's own numbers, which they fix."""

import pytest
from msgspec.structs import replace

from components.combat import Damage, Health, HitStopGuard, HitStops, Jolt, Shield
from components.ship import Ship
from ecs import Position
from systems.combat.damage import apply_damage
from systems.combat.hit_stop import start_hit_stops
from tests.rig import Rig, ids


@pytest.fixture
def rig(run):
    rig = Rig(
        apply_damage, start_hit_stops, resources=[run.world.resource(HitStops), HitStopGuard()]
    )
    shield = Shield(50, regen_delay=4, regen_rate=6, dent_share=0.5, fill_time=2, maximum=50)
    rig.ship = rig.world.spawn(Ship(), Position(), Health(1000, maximum=100), shield)
    return rig


def freezes_after(rig, *events):
    for event in events:
        rig.scene.send(event)
    rig.until((rig.time.steps + 1) / 60)
    return {f.label: f.time_left for f in rig.time.explain() if f.time_left is not None}


def hit(rig, amount, drain=False):
    return Damage(ids(rig.ship), amount, drain=drain)


def test_a_shield_hit(rig):
    assert freezes_after(rig, hit(rig, 10)) == {"shield hit": pytest.approx(0.025 + 0.04 * 0.2)}


def test_a_shield_break(rig):
    assert freezes_after(rig, hit(rig, 70)) == {"shield break": 0.10}


@pytest.mark.parametrize(("damage", "seconds"), [(25, 0.04 + 0.06 * 0.25), (300, 0.10)])
def test_a_hull_hit(rig, damage, seconds):
    rig.world.get(rig.ship, Shield).charge = 0
    assert freezes_after(rig, hit(rig, damage)) == {"hull hit": pytest.approx(seconds)}


def test_hit_stops_overlap_and_never_add(rig):
    freezes_after(rig, hit(rig, 70), Jolt(0.08, "charger slam"), Jolt(0.06, "streak"))
    rig.frames(5)
    assert rig.time.steps == 1
    rig.frames()
    assert rig.time.steps == 2


def test_after_one_hits_start_no_other_for_nine_steps(rig):
    frozen_steps = [step for step in range(20) if freezes_after(rig, hit(rig, 1))]
    assert frozen_steps == [0, 9, 18]


def test_the_guard_does_not_hold_back_a_break_or_a_jolt(rig):
    freezes_after(rig, hit(rig, 1))
    assert list(freezes_after(rig, hit(rig, 70))) == ["shield break"]
    assert list(freezes_after(rig, Jolt(0.08, "charger slam"))) == ["charger slam"]


def test_a_guard_of_zero_is_off(rig):
    rig.world.add_resource(replace(rig.world.resource(HitStops), guard=0))
    assert all(freezes_after(rig, hit(rig, 1)) for _ in range(5))


def test_a_drain_freezes_only_when_it_breaks_the_shield(rig):
    assert freezes_after(rig, hit(rig, 10, drain=True)) == {}
    assert freezes_after(rig, hit(rig, 50, drain=True)) == {"shield break": 0.10}


def test_hits_on_others_freeze_nothing(rig):
    enemy = rig.world.spawn(Position(), Health(10))
    assert freezes_after(rig, Damage(ids(enemy), 5.0)) == {}
