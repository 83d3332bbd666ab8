import math
from itertools import combinations

import pytest

from components.affixes import Elite
from components.bosses import Arena
from components.combat import Health
from components.enemies import Enemy
from components.enemy_shots import EnemyShot
from components.results import Tally
from ecs import Collider, Position


def places(world, entities):
    return [(world.get(each, Position).x, world.get(each, Position).y) for each in entities]


def test_every_enemy_spawns_where_it_is_asked_for(sandbox, world):
    names = [name for name in sandbox.names if name.startswith("enemy.")]
    assert len(names) == 9
    for name in names:
        (enemy,) = sandbox.spawn(name, 200, -50)
        assert world.get(enemy, Enemy).kind.name == name
        assert places(world, [enemy]) == [(200, -50)]


def test_a_crowd_does_not_overlap(sandbox, world):
    crowd = sandbox.spawn("orb", 300, 0, count=60)
    nearest = min(math.dist(*pair) for pair in combinations(places(world, crowd), 2))
    assert len(crowd) == 60
    assert nearest >= 2 * world.get(crowd[0], Collider).radius


def test_an_affix_a_rarity_and_the_knobs_multiply(sandbox, world):
    sandbox.set("enemy_hull", 2)
    (enemy,) = sandbox.spawn("orb", 300, 0, affix="burning", rarity="rare")
    assert world.get(enemy, Elite).affix.name == "affix.burning"
    assert world.get(enemy, Health).hull == 19 * 2 * 4 * 2.5


def test_frozen_enemies_get_no_time_and_the_ship_flies_on(mission, sandbox, world, game):
    early = sandbox.spawn("orb", 100, 0)
    sandbox.set("frozen", True)
    enemies = early + sandbox.spawn("shooter", 0, 330) + sandbox.spawn("warden", -200, 0)
    before = places(world, enemies)
    mission.steer(0, -0.3)
    game.seconds(0.5)
    assert places(world, enemies) == before
    assert world.resource(Tally).distance > 5
    assert "sandbox: frozen" in [each.label for each in mission.scene.time.explain(early[0])]

    sandbox.set("frozen", False)
    game.seconds(0.2)
    assert all(was != now for was, now in zip(before, places(world, enemies), strict=True))


def test_clearing_is_no_kill_and_no_defeat(sandbox, world, game):
    sandbox.spawn("shooter", 150, 0, count=3)
    sandbox.spawn("warden", -200, 0)
    game.until(lambda: world.count(EnemyShot))
    sandbox.clear()
    game.frames(2)
    assert (world.count(Enemy), world.count(EnemyShot), world.count(Arena)) == (0, 0, 0)
    assert sandbox.sector.kills == 0
    assert sandbox.boss_log[-1].event == "removed"


def test_a_boss_takes_the_place_of_the_last_in_an_arena_around_the_ship(sandbox, world):
    sandbox.spawn("warden", 100, 0)
    sandbox.move(world.gather(Health, without=[Enemy]).entities[0], 5000, 0)
    (boss,) = sandbox.spawn("sovereign", 5100, 0)
    assert (sandbox.boss.entity, sandbox.boss.x, sandbox.boss.phases) == (boss, 5100, 3)
    assert places(world, world.gather(Arena).entities) == [(5000, 0)]


def test_the_log_follows_a_fight(sandbox, game):
    sandbox.set("god", True)
    sandbox.spawn("warden", 200, 0)
    sandbox.set("boss_hull", 0.4)
    game.until(lambda: sandbox.boss_log[-1].event == "attack")
    assert (sandbox.boss.phase, sandbox.boss.hull) == (2, 16_000)
    sandbox.set("boss_hull", 0)
    game.until(lambda: sandbox.boss_log[-1].event == "defeated")
    assert [entry[1:] for entry in sandbox.boss_log] == [
        ("The Warden", "arrived", ""),
        ("The Warden", "phase", "2 No Quarter"),
        ("The Warden", "attack", "attack.warden_bars"),
        ("The Warden", "defeated", ""),
    ]
    assert sandbox.boss_log[2].seconds == pytest.approx(1.2, abs=0.06)
    assert sandbox.boss is None
