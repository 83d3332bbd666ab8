import pytest

from components.actions import Boost
from components.combat import Health
from components.experience import GainXp
from components.sectors import Sector
from components.ship import Ship
from systems.sandbox.settings import all_settings
from systems.ship.lookup import ship_stats


def hull(world):
    return next(health for _, (_, health) in world.each(Ship, Health))


def test_every_dial_reads_back_at_both_ends_of_its_range(sandbox, world, game):
    for name, dial in all_settings(world).items():
        if name != "boss_hull":
            usual = sandbox.get(name)
            for value in map(dial.kind, (dial.least, dial.most, usual)):
                sandbox.set(name, value)
                assert sandbox.get(name) == value
            game.frames()


def test_a_stat_is_set_at_once_and_cards_add_to_it(mission, sandbox, world, game):
    mission.pause()
    sandbox.set("damage", 3)
    sandbox.set("hull", 250)
    assert (ship_stats(world).damage, hull(world).hull, hull(world).maximum) == (3, 250, 250)
    mission.resume()
    mission.scene.send(Boost(stat="damage", amount=0.5))
    game.frames()
    assert (sandbox.get("damage"), ship_stats(world).damage) == (3, 3.5)


def test_a_knob_multiplies_with_the_sectors(sandbox):
    sandbox.set("sector", 2)
    usual = sandbox.sector.difficulty["enemy_hull"]
    sandbox.set("enemy_hull", 2)
    sandbox.set("duration", 0.5)
    sandbox.set("sector", 2)
    assert usual > 1
    assert (sandbox.sector.difficulty["enemy_hull"], sandbox.sector.duration) == (2 * usual, 120)


def test_nothing_comes_until_there_is_a_spawn_rate(sandbox, game):
    game.seconds(1)
    assert sandbox.sector.enemies == 0
    sandbox.set("spawn_rate", 50)
    game.seconds(1)
    assert sandbox.sector.enemies == pytest.approx(1.2 * 50, abs=11)


def test_a_sector_ends_only_while_its_clock_runs(sandbox, world, game):
    world.resource(Sector).elapsed = 239.99
    game.frames(5)
    assert (sandbox.sector.elapsed, sandbox.sector.cleared) == (239.99, False)
    sandbox.set("clock", True)
    game.frames()
    assert sandbox.sector.cleared


@pytest.mark.parametrize(("level_ups", "phase"), [(False, "playing"), (True, "levelup")])
def test_a_level_offers_cards_only_if_asked_to(mission, sandbox, game, level_ups, phase):
    sandbox.set("level_ups", level_ups)
    mission.scene.send(GainXp(60))
    game.frames(3)
    assert (sandbox.sector.level, mission.phase) == (2, phase)


@pytest.mark.parametrize(("sectors", "boss"), [((3, 4), None), ((5, 3), "The Warden")])
def test_only_the_last_of_several_sectors_brings_its_boss(sandbox, game, sectors, boss):
    sandbox.set("stopped", True)
    for number in sectors:
        sandbox.set("sector", number)
    sandbox.set("stopped", False)
    game.frames(2)
    assert (sandbox.boss and sandbox.boss.title) == boss
    assert sandbox.sector.enemies == (4 if boss else 0)  # with its three pylons
