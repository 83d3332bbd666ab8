import numpy as np
import pytest

from components.combat import Armour, Health
from components.enemies import Elite, Enemy, Killed, Spawner, SpawnerState, Spawns
from components.run import Run
from components.ship import Ship
from ecs import Collider, Position, Prefab, Velocity
from systems.enemies.death import destroy_enemies
from systems.enemies.spawner import recall_stragglers, spawn_enemies
from tests.rig import Rig

CALM = {
    **dict.fromkeys(["rate", "rate_per_minute", "hull_per_minute", "elite_chance_per_minute"], 0),
    "first_wave": 1,
    "wave_period": 1000,
    "wave_size": 0,
    "wave_growth": 0,
    "most": 10_000,
    "distance": 500,
    "depth": 100,
    "leash": 700,
    "ahead_share": 0.6,
    "ahead_arc": 120,
}


def spawning(**tuning):
    resources = [Spawner(**CALM | tuning), SpawnerState()]
    rig = Rig(spawn_enemies, recall_stragglers, resources=resources)
    rig.world.spawn(Ship(), Position(), Velocity(100, 0))
    for prefab in (
        Prefab("enemy.early", (Enemy(xp=1), Health(10, 10), Spawns(weight=1))),
        Prefab("enemy.late", (Enemy(xp=2), Health(10, 10), Spawns(weight=3, after=2))),
        Prefab("affix.hard", (Elite(hull=3, xp=4), Armour(2), Spawns(weight=1))),
    ):
        rig.world.catalog(Prefab).add(prefab)
    return rig


def test_the_trickle_grows_with_time():
    rig = spawning(rate=2, rate_per_minute=60)
    rig.until(10)
    assert len(rig.world.gather(Enemy)) == 2 * 10 + 10**2 // 2


def test_waves_grow_and_the_cap_holds():
    rig = spawning(wave_period=1, wave_size=10, wave_growth=5, most=40)
    counts = []
    for second in (0.9, 1, 2, 3):
        rig.until(second)
        counts.append(len(rig.world.gather(Enemy)))
    assert counts == [0, 10, 25, 40]


def test_enemies_arrive_out_of_sight_and_mostly_ahead():
    rig = spawning(wave_period=1, wave_size=1000)
    rig.until(1)
    at = rig.world.gather(Enemy, Position)[Position]
    assert np.hypot(at.x, at.y).min() >= 500
    assert (at.x > 0).mean() == pytest.approx(0.8, abs=0.05)


def test_kinds_come_by_weight_once_they_are_due():
    rig = spawning(wave_period=1, wave_size=1000)
    rig.until(1)
    assert set(rig.world.gather(Enemy)[Enemy].xp) == {1}
    rig.until(2)
    assert (rig.world.gather(Enemy)[Enemy].xp == 2).sum() == pytest.approx(750, abs=50)


def test_an_elite_has_its_affix_and_is_worth_more():
    rig = spawning(wave_period=1, wave_size=3, elite_chance_per_minute=60, hull_per_minute=60)
    rig.until(1)
    elites = [components for _, components in rig.world.each(Enemy, Health, Armour)]
    assert elites == [(Enemy(xp=4), Health(60, 60), Armour(2))] * 3


def test_a_straggler_comes_round_again():
    rig = spawning()
    near, far = Position(-650, 0), Position(-750, 0)
    rig.world.spawn(Enemy(xp=1), near)
    rig.world.spawn(Enemy(xp=1), far)
    rig.frames()
    assert near == Position(-650, 0)
    assert 500 <= np.hypot(far.x, far.y) <= 600


def test_a_step_of_deaths_is_one_event():
    rig = Rig(destroy_enemies, resources=[Run()], hears=[Killed])
    health, at = Health.columns(hull=[0, 5, 0]), Position.columns(x=[1, 2, 3])
    enemies = rig.world.spawn_batch(3, Enemy(xp=7), health, at, Collider(10))
    rig.frames(2)
    (killed,) = rig.heard[Killed]
    assert (killed.x.tolist(), killed.xp.tolist()) == ([1, 3], [7, 7])
    assert rig.world.has_batch(enemies, Enemy).tolist() == [False, True, False]
    assert rig.world.resource(Run).kills == 2
