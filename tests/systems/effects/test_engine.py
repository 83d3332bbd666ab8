import numpy as np
import pytest

from components.actions import Aimed, Boost, Cast, Potency, Reinforce, Repair
from components.aimed_actions import Beam, Explode, Inflict, Push, Wound
from components.areas import Shove
from components.combat import Damage, Health, HullHit, Rammed, Shield, ShieldBroke, ShieldHit
from components.effect_rules import Condition
from components.effects import Afflicted
from components.enemies import Killed
from components.experience import Experience, Streak
from components.sectors import SectorStarted
from components.stats import Stats
from components.weapons import Fired
from ecs import Clock, Collider, TimeScale, Velocity, system
from systems.effects.casts import casts
from tests.rig import ids
from tests.systems.effects.rig import Rig, effect, named


def killed(count):
    x = np.arange(count) * 100.0
    return Killed(np.arange(count) + 10**6, x, 0 * x, x, x, np.zeros(count, int))


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        ("kill", lambda rig: killed(1)),
        ("hit", lambda rig: Damage(rig.enemies([50]), 1.0)),
        ("ram", lambda rig: Rammed(rig.enemies([5]), ids(rig.ship))),
        ("ram", lambda rig: Rammed(ids(rig.ship), rig.enemies([5]))),
        ("shield_hit", lambda rig: ShieldHit(1)),
        ("shield_break", lambda rig: ShieldBroke()),
        ("hull_hit", lambda rig: HullHit(1)),
        ("fire", lambda rig: Fired(None, 0, 0, 0)),
        ("sector_start", lambda rig: SectorStarted(1, None)),
    ],
)
def test_each_trigger_fires_once_on_its_event(when, cause):
    rig = Rig().fit(effect(Repair(1), when=when)).send(frames=3)
    assert rig.send(cause(rig), frames=5)[Health].hull == 41


def test_every_level_gained_counts():
    rig = Rig().fit(effect(Repair(1), when="level_up"))
    rig.world.resource(Experience).level += 2
    assert rig.send(frames=5)[Health].hull == 42


def test_neither_lingering_harm_nor_a_hit_on_the_ship_is_a_hit():
    rig = Rig().fit(effect(Repair(1), when="hit"))
    rig.send(Damage(rig.enemies([50]), 1.0, lingering=True), Damage(ids(rig.ship), 1.0), frames=3)
    assert rig[Health].hull == 40


def test_a_timer_fires_on_its_step():
    rig = Rig(hears=[Repair]).fit(effect(Repair(1), every=0.5))
    assert len(rig.send(frames=118).heard[Repair]) == 3
    assert len(rig.send().heard[Repair]) == 4


def test_a_thousand_kills_are_one_cast_and_each_gets_its_own_roll():
    blast = Explode(damage=1, radius=1)
    rig = Rig(hears=[Cast, Repair]).fit(effect(blast, Repair(0.5), when="kill", chance=0.25))
    (cast,) = rig.send(killed(1000)).heard[Cast]
    assert 200 < len(cast.target) < 300
    assert cast.x.tolist() == ((cast.target - 10**6) * 100).tolist()
    assert rig.heard[Repair] == [Repair(0.5 * len(cast.target))]


def test_a_cooldown_lets_one_through_and_then_waits():
    rig = Rig(hears=[Repair]).fit(effect(Repair(1), when="kill", cooldown=0.5))
    for _ in range(61):
        rig.send(killed(5))
    assert rig.heard[Repair] == [Repair(1)] * 3


@pytest.mark.parametrize(
    ("gauge", "reading"), [("hull", 0.4), ("shield", 0.4), ("speed", 0.5), ("streak", 7)]
)
@pytest.mark.parametrize(("low", "high", "hull"), [(1, 1, 41), (1.1, 2, 40), (0, 0.9, 40)])
def test_conditions_read_the_gauges(gauge, reading, low, high, hull):
    bounds = Condition(gauge=gauge, at_least=reading * low, at_most=reading * high)
    rig = Rig().fit(effect(Repair(1), when="fire", only_if=(bounds,)))
    rig[Velocity].x, rig[Velocity].y, rig.world.resource(Streak).kills = 30, 40, 7
    assert rig.trigger("fire")[Health].hull == hull


def test_a_passive_holds_only_while_its_condition_does():
    low = (Condition(gauge="hull", at_most=0.5),)
    rig = Rig().fit(effect(Boost("damage", 0.3), Reinforce(shield=40), only_if=low)).send(frames=3)
    assert (rig[Stats].damage, rig[Shield].charge, rig[Shield].maximum) == (1.3, 60, 90)
    rig.send(Repair(50), frames=2)
    assert (rig[Stats].damage, rig[Shield].charge, rig[Shield].maximum) == (1, 50, 50)


def test_blasts_that_set_off_blasts_take_a_step_each_and_do_not_multiply():
    rig = Rig(hears=[Cast]).fit(effect(Explode(damage=1, radius=99), when="hit"))
    crowd = rig.enemies(np.arange(10.0), hull=1000)
    rig.send(Damage(crowd[:1], 1.0), frames=5)
    assert [len(cast.target) for cast in rig.heard[Cast]] == [1, 10, 10, 10, 10]


def test_an_effect_can_aim_at_the_ship_instead_of_its_cause():
    rig = Rig().fit(effect(Explode(damage=10, radius=20), when="hit", aim="ship", cooldown=9))
    crowd = rig.enemies([10, 500])
    assert rig.trigger("hit", crowd[1:]).hulls(crowd) == [90, 100]


def test_attacks_go_by_the_ships_damage_and_area():
    rig = Rig().send(Boost("damage", 1), Boost("area", 1))
    crowd = rig.enemies([30, 60])
    assert rig.send(Explode(damage=10, radius=20)).hulls(crowd) == [80, 100]
    rig.fit(effect(Wound(5), when="hit"))
    assert rig.trigger("hit", crowd[1:]).hulls(crowd) == [80, 90]


def test_a_beam_goes_through_the_nearest_enemy_and_needs_one():
    rig, beam = Rig(), Beam(damage=10, length=200, width=4)
    rig.send(beam)
    crowd = rig.enemies([0, 0, 0, 80], y=[-50, -150, -300, 0])
    assert rig.send(beam).hulls(crowd) == [90, 90, 100, 100]


def test_a_push_is_away_from_the_ship_and_once_for_each():
    rig = Rig(hears=[Shove]).fit(effect(Push(100), when="hit"))
    (shove,) = rig.trigger("hit", rig.enemies([-30], y=40).repeat(2)).heard[Shove]
    assert (*shove.x, *shove.y) == pytest.approx((-60, 80))


def test_a_status_with_a_radius_reaches_the_enemies_around():
    rig, stun = Rig(), Inflict(named("status.stun"), duration=1, radius=100)
    rig.send(stun)
    crowd = rig.enemies([50, 200], TimeScale())
    assert rig.send(stun).world.read(crowd, TimeScale).factor.tolist() == [0, 1]


def test_a_mod_adds_an_action_with_a_class_and_a_system():
    class Tickle(Aimed, frozen=True):
        amount: Potency

    tickled = []

    @system(clock=Clock.SIM)
    def tickle(tick):
        tickled.extend((cast.action.amount, *cast.target) for cast in casts(tick, Tickle))

    rig = Rig(tickle).fit(effect(Tickle(2), when="hit"))
    enemy = rig.enemies([50])
    rig.trigger("hit", enemy).send(Tickle(3))
    assert tickled == [(2, *enemy), (3, rig.ship)]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({"when": "kill", "every": 1}, "not both"), ({"chance": 0.5}, "needs `when` or `every`")],
)
def test_an_effect_that_makes_no_sense_is_refused(fields, cause):
    with pytest.raises(ValueError, match=cause):
        effect(Repair(1), **fields)


def test_no_beam_is_aimed_at_what_has_phased_out_and_no_status_reaches_it():
    rig = Rig()
    (gone,), solid = rig.enemies([-30.0]), rig.enemies([60.0])
    rig.world.get(gone, Collider).layer = 0
    slow = Inflict(status=named("status.slow"), duration=9, radius=100)
    rig.send(Beam(damage=7, length=100, width=2), slow)
    assert rig.hulls(solid) == [93]
    assert [each.target.tolist() for _, (each,) in rig.world.each(Afflicted)] == [solid.tolist()]


def test_a_trigger_that_no_table_defines_is_named():
    with pytest.warns(UserWarning, match="there is no trigger 'trigger.dokc'"):
        Rig().trigger("dokc")
