import numpy as np
import pytest
from msgspec import structs

from components.combat import Health, Hurt, Jolt
from components.enemies import Enemy, Killed
from components.experience import Experience, GainXp, Levels, Magnet, Orbs, Streak, Streaks, XpOrb
from components.rewards import Family, QueueReward
from components.run_definition import Knobs, RunDefinition
from components.sectors import Sector
from components.ship import Ship
from components.stats import Stats
from ecs import App, Image, Position, Prefab, Sprite, TimeScale
from hitstop.game import new_run
from systems.experience.levels import gain_levels
from systems.experience.orbs import bank_orbs, collect_orbs, drop_orbs, merge_orbs
from systems.experience.streaks import count_streak
from tests.rig import Rig, ids

ORBS = Orbs(prefab=Prefab("pickup.xp"), draw_radius=100, take_radius=20, draw_speed=300, most=5)


def kills(*xs):
    x, ones = np.array(xs, float), np.ones(len(xs))
    return Killed(np.arange(len(xs)), x, 0 * x, ones, 10 * ones, ones.astype(int))


def orb_field(*xs, orbs=ORBS, **stats):
    systems = drop_orbs, merge_orbs, bank_orbs, collect_orbs
    rig = Rig(*systems, resources=[orbs, Sector()], hears=[GainXp])
    rig.world.spawn(Ship(), Stats(**stats), Position())
    rig.scene.send(kills(*xs))
    rig.until(1)
    return rig


@pytest.mark.parametrize(("magnet", "expected"), [(1, 20), (1.5, 30)])
def test_orbs_within_the_magnets_reach_are_taken(magnet, expected):
    rig = orb_field(10, 99, 101, 400, magnet=magnet)
    assert gained(rig) == expected


def test_too_many_orbs_merge_and_lose_nothing():
    orbs = orb_field(*range(200, 300, 10)).world.gather(XpOrb, Position)
    values = dict(zip(orbs[Position].x, orbs[XpOrb].value, strict=True))
    assert values == {200: 10, 210: 10, 220: 10, 230: 10, 240: 60}


def gained(rig):
    return sum(gain.amount for gain in rig.heard[GainXp])


def test_the_xp_stat_multiplies_orbs():
    assert gained(orb_field(10, 50, xp=1.5)) == 30


def test_a_magnet_draws_in_every_orb_that_lies_about_and_no_later_one(run):
    rig = orb_field(500, -5000, orbs=run.world.resource(Orbs))
    rig.scene.send(Magnet())
    rig.frames()
    rig.scene.send(kills(300))
    rig.until(4)
    assert gained(rig) == 20
    assert rig.world.gather(XpOrb, Position)[Position].x.tolist() == [300]


def test_a_cleared_sector_banks_its_orbs_and_those_that_drop_after():
    rig = orb_field(10, 500, 900, xp=2)
    rig.world.resource(Sector).cleared = True
    rig.frames(2)
    assert gained(rig) == 60
    rig.scene.send(kills(5))
    rig.frames(2)
    assert (gained(rig), len(rig.world.gather(XpOrb))) == (80, 0)


def test_an_orb_that_is_worth_more_looks_it(run):
    orbs = structs.replace(run.world.resource(Orbs), most=2)
    rig = orb_field(*range(200, 240), orbs=orbs)
    looks = {orb.value: sprite.image for _, (orb, sprite) in rig.world.each(XpOrb, Sprite)}
    images = run.world.catalog(Image)
    assert looks == {10: images["xp"], 390: images["xp_cluster"]}


@pytest.fixture
def levelling(run):
    resources = [run.world.resource(Levels), Experience(), Sector()]
    return Rig(gain_levels, resources=resources, hears=[QueueReward])


def test_a_thousand_levels_at_once_queue_a_thousand_rewards(levelling):
    levelling.world.add_resource(Levels(cost=1, steep_after=0, steepness=0, top=2000))
    levelling.scene.send(GainXp(sum(range(1001))))
    levelling.frames()
    assert levelling.world.resource(Experience).level == 1001
    assert len(levelling.heard[QueueReward]) == 1000


@pytest.mark.parametrize("amount", [1e30, float("inf")])
def test_no_gain_goes_past_the_top_level(levelling, amount):
    levelling.scene.send(GainXp(amount))
    levelling.frames(2)
    progress, top = levelling.world.resource(Experience), levelling.world.resource(Levels).top
    assert (progress.level, progress.xp, progress.earned) == (top, progress.cost, 1e30)
    assert len(levelling.heard[QueueReward]) == top - 1


def test_a_level_gained_once_the_run_is_won_offers_no_card(levelling):
    levelling.world.add_resource(Sector(last=True, cleared=True))
    levelling.scene.send(GainXp(50))
    levelling.frames()
    assert (levelling.world.resource(Experience).level, levelling.heard[QueueReward]) == (2, [])


def test_the_difficulty_multiplies_xp_once(stillfire):
    def earned(xp):
        app, scene = (
            App(),
            new_run(stillfire, RunDefinition(seed=1, knobs=Knobs(xp=xp)), picture=False),
        )
        app.push(scene)
        while not len(enemies := scene.world.gather(Enemy).entities):
            app.frame(1 / 60)
        scene.world.write(enemies[:1], Position, x=0.0, y=0.0)
        scene.world.write(enemies[:1], Health, hull=0.0)
        app.frame(1 / 60)
        return scene.world.resource(Experience).earned

    assert earned(3) == 3 * earned(1) > 0


def test_levels_cost_fifty_times_the_level_and_then_more(levelling):
    rig = levelling
    progress = rig.world.resource(Experience)
    rig.scene.send(GainXp(50 + 100 + 7))
    rig.frames()
    assert progress == Experience(level=3, xp=7, cost=150, earned=157)
    assert rig.heard[QueueReward] == [QueueReward(Family.LEVEL_UP)] * 2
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


def test_a_droid_with_stats_of_its_own_takes_no_orb():
    rig = orb_field(500, 900)
    rig.world.spawn(Stats(), Position(500, 0))
    rig.frames(2)
    assert gained(rig) == 0
    rig.world.resource(Sector).cleared = True
    rig.frames(2)
    assert gained(rig) == 20


def test_a_stopped_orb_does_not_fly_but_can_be_taken():
    rig = orb_field()
    near, _ = rig.world.spawn_batch(2, Position.columns(x=[50, 10]), XpOrb(7), TimeScale(0))
    rig.frames(30)
    assert (gained(rig), rig.world.get(near, Position).x) == (7, 50)
