import pytest

from components.combat import Damage, Health, Invulnerable, Shield
from components.enemies import Regenerating
from ecs import Position
from systems.combat.damage import apply_damage
from systems.combat.recovery import (
    end_invulnerability,
    recharge_shields,
    regenerate_hulls,
    start_bars_full,
)
from tests.rig import Rig, ids

FIRST_HIT = 1.0


class Shielded(Rig):
    """Times are counted from the first hit."""

    def __init__(self, damage, **overrides):
        super().__init__(recharge_shields, apply_damage)
        start_bars_full(self.scene)
        rules = {"regen_delay": 4, "regen_rate": 6, "dent_share": 0.5, "fill_time": 2} | overrides
        self.ship = self.world.spawn(Position(), Health(100), Shield(50, **rules))
        self.hit_at(0, damage)

    def hit_at(self, seconds, damage):
        self.until(FIRST_HIT + seconds - 1 / 60)
        self.scene.send(Damage(ids(self.ship), damage))
        self.frames()

    def charge_at(self, seconds):
        self.until(FIRST_HIT + seconds)
        return self.world.get(self.ship, Shield).charge


def test_a_broken_shield_stays_empty_and_then_snaps_to_full():
    rig = Shielded(50)
    assert [rig.charge_at(t) for t in (0, 5.9, 6 - 1 / 60, 6)] == [0, 0, 0, 50]
    assert not rig.world.has(rig.ship, Invulnerable)


def test_a_hit_during_the_fill_reaches_the_hull_and_starts_it_over():
    rig = Shielded(50)
    rig.hit_at(5, 10)
    assert rig.world.get(rig.ship, Health).hull == 90
    assert [rig.charge_at(t) for t in (6, 11 - 1 / 60, 11)] == [0, 0, 50]


def test_a_dented_shield_climbs_to_its_maximum():
    rig = Shielded(20)
    assert [rig.charge_at(t) for t in (0, 4, 5, 20)] == [30, 30, pytest.approx(33), 50]


def test_a_ship_may_override_all_three_numbers():
    assert Shielded(20, regen_delay=1, regen_rate=10).charge_at(2) == pytest.approx(35)
    assert Shielded(50, regen_delay=1, fill_time=0.5).charge_at(1.5) == 50


def test_a_shield_does_not_recover_in_a_freeze():
    rig = Shielded(50)
    rig.time.freeze_for(10)
    rig.frames(599)
    assert rig.world.get(rig.ship, Shield).charge == 0


def test_invulnerability_wears_off_on_its_step():
    rig = Rig(end_invulnerability)
    ship = rig.world.spawn(Invulnerable(1.5))
    rig.frames(89)
    assert rig.world.has(ship, Invulnerable)
    rig.frames()
    assert not rig.world.has(ship, Invulnerable)


def test_a_regenerating_hull_mends_up_to_its_maximum():
    rig = Rig(regenerate_hulls)
    health = Health(10, maximum=100)
    rig.world.spawn(health, Regenerating(0.25))
    rig.until(1)
    assert health.hull == pytest.approx(35)
    rig.until(5)
    assert health.hull == 100
