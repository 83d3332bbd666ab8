import numpy as np
import pytest

from components.affixes import Elite
from components.areas import Aura
from components.combat import Armour, Contact, Health, Side
from components.enemies import Anchored, Chase, Enemy, EnemyRarity, Killed, Spawns, Summon
from components.run import Run
from components.sectors import Difficulty, Sector, SectorStarted
from components.spawning import Pacing, Spawner, SpawnerState
from ecs import Clock, Collider, Position, Prefab, system
from systems.enemies.death import destroy_enemies
from systems.enemies.spawner import recall_stragglers, spawn_enemies, summon_enemies
from tests.rig import Rig
from tests.systems.enemies.rig import Field

CALM = {
    **dict.fromkeys(["rate", "rate_per_minute", "hull_per_minute", "elite_chance_per_minute"], 0),
    "every": 1,
    "most_elites": 3,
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


@system(clock=Clock.SIM)
def count_sector_time(tick):
    sector = tick.world.resource(Sector)
    sector.elapsed = (round(sector.elapsed * 60) + 1) / 60


def spawning(**tuning):
    resources = [Spawner(**CALM | tuning), SpawnerState(), Pacing(), Sector(), Difficulty()]
    systems = count_sector_time, spawn_enemies, summon_enemies, recall_stragglers
    rig = Field(*systems, resources=resources)
    rig.course.x = 100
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


def test_a_kind_that_is_at_its_most_leaves_its_share_to_the_others():
    rig = spawning(wave_period=0.5, wave_size=100)
    rig.world.catalog(Prefab).add(Prefab("enemy.few", (Enemy(xp=9), Spawns(weight=50, most=4))))
    rig.until(1.5)
    assert (rig.count(Enemy), (rig.all(Enemy).xp == 9).sum()) == (200, 4)


def test_elites_have_their_affix_are_worth_more_and_are_capped():
    rig = spawning(wave_period=0.5, wave_size=20, elite_chance_per_minute=60, hull_per_minute=60)
    rig.until(1.5)
    elites = [
        (enemy.xp, elite.affix.name, *rest)
        for _, (enemy, elite, *rest) in rig.world.each(Enemy, Elite, Health, Armour)
    ]
    assert elites == [(4, "affix.hard", Health(60, 60), Armour(2))] * 3


def test_the_count_of_the_run_and_the_director_multiply_the_spawner():
    rig = spawning(wave_size=10)
    rig[Difficulty].enemy_count, rig[Pacing].pressure = 4, 0.5
    rig.until(1)
    assert rig.count(Enemy) == 20


@pytest.mark.parametrize("why", ["has_boss", "cleared"])
def test_the_spawner_is_off_for_a_boss_and_once_the_sector_is_cleared(why):
    rig = spawning(rate=10, wave_size=10)
    setattr(rig[Sector], why, True)
    rig.until(1.5)
    assert (rig.count(Enemy), rig[SpawnerState]) == (0, SpawnerState())


def test_a_sector_starts_the_waves_over_and_keeps_the_kinds_that_are_due():
    rig = spawning(wave_period=1, wave_size=20, wave_growth=100)
    rig.until(2.5)
    rig.world.despawn_batch(rig.world.gather(Enemy).entities)
    rig[Sector].elapsed = 0
    rig.scene.send(SectorStarted(2, None))
    rig.until(3.5)
    assert (rig.count(Enemy), set(rig.all(Enemy).xp)) == (20, {1, 2})


def test_difficulty_and_rarity_multiply_every_number_of_any_enemy():
    rig = spawning()
    rarity = EnemyRarity(name="big", weight=1, hull=3, damage=5, speed=7, xp=11)
    rig.world.catalog(EnemyRarity).add(rarity)
    rig.world.add_resource(
        Difficulty(enemy_hull=2, enemy_damage=2, enemy_speed=2, attack_rate=4, xp=2)
    )
    parts = Enemy(1), Health(1), Contact(1, period=1), Aura(9, 1, Side.SHIP), Chase(1, 3)
    modded = Prefab("enemy.modded", parts)
    rig.scene.send(Summon(modded, np.array([5.0]), np.array([6.0])))
    rig.frames()
    ((_, born),) = rig.world.each(Position, *map(type, parts))
    assert born == (
        Position(5, 6),
        Enemy(22, might=10, haste=4, pace=14, kind=modded, rarity=rarity),
        Health(6, 6),
        Contact(10, period=0.25),
        Aura(9, 10, Side.SHIP),
        Chase(14, 3),
    )


def test_rarities_come_by_weight_once_they_are_due_and_share_one_table():
    rig = spawning(wave_size=2000)
    for name, weight, after in [("common", 3, 0), ("rare", 1, 0), ("late", 9, 60)]:
        rig.world.catalog(EnemyRarity).add(EnemyRarity(name=name, weight=weight, after=after))
    rig.until(1)
    (batch,) = rig.world.batches(Enemy)
    assert np.bincount(batch[Enemy].rarity) == pytest.approx([0, 1500, 500], abs=70)


def test_summons_come_during_a_boss_fight_but_within_the_cap():
    rig = spawning(most=5)
    rig[Sector].has_boss = True
    early = rig.world.catalog(Prefab)["enemy.early"]
    for count in (0, 3, 3, 3):
        rig.scene.send(Summon(early, np.arange(count, dtype=float), np.zeros(count)))
    rig.frames()
    assert sorted(rig.world.gather(Enemy, Position)[Position].x) == [0, 0, 1, 1, 2]


def test_a_straggler_comes_round_again():
    rig = spawning()
    near, far, anchored = Position(-650, 0), Position(-750, 0), Position(-900, 0)
    rig.world.spawn(Enemy(xp=1), Anchored(), anchored)
    rig.world.spawn(Enemy(xp=1), near)
    rig.world.spawn(Enemy(xp=1), far)
    rig.frames()
    assert (near.x, anchored.x) == (-650, -900)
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
