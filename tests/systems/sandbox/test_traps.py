import pytest

from components.enemies import Enemy
from components.ship import Ship
from components.terrain import Incoming
from hitstop import MissionError


@pytest.fixture
def ship(world, sandbox):
    sandbox.set("god", True)
    return int(world.gather(Ship).entities[0])


def traps(sandbox):
    return [(each.entity, each.x, each.y) for each in sandbox.terrain if each.kind == "trap"]


@pytest.mark.parametrize(("seconds", "marks", "enemies"), [(0.2, 12, 1), (1.6, 0, 13)])
def test_undoing_takes_only_what_the_trap_brought(sandbox, world, game, seconds, marks, enemies):
    others, trap = sandbox.spawn("orb", 400, 0), sandbox.place("orb_trap", 10, 20)
    game.seconds(seconds)
    assert (traps(sandbox), world.count(Incoming), world.count(Enemy)) == ([], marks, enemies)
    assert sandbox.undo_trigger() == trap
    assert (traps(sandbox), world.count(Incoming)) == ([(trap, 10, 20)], 0)
    assert (world.gather(Enemy).entities.tolist(), sandbox.sector.kills) == (others, 0)


def test_it_springs_again_only_once_the_ship_has_left(sandbox, world, game, ship):
    sandbox.place("orb_trap", 0, 0)
    game.frames(6)
    sandbox.undo_trigger()
    for x, marks in (0, 0), (100, 0), (0, 12):
        sandbox.move(ship, x, 0)
        game.frames(12)
        assert world.count(Incoming) == marks


def test_the_latest_is_undone_first_until_none_is_left(sandbox, game, ship):
    second, first = sandbox.place("orb_trap", 200, 0), sandbox.place("charger_trap", 0, 0)
    game.frames(6)
    sandbox.move(ship, 200, 0)
    game.frames(6)
    assert [sandbox.undo_trigger(), sandbox.undo_trigger()] == [second, first]
    with pytest.raises(MissionError, match="no trap nearby has sprung"):
        sandbox.undo_trigger()


@pytest.mark.parametrize("undo", [False, True])
def test_a_chunk_remembers_whether_its_trap_was_put_back(sandbox, game, ship, undo):
    sandbox.set("terrain", 3)
    sandbox.regenerate(7)
    place = traps(sandbox)[0][1:]
    sandbox.move(ship, *place)
    game.frames(6)
    if undo:
        sandbox.undo_trigger()
    for x in 9000, place[0] + 150:
        sandbox.move(ship, x, place[1])
        game.frames(6)
    assert (place in [each[1:] for each in traps(sandbox)]) == undo


@pytest.mark.parametrize("start_over", ["regenerate", "reset", "sector"])
def test_new_terrain_leaves_nothing_to_undo(sandbox, game, start_over):
    sandbox.place("orb_trap", 0, 0)
    game.frames(6)
    sandbox.set("sector", 2) if start_over == "sector" else getattr(sandbox, start_over)()
    with pytest.raises(MissionError):
        sandbox.undo_trigger()


def test_a_snapshot_can_be_undone_from_as_well(mission, sandbox, world, game):
    sandbox.place("orb_trap", 0, 0)
    game.frames(6)
    marked = mission.scene.snapshot()
    sandbox.undo_trigger()
    mission.scene.restore(marked)
    game.seconds(1.5)
    assert world.count(Enemy) == 12
    sandbox.undo_trigger()
    assert world.count(Enemy) == 0
