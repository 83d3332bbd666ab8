from components.ship import Ship
from ecs import TimeZone
from systems.sandbox.zones import zones


def listed(world):
    return sorted(zone[:4] for zone in zones(world))


def test_each_zone_is_where_it_acts_and_as_large(sandbox, world):
    ship = int(world.gather(Ship).entities[0])
    sandbox.move(ship, 5, 6)
    world.spawn(TimeZone(0.5, 70, label="warp"), parent=ship)
    sandbox.place("hub", 400, 0)
    sandbox.place("puddle", 0, 300)
    assert listed(world) == [
        ("hub", 400, 0, 125),
        ("puddle", 0, 300, 80),
        ("shelter", 400, 0, 330),
        ("warp: time at 0.5x", 5, 6, 70),
    ]


def test_a_trap_says_how_it_stands(sandbox, world, game):
    sandbox.place("orb_trap", 0, 0)
    assert listed(world) == [("ambush", 0, 0, 190), ("trap", 0, 0, 56)]
    game.frames(6)
    assert listed(world) == [("sprung trap", 0, 0, 56)]
    sandbox.undo_trigger()
    assert listed(world)[-1][0] == "trap, off until you leave"
