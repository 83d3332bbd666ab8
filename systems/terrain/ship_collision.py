"""The ship's swept collision with rocks. Points and directions are x + iy."""

import numpy as np

from components.rocks import HullShape, RockIndex, RockRules
from components.ship import Autopilot, Controls, Ship
from ecs import Array, Clock, Collider, Floats, Indices, Position, Tick, Velocity, system
from systems.terrain.convex import normals_of, separation, tangent_around, time_of_impact
from systems.vectors import dot, length, turned

# The hull rests this far off a face, so that sliding along it is no collision.
_SKIN = 1e-3
_MOST_SLIDES = 4


@system(clock=Clock.SIM)
def note_departures(tick: Tick) -> None:
    for _, (hull, at) in tick.world.each(HullShape, Position):
        hull.from_x, hull.from_y = at.x, at.y


@system(clock=Clock.SIM)
def block_hulls(tick: Tick) -> None:
    """Sweeps the hull along all of this step's motion, whatever caused it, so nothing tunnels."""
    index = tick.world.resource(RockIndex)
    if not len(index.centre):
        return
    for _, (hull, ship, at, velocity) in tick.world.each(HullShape, Ship, Position, Velocity):
        if (outline := hull.outline) is None:
            continue
        start = complex(hull.from_x, hull.from_y)
        way = complex(at.x, at.y) - start
        if not len(rocks := _near(index, start, length(way) + outline.reach)):
            continue
        normal, depth = _minkowski_sum(index, rocks, turned(outline.points, ship.heading))
        end, faces = _slide(start, way, normal, depth + dot(index.centre[rocks, None], normal))
        speed = complex(velocity.x, velocity.y)
        for face in faces:
            speed = _clip_motion(speed, face)
        if faces:
            at.x, at.y, velocity.x, velocity.y = end.real, end.imag, speed.real, speed.imag


@system(clock=Clock.SIM)
def skirt_rocks(tick: Tick) -> None:
    """Turn the autopilot along the face of a rock that it is about to fly into."""
    world, index = tick.world, tick.world.resource(RockIndex)
    if not len(index.centre):
        return
    for _, (_, controls, at, body) in world.each(Autopilot, Controls, Position, Collider):
        place, berth = complex(at.x, at.y), body.radius + world.resource(RockRules).berth
        if not len(rocks := _near(index, place, berth)):
            continue
        offset, course = place - index.centre[rocks], complex(controls.x, controls.y)
        normal, gap = separation(index, rocks, offset)
        if gap[row := gap.argmin()] < berth and dot(course, normal[row]) < 0:
            course = complex(tangent_around(normal[row], offset[row], course)) * length(course)
            controls.x, controls.y = course.real, course.imag


def _near(index: RockIndex, place: complex, distance: float) -> Indices:
    return (length(index.centre - place) < index.reach + distance).nonzero()[0]


def _minkowski_sum(index: RockIndex, rocks: Indices, hull: Array) -> tuple[Array, Floats]:
    """The faces of each rock grown by the hull. The ship's centre cannot enter these."""
    normal = np.hstack([index.normal[rocks], np.tile(-normals_of(hull), (len(rocks), 1))])
    rock_reach = dot(index.corner[rocks, None, :], normal[..., None]).max(axis=-1)
    return normal, rock_reach - dot(hull, normal[..., None]).min(axis=-1)


def _slide(
    place: complex, way: complex, normal: Array, depth: Floats
) -> tuple[complex, list[complex]]:
    """Where a point ends up, and the normals of the faces that it met on the way."""
    faces: list[complex] = []
    for _ in range(_MOST_SLIDES):
        gap = dot(place, normal) - depth
        shares, entered = time_of_impact(gap, dot(way, normal))
        rock = shares.argmin()
        if (share := float(shares[rock])) > 1:
            return place + way, faces
        # A hull that has turned into a rock starts inside it, and leaves by the nearest face.
        face = entered[rock] if share else gap[rock].argmax()
        faces.append(complex(normal[rock, face]))
        place += way * share + faces[-1] * (_SKIN - min(float(gap[rock, face]), 0.0))
        way = _clip_motion(way * (1 - share), faces[-1])
    return place, faces


def _clip_motion(motion: complex, normal: complex) -> complex:
    """Remove the part of a motion that points into a face."""
    return motion - normal * min(dot(motion, normal), 0.0)
