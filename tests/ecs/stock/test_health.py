import numpy as np
import pytest

from ecs import (
    Body,
    Clock,
    Facing,
    Health,
    Hurt,
    Image,
    Invulnerable,
    Position,
    Scene,
    Sprite,
    StockPlugins,
    TimeScale,
    Velocity,
    hurt,
    system,
)
from ecs.testing import Harness


class Duel:
    def __init__(self, health):
        self.scene, self.orders, self.landed, self.events = Scene(), [], [], []
        self.scene.add_plugin(StockPlugins())
        self.world = self.scene.world
        self.attacker = self.world.spawn(Position(), Velocity(0, 60))
        self.victim = self.world.spawn(Position(3, -4), Velocity(), health)

        @system(clock=Clock.SIM)
        def strike(tick):
            while self.orders:
                self.landed.append(hurt(tick, self.victim, **self.orders.pop(0)))
            self.events += tick.read(Hurt)

        self.scene.add_system(strike)
        self.game = Harness(self.scene)

    def strike(self, **order):
        self.orders.append(order)
        self.game.frames(1)
        return self.landed[-1]


def test_both_stop_and_then_the_victim_flies_straight_away():
    duel = Duel(Health(5))
    duel.strike(damage=2, by=duel.attacker, knockback=100, hitstop=0.1)
    places = [duel.world.get(each, Position) for each in (duel.attacker, duel.victim)]
    before = [at.y for at in places]
    duel.game.frames(5)
    assert [at.y for at in places] == before
    duel.game.frames(3)
    assert places[0].y > before[0]
    assert places[1].y < before[1]
    assert duel.world.get(duel.victim, Velocity) == Velocity(60, -80)
    assert duel.events == [Hurt(duel.victim, 2, duel.attacker, fatal=False)]


def test_only_one_blow_is_fatal_and_it_takes_what_is_left():
    duel = Duel(Health(3))
    assert [duel.strike(damage=2) for _ in range(3)] == [True, True, False]
    assert [(each.damage, each.fatal) for each in duel.events] == [(2, False), (1, True)]
    duel.world.despawn(duel.victim)
    assert not duel.strike()


@pytest.mark.parametrize(("scale", "hitstop", "steps"), [(1, 0, 30), (0.5, 0, 60), (1, 0.1, 36)])
def test_grace_is_on_the_victims_own_time(scale, hitstop, steps):
    duel = Duel(Health(9, grace=0.5))
    duel.world.add(duel.victim, TimeScale(scale))
    for _ in range(steps + 2):
        duel.strike(hitstop=hitstop)
    assert [step for step, landed in enumerate(duel.landed) if landed] == [0, steps]


def test_a_blow_from_an_attacker_that_is_gone_still_lands():
    duel = Duel(Health(2))
    duel.world.despawn(duel.attacker)
    assert duel.strike(by=duel.attacker, knockback=50, hitstop=0.1)
    assert duel.world.get(duel.victim, Velocity) == Velocity()


@pytest.mark.parametrize(
    ("order", "message"),
    [({"damage": -1}, "damage"), ({"hitstop": -1}, "hitstop"), ({"knockback": 5}, "by=")],
)
def test_a_bad_blow_changes_nothing(order, message):
    duel = Duel(Health(2))
    with pytest.raises(ValueError, match=message):
        duel.strike(**order)
    assert duel.world.get(duel.victim, Health).hp == 2


@pytest.mark.parametrize(("blink", "faint"), [(0.1, 0.125), (0, 0.5)])
def test_it_blinks_and_leaves_the_sprites_opacity_alone(blink, faint):
    duel = Duel(Invulnerable(0.35, blink))
    duel.world.add(duel.victim, sprite := Sprite(Image.circle(4), opacity=0.5))
    shown = []
    for frames in 3, 6, 6, 5, 3:
        duel.game.frames(frames)
        [drawn] = duel.game.app.canvas.items()
        shown.append(float(drawn.opacity[0]))
    assert shown == [0.5, faint, 0.5, faint, 0.5]
    assert sprite.opacity == 0.5


@pytest.mark.parametrize(("facing", "away"), [([], (0, -50)), ([Facing(1, 0)], (50, 0))])
def test_a_victim_in_the_attackers_very_place_is_knocked_back_too(facing, away):
    duel = Duel(Health(2))
    duel.strike(by=duel.world.spawn(Position(3, -4), *facing), knockback=50)
    assert duel.world.get(duel.victim, Velocity) == Velocity(*away)


def test_a_body_is_knocked_back_in_its_first_step_and_a_turret_never():
    duel = Duel(Health(2))
    turret = duel.victim = duel.world.spawn(Position(3, -4), Health(2))
    duel.strike(by=duel.attacker, knockback=50)
    duel.victim = duel.world.spawn(Position(0, -9), Health(2), Body(4, 4))
    duel.strike(by=duel.attacker, knockback=50)
    assert duel.world.get(duel.victim, Velocity) == Velocity(0, -50)
    assert not duel.world.has(turret, Velocity)


def test_ids_from_an_array_reach_the_event_as_ints():
    duel = Duel(Health(2))
    duel.victim = np.int64(duel.victim)
    duel.strike(by=np.int64(duel.attacker))
    assert [(type(each.entity), type(each.by)) for each in duel.events] == [(int, int)]


def test_invulnerability_of_no_known_length_is_refused():
    duel = Duel(Invulnerable(np.nan))
    with pytest.raises(ValueError, match=f"entity {duel.victim}: Invulnerable.seconds"):
        duel.game.frames(1)
