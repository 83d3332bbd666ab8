import pytest

from components.chunks import Chunk
from components.ship import Ship
from ecs import Position
from systems.sandbox.terrain import piece_at, placeable


@pytest.fixture
def ship(world):
    return int(world.gather(Ship).entities[0])


@pytest.fixture
def generated(sandbox):
    sandbox.set("terrain", 1)
    sandbox.regenerate(7)
    return sandbox.terrain


def layout(pieces):
    return [piece[1:] for piece in pieces]


def test_everything_can_be_placed_moved_and_removed(sandbox, world, game):
    for name in placeable(world):
        entity = sandbox.place(name, 500, 0)
        sandbox.move(entity, 0, 500)
        game.frames()
        assert [(each.entity, each.x, each.y) for each in sandbox.terrain] == [(entity, 0, 500)]
        sandbox.remove(entity)
    assert sandbox.terrain == []


def test_a_moved_rock_is_solid_where_it_now_is(mission, sandbox, world, ship, game):
    rock = sandbox.place("crag", 0, 400)
    game.frames()
    sandbox.move(rock, 90, 0)
    mission.steer(1, 0)
    game.seconds(0.35)
    assert world.get(ship, Position).x < 25


def test_a_placed_trap_springs(sandbox, game):
    sandbox.place("orb_trap", 0, 0)
    game.until(lambda: sandbox.sector.enemies == 12, seconds=2)


def test_a_seed_gives_its_terrain_again_without_what_was_placed(sandbox, generated):
    assert {"rock", "hub", "spoke"} <= {piece.kind for piece in generated}
    sandbox.place("crate", 0, 50)
    sandbox.regenerate()
    assert layout(sandbox.terrain) != layout(generated)
    sandbox.regenerate(7)
    assert layout(sandbox.terrain) == layout(generated)
    assert sandbox.sector.terrain_seed == 7


def test_edits_to_generated_terrain_outlast_flying_away(sandbox, world, ship, generated, game):
    rock, hub = (next(each for each in generated if each.kind == kind) for kind in ("rock", "hub"))
    sandbox.move(rock.entity, 0, 200)
    sandbox.remove(hub.entity)
    for x in 50_000, 0:
        sandbox.move(ship, x, 0)
        game.frames(7)
    assert piece_at(world, 0, 200).entity == rock.entity
    assert (hub.kind, hub.x, hub.y) not in [piece[1:4] for piece in sandbox.terrain]


def test_the_smallest_piece_is_the_one_picked(sandbox, world):
    crate, hub = sandbox.place("crate", 420, 0), sandbox.place("hub", 400, 0)
    assert [piece_at(world, x, 0).entity for x in (420, 380)] == [crate, hub]
    assert piece_at(world, 0, 0) is None


def test_the_ship_and_the_games_own_entities_stay(sandbox, world, ship, generated):
    with pytest.raises(ValueError, match="the ship cannot be removed"):
        sandbox.remove(ship)
    with pytest.raises(ValueError, match="is not terrain, an enemy or the ship"):
        sandbox.remove(world.gather(Chunk).entities[0])
