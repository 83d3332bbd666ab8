import numpy as np
import pytest

from components.combat import Hurt, Jolt
from components.enemies import Killed
from components.experience import Experience, GainXp, Levels, Orbs, Streak, Streaks, XpOrb
from components.ship import Ship
from components.stats import Stats
from ecs import Position, Prefab
from systems.experience.levels import gain_levels
from systems.experience.orbs import collect_orbs, drop_orbs, merge_orbs
from systems.experience.streaks import count_streak
from tests.rig import Rig, ids

ORBS = Orbs(prefab=Prefab("pickup.xp"), draw_radius=100, take_radius=20, draw_speed=300, most=5)


def kills(*xs):
    x, ones = np.array(xs, float), np.ones(len(xs))
    return Killed(np.arange(len(xs)), x, 0 * x, ones, 10 * ones, ones.astype(int))


def orb_field(*xs, magnet=1.0):
    rig = Rig(drop_orbs, merge_orbs, collect_orbs, resources=[ORBS], hears=[GainXp])
    rig.world.spawn(Ship(), Stats(magnet=magnet), Position())
    rig.scene.send(kills(*xs))
    rig.until(1)
    return rig


@pytest.mark.parametrize(("magnet", "gained"), [(1, 20), (1.5, 30)])
def test_orbs_within_the_magnets_reach_are_taken(magnet, gained):
    rig = orb_field(10, 99, 101, 400, magnet=magnet)
    assert sum(gain.amount for gain in rig.heard[GainXp]) == gained


def test_too_many_orbs_merge_and_lose_nothing():
    orbs = orb_field(*range(200, 300, 10)).world.gather(XpOrb, Position)
    values = dict(zip(orbs[Position].x, orbs[XpOrb].value, strict=True))
    assert values == {200: 10, 210: 10, 220: 10, 230: 10, 240: 60}


def test_levels_cost_fifty_times_the_level_and_then_more(run):
    rig = Rig(gain_levels, resources=[run.world.resource(Levels), Experience()])
    progress = rig.world.resource(Experience)
    rig.scene.send(GainXp(50 + 100 + 7))
    rig.frames()
    assert progress == Experience(level=3, xp=7, cost=150, rewards_waiting=2)
    progress.level = 10
    rig.frames()
    assert progress.cost == 500
    progress.level = 12
    rig.frames()
    assert progress.cost > 600


@pytest.fixture
def streaking(run):
    resources = [run.world.resource(Streaks), Streak()]
    return Rig(count_streak, resources=resources, hears=[GainXp, Jolt])


def test_each_milestone_pays_once_and_jolts(streaking):
    for count in (9, 1, 1, 200):
        streaking.scene.send(kills(*[0] * count))
        streaking.frames()
    assert [gain.amount for gain in streaking.heard[GainXp]] == [10, 30, 80, 200, 500]
    assert [jolt.duration for jolt in streaking.heard[Jolt]] == [0.04, 0.06, 0.08, 0.10, 0.12]


def test_a_streak_ends_after_two_seconds_without_a_kill(streaking):
    streak = streaking.world.resource(Streak)
    streaking.scene.send(kills(0, 0))
    streaking.frames(120)
    assert streak.kills == 2
    streaking.frames()
    assert (streak.kills, streak.best) == (0, 2)


@pytest.mark.parametrize(("shield", "hull", "left"), [(5, 0, 2), (0, 5, 0)])
def test_a_streak_ends_on_hull_damage_only(streaking, shield, hull, left):
    ship, zero = streaking.world.spawn(Ship()), np.zeros(1)
    streaking.scene.send(kills(0, 0))
    streaking.frames()
    streaking.scene.send(Hurt(ids(ship), zero + shield, zero + hull, zero > 0, zero, zero))
    streaking.frames()
    assert streaking.world.resource(Streak).kills == left
