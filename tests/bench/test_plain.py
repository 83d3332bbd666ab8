"""The plain-esper baseline plays the same game as ours, whatever the balance."""

import esper
import numpy as np
import pytest
from msgspec import structs

from bench.contexts import empty_esper
from bench.fight import SHIP_HULL, Fight, assert_same, no_chance, outcome
from bench.plain import PlainGame
from bench.plain import components as plain
from components.combat import Bullet, Health, Homing
from components.enemies import Charger, Crowding, Enemy, Shooter, Thinking
from components.experience import Orbs, XpOrb
from ecs import Lifetime, Position, Prefab, Sprite
from hitstop.game import load_content
from systems.combat.bullets import launch_bullets

REBALANCE = """
[patch.enemy.orb]
set.enemy = { xp = 300, room = 9 }
set.collider.radius = 23
[patch.enemy.charger]
set.enemy = { might = 2, haste = 3, pace = 0.5 }
[patch.enemy.shooter]
set.enemy = { might = 3, haste = 4 }
[patch.weapon.pulse]
set.levels.0.speed = 2000
[patch.body.kestrel]
set.stats = { magnet = 2, xp = 1.5 }
[patch.thinking]
set = { near = 170, every = 7 }
"""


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


def prefab(fight, name):
    return fight.world.catalog(Prefab)[name]


def play_both(fight, steps):
    """Step both games with nothing left to chance, hold them to one outcome, and return each."""
    twin, outcomes = PlainGame(fight.scene, fight.app.step), []
    with no_chance(fight), no_chance(twin):
        for _ in range(steps):
            fight.step()
            twin.step()
            outcomes.append(outcome(fight))
            assert_same(outcome(twin), outcomes[-1])
    return outcomes


def column(outcomes, subject, index):
    return np.concatenate([each[subject][:, index] for each in outcomes])


def test_a_shoot_out_goes_the_same_way(stillfire):
    fight = started(stillfire, enemies=40, bullets=120)
    world = fight.world
    retune(world, Orbs, most=4, draw_radius=200)
    retune(world, Thinking, near=200)
    world.write(world.gather(Enemy).entities[::2], Health, hull=1)
    world.write(world.gather(Bullet).entities[::2], Bullet, pierce=2)

    outcomes = play_both(fight, 90)

    kills, xp = outcomes[-1]["totals"][0]
    assert kills >= 10
    assert xp > 0
    assert max(len(each["orbs"]) for each in outcomes) == 4
    assert set(column(outcomes, "enemies", -3)) == {0, 1}, "some were far and some near"


def test_a_mauling_goes_the_same_way(stillfire):
    fight = started(stillfire, enemies=0, bullets=0)
    world = fight.world
    for name, x, y in [
        ("orb", 5, 12),
        ("orb", 12, 20),
        ("charger", 120, 30),
        ("charger", -190, 60),
        ("shooter", 90, 10),
        ("shooter", -200, -210),
    ]:
        prefab(fight, f"enemy.{name}").spawn(world, Position(x, y))
    lunge = {"reach": 150, "wind_up": 0.2, "lunge_speed": 400, "lunge_time": 0.4, "recovery": 0.3}
    world.write(world.gather(Charger).entities, Charger, **lunge)
    world.write(world.gather(Shooter).entities, Shooter, reach=400, period=0.5, cooldown=0)

    outcomes = play_both(fight, 100)

    assert column(outcomes, "ship", -1).min() < SHIP_HULL
    assert set(column(outcomes, "chargers", -1)) == {0, 1, 2, 3}
    assert len(set(column(outcomes, "bullets", 3))) > 2, "shots grew"


def test_a_shot_fizzles_the_same_way(stillfire):
    fight = started(stillfire, enemies=0, bullets=0)
    shot = prefab(fight, "enemy.shooter").try_get(Shooter).bullet
    launch_bullets(fight.world, shot, 900, 0, np.zeros(1), 100, Lifetime(0.6))

    outcomes = play_both(fight, 40)

    assert column(outcomes, "bullets", -1)[-1] == 0, "it ended harmless"
    assert not len(outcomes[-1]["bullets"])


def test_the_numbers_come_from_the_loaded_content(tmp_path):
    (tmp_path / "mod.toml").write_text('id = "rebalance"\nversion = "1"')
    (tmp_path / "data.toml").write_text(REBALANCE)
    content = load_content([tmp_path])
    assert content.problems == []
    fight = started(content, enemies=40, bullets=200)

    assert play_both(fight, 60)[-1]["totals"].all()

    ours = sorted(sprite.image.name for _, (_, sprite) in fight.world.each(XpOrb, Sprite))
    theirs = esper.get_components(plain.XpOrb, plain.Sprite)
    assert sorted(sprite.image.name for _, (_, sprite) in theirs) == ours


def test_a_bullet_hits_what_it_pierces_once(stillfire):
    fight = started(stillfire, enemies=0, bullets=0)
    row = Position.columns(x=[500, 600, 700], y=0)
    prefab(fight, "enemy.orb").spawn_batch(fight.world, 3, row, Health(hull=100))
    bolt = prefab(fight, "bullet.bolt")
    launch_bullets(fight.world, bolt, 400, 0, np.zeros(1), 900, Bullet(damage=7, pierce=1))

    assert play_both(fight, 25)[-1]["enemies"][:, -1].tolist() == [93, 93, 100]


def test_a_pile_is_pushed_by_no_more_than_the_neighbour_limit(stillfire):
    fight = started(stillfire, enemies=0, bullets=0)
    retune(fight.world, Crowding, neighbours=3)
    retune(fight.world, Thinking, every=1)
    prefab(fight, "enemy.orb").spawn_batch(fight.world, 20, Position(0, 2000))
    twin = PlainGame(fight.scene, fight.app.step)
    fight.step()
    twin.step()

    # Which neighbours are picked differs, but those at either end have all theirs on one side.
    ours, theirs = outcome(fight)["enemies"][:, 0], outcome(twin)["enemies"][:, 0]
    assert np.ptp(ours) > 1
    assert (theirs.min(), theirs.max()) == pytest.approx((ours.min(), ours.max()))


def test_previous_poses_are_the_same(stillfire):
    fight = started(stillfire, enemies=20, bullets=20)
    play_both(fight, 3)

    ours = [sprite for _, (_, sprite) in fight.world.each(Enemy, Sprite)]
    theirs = [sprite for _, (_, sprite) in esper.get_components(plain.Enemy, plain.Sprite)]
    poses = [sorted((s.last_x, s.last_y, s.last_angle) for s in side) for side in (ours, theirs)]
    np.testing.assert_allclose(*poses, atol=1e-5)


def test_with_the_top_up_on_hits_and_kills_come_at_the_same_rates(stillfire):
    fight = started(stillfire, enemies=200, bullets=800)
    twin = PlainGame(fight.scene, fight.app.step)
    for _ in range(120):
        fight.step()
        twin.step()

    ours, theirs = outcome(fight), outcome(twin)
    counts = [(fight.load.hits, twin.state.hits), (ours["totals"][0, 0], twin.state.kills)]
    counts += [(len(ours[each]), len(theirs[each])) for each in ("enemies", "bullets", "orbs")]
    assert fight.load.hits > 500
    for expected, actual in counts:
        # Three standard deviations of the difference between two such counts.
        assert actual == pytest.approx(expected, abs=3 * (2 * expected) ** 0.5)


def test_a_rule_that_the_plain_game_lacks_is_an_error(stillfire):
    fight = started(stillfire, enemies=1, bullets=0)
    fight.world.add_batch(fight.world.gather(Enemy).entities, Homing(turn_rate=1, reach=1))
    with pytest.raises(NotImplementedError, match="no rule for Homing"):
        PlainGame(fight.scene, fight.app.step)
