import numpy as np
import pytest

from components.aimed_actions import Explode, Slow, Wound
from components.combat import Damage, Shield
from components.effects import Afflict, Resistant, Status, StatusDef
from components.weapons import Weapon
from ecs import Collider, TimeScale
from systems.effects.look import draw_statuses
from systems.effects.statuses import afflict
from tests.rig import ids
from tests.systems.effects.rig import Rig, effect, named
from tests.systems.look import rig as look

BURN = StatusDef(name="burn", title="", effects=(effect(Wound(3), every=0.5),))
SLOW = StatusDef(name="slow", title="", effects=(effect(Slow(0.5)),))
STUN = StatusDef(name="stun", title="", effects=(effect(Slow(1)),))


def paces(rig, crowd):
    return rig.world.read(crowd, TimeScale).factor.tolist()


def test_thousands_burn_in_one_event_a_beat_and_then_stop():
    rig = Rig(hears=[Damage])
    crowd = rig.enemies(np.arange(3000.0))
    rig.send(Afflict(crowd, BURN, 1, power=2), frames=100)
    assert rig.hulls(crowd) == [88] * 3000
    assert len(rig.heard[Damage]) == 2
    assert not len(rig.world.gather(Status))


@pytest.mark.parametrize("late", [1, 17, 29, 30, 31])
def test_a_burn_does_the_same_harm_whenever_it_joins(late):
    rig = Rig()
    crowd = rig.enemies([0, 1])
    rig.send(Afflict(crowd[:1], BURN, 1), frames=late).send(Afflict(crowd[1:], BURN, 1), frames=70)
    assert rig.hulls(crowd) == [94, 94]


def test_a_stun_ages_on_the_scenes_time_and_stops_no_burn():
    rig = Rig()
    crowd = rig.enemies([0])
    rig.send(Afflict(crowd, STUN, 1), Afflict(crowd, BURN, 1), frames=60)
    assert paces(rig, crowd) == [0]
    assert (paces(rig.send(), crowd), rig.hulls(crowd)) == ([1], [94])


def test_the_slowest_counts_and_each_comes_off_exactly():
    rig = Rig()
    crowd = rig.enemies([0, 1], TimeScale(0.7))
    rig.send(Afflict(crowd, SLOW, 0.2), Afflict(crowd[:1], STUN, 0.1))
    assert paces(rig, crowd) == [0, 0.35]
    assert paces(rig.send(frames=6), crowd) == [0.35, 0.35]
    assert paces(rig.send(frames=6), crowd) == [0.7, 0.7]


def test_a_second_affliction_keeps_the_later_end_and_the_greater_power():
    rig = Rig()
    crowd = rig.enemies([0])
    rig.send(Afflict(crowd, SLOW, 0.5)).send(Afflict(crowd, SLOW, 0.1, power=1.5), frames=29)
    assert paces(rig, crowd) == [0.25]
    assert paces(rig.send(), crowd) == [1]


@pytest.mark.parametrize(("share", "pace"), [(0.75, 0.75), (1, 1), (9, 1)])
def test_resistance_weakens_a_status(share, pace):
    rig = Rig()
    boss = rig.enemies([0], Resistant(share), TimeScale())
    assert paces(rig.send(Afflict(boss, STUN, 1)), boss) == [pace]


def test_those_who_die_or_were_dead_are_dropped():
    rig = Rig()
    crowd = rig.enemies([0, 1, 2])
    rig.world.despawn(int(crowd[0]))
    rig.send(Afflict(crowd, SLOW, 1), Afflict(crowd, BURN, 1), Afflict(ids(), STUN, 1))
    rig.world.despawn(int(crowd[1]))
    assert (paces(rig.send(frames=35), crowd[2:]), rig.hulls(crowd[2:])) == ([0.5], [97])


def test_the_ship_burns_and_is_slowed_with_its_weapons():
    rig = Rig()
    ship, gun = ids(rig.ship), rig.world.spawn(Weapon(None), parent=rig.ship)
    rig.send(Afflict(ship, SLOW, 1), Afflict(ship, BURN, 1), frames=31)
    assert (paces(rig, ids(rig.ship, gun)), rig[Shield].charge) == ([0.5, 0.5], 17)
    assert paces(rig.send(frames=30), ids(rig.ship, gun)) == [1, 1]


def test_a_statuss_trigger_hears_only_of_those_who_have_it():
    bomb = StatusDef(name="bomb", title="", effects=(effect(Explode(10, 1), when="kill"),))
    rig = Rig()
    crowd = rig.enemies([0, 100])
    rig.send(Afflict(crowd[1:], bomb, 1, power=2))
    assert rig.trigger("kill", crowd).hulls(crowd) == [100, 80]


def test_the_games_slow_and_stun_hold_and_its_burn_harms():
    rig = Rig()
    crowd = rig.enemies([0, 1, 2], TimeScale())
    for row, name in enumerate(["status.burn", "status.slow", "status.stun"]):
        rig.send(Afflict(crowd[[row]], named(name), 2), frames=25)
    burning, slowed, stunned = paces(rig, crowd)
    assert burning == 1 > slowed > stunned == 0
    assert [hull < 100 for hull in rig.hulls(crowd)] == [True, False, False]


def test_the_afflicted_are_marked():
    rig = look.Rig(afflict, draw_statuses)
    _, burning = (rig.spawn("orb", Collider(radius=10), x=x) for x in (-50.0, 0.0))
    rig.scene.send(Afflict(ids(burning), named("status.burn"), 1))
    rig.run()
    assert rig.drawn("mark_burn") == [640]
