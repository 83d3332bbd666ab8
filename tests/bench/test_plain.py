"""The plain-esper baseline plays the same game as ours."""

import esper
import numpy as np
import pytest
from msgspec import structs

from bench.contexts import empty_esper
from bench.fight import Fight, assert_same, no_top_up, outcome
from bench.plain import PlainGame
from bench.plain import components as plain
from components.combat import Armour, Health, Homing, Immortal, Invulnerable, Shield
from components.enemies import Crowding, Enemy
from components.experience import Orbs, Streak
from components.ship import Engine, Ship
from components.weapons import Weapon, WeaponDef
from ecs import Clock, Position, Prefab, Sprite, Timer


@pytest.fixture(autouse=True)
def _plain_context():
    with empty_esper():
        yield


def started(content, enemies, bullets, seed=0):
    fight = Fight(content, enemies, bullets, seed)
    fight.step()
    return fight


def retune(world, kind, **changes):
    world.add_resource(structs.replace(world.resource(kind), **changes))


def play_both(fight, steps):
    """Step both games with no top-up, hold them to one outcome, and return each step's."""
    twin, outcomes = PlainGame(fight.world, fight.app.step), []
    with no_top_up(fight.load), no_top_up(twin.load):
        for _ in range(steps):
            fight.step()
            twin.step()
            outcomes.append(outcome(fight))
            assert_same(outcome(twin), outcomes[-1])
    return outcomes


def column(outcomes, subject, index):
    return np.concatenate([each[subject][:, index] for each in outcomes])


def test_a_shoot_out_goes_the_same_way(stillfire):
    fight = started(stillfire, enemies=30, bullets=90)
    world = fight.world
    retune(world, Orbs, most=4)
    retune(world, Crowding, neighbours=30)
    [(ship, _)], [(_, (pulse,))] = world.each(Ship), world.each(Weapon)
    pulse.level = 3  # two bullets that pierce
    world.spawn(Weapon(world.catalog(WeaponDef)["weapon.scatter"]), parent=ship)

    outcomes = play_both(fight, 200)

    kills, _, best_streak, level, _ = outcomes[-1]["totals"][0]
    assert kills >= 15
    assert best_streak >= 10
    assert level > 1
    assert max(len(each["orbs"]) for each in outcomes) == 4


def test_a_mauling_goes_the_same_way(stillfire):
    fight = started(stillfire, enemies=0, bullets=0)
    world, prefabs = fight.world, fight.world.catalog(Prefab)
    [(ship, _)] = world.each(Ship)
    world.despawn_batch(world.children(ship))
    world.remove(ship, Immortal)
    world.add_resource(Streak(kills=5, best=5, timer=Timer(60, clock=Clock.SIM)))
    world.get(ship, Invulnerable).left = 0.3
    world.get(ship, Engine).top_speed = 10
    world.get(ship, Armour).amount = 2
    world.get(ship, Health).hull = 1000
    world.write([ship], Shield, charge=15, regen_delay=0.1, fill_time=0.3)
    for name, x, y in [
        ("orb", 5, 12),
        ("orb", 12, 20),
        ("charger", 120, 30),
        ("charger", -190, 60),
        ("shooter", 20, -90),
        ("shooter", -200, -210),
    ]:
        prefabs[f"enemy.{name}"].spawn(world, Position(x, y))

    outcomes = play_both(fight, 200)

    charge = column(outcomes, "ship", -1)
    assert column(outcomes, "ship", -2).min() < 1000
    assert ((charge[:-1] == 0) & (charge[1:] > 0)).any(), "a broken shield came back"
    assert ((charge[:-1] > 0) & (charge[1:] > charge[:-1])).any(), "a dented shield climbed"
    assert set(column(outcomes, "chargers", -2)) == {0, 1, 2, 3}
    assert len(column(outcomes, "bullets", 0))
    assert set(column(outcomes, "totals", 1)) == {5, 0}, "the streak ended"


def test_a_bullet_hits_what_it_pierces_once(stillfire):
    fight = started(stillfire, enemies=0, bullets=0)
    world, orb = fight.world, fight.world.catalog(Prefab)["enemy.orb"]
    [(_, (pulse,))] = world.each(Weapon)
    pulse.level = 2
    orb.spawn_batch(world, 3, Position.columns(x=[80, 120, 160], y=0), Health(hull=100))

    hulls = play_both(fight, 16)[-1]["enemies"][:, -2]

    assert (hulls < 100).tolist() == [True, True, False]


def test_a_pile_is_pushed_by_no_more_than_the_neighbour_limit(stillfire):
    fight = started(stillfire, enemies=0, bullets=0)
    retune(fight.world, Crowding, neighbours=3)
    orb = fight.world.catalog(Prefab)["enemy.orb"]
    orb.spawn_batch(fight.world, 20, Position(0, 2000))
    twin = PlainGame(fight.world, fight.app.step)
    fight.step()
    twin.step()

    # Which neighbours are picked differs, but those at either end have all theirs on one side.
    ours, theirs = outcome(fight)["enemies"][:, 0], outcome(twin)["enemies"][:, 0]
    assert ours.max() > 0
    assert (theirs.min(), theirs.max()) == pytest.approx((ours.min(), ours.max()))


def test_previous_poses_are_the_same(stillfire):
    fight = started(stillfire, enemies=20, bullets=20)
    play_both(fight, 3)

    ours = [sprite for _, (sprite,) in fight.world.each(Sprite)]
    theirs = [sprite for _, sprite in esper.get_component(plain.Sprite)]
    poses = [sorted((s.last_x, s.last_y, s.last_angle) for s in side) for side in (ours, theirs)]
    np.testing.assert_allclose(*poses, atol=1e-5)


def test_with_the_top_up_on_hits_and_kills_come_at_the_same_rates(stillfire):
    fight = started(stillfire, enemies=200, bullets=800)
    twin = PlainGame(fight.world, fight.app.step)
    for _ in range(150):
        fight.step()
        twin.step()

    ours, theirs = outcome(fight), outcome(twin)
    # About 2,500 hits and 1,100 kills, so 10% is over three standard deviations.
    assert fight.load.hits > 2000
    assert twin.state.hits == pytest.approx(fight.load.hits, rel=0.1)
    assert twin.state.kills == pytest.approx(ours["totals"][0, 0], rel=0.1)
    for subject in ("enemies", "bullets", "orbs"):
        assert len(theirs[subject]) == pytest.approx(len(ours[subject]), rel=0.1)


def test_a_rule_that_the_plain_game_lacks_is_an_error(stillfire):
    fight = started(stillfire, enemies=1, bullets=0)
    fight.world.add_batch(fight.world.gather(Enemy).entities, Homing(turn_rate=1, reach=1))
    with pytest.raises(NotImplementedError, match="no rule for Homing"):
        PlainGame(fight.world, fight.app.step)
