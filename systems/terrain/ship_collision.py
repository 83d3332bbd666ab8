"""The ship's swept collision with rocks. Points and directions are x + iy."""

from components.rocks import HullShape, RockRules
from components.ship import Autopilot, Controls, Ship
from ecs import Clock, Collider, Position, Tick, Velocity, system
from systems.terrain.backend import backend
from systems.terrain.rock_index import rocks_in


@system(clock=Clock.SIM)
def note_departures(tick: Tick) -> None:
    for _, (hull, at) in tick.world.each(HullShape, Position):
        hull.from_x, hull.from_y = at.x, at.y


@system(clock=Clock.SIM)
def block_hulls(tick: Tick) -> None:
    """Sweeps the hull along all of this step's motion, whatever caused it, so nothing tunnels."""
    if (rocks := rocks_in(tick.world)) is None:
        return
    for _, (hull, ship, at, velocity) in tick.world.each(HullShape, Ship, Position, Velocity):
        if outline := hull.outline:
            start, end = complex(hull.from_x, hull.from_y), complex(at.x, at.y)
            place, kept = backend().sweep_hull(
                rocks, outline.points, ship.heading, start, end, complex(velocity.x, velocity.y)
            )
            if place != end:
                at.x, at.y, velocity.x, velocity.y = place.real, place.imag, kept.real, kept.imag


@system(clock=Clock.SIM)
def skirt_rocks(tick: Tick) -> None:
    """Turn the autopilot along the face of a rock that it is about to fly into."""
    world = tick.world
    if (rocks := rocks_in(world)) is None:
        return
    for _, (_, controls, at, body) in world.each(Autopilot, Controls, Position, Collider):
        place, course = complex(at.x, at.y), complex(controls.x, controls.y)
        course = backend().skirt(
            rocks, place, course, body.radius + world.resource(RockRules).berth
        )
        controls.x, controls.y = course.real, course.imag
