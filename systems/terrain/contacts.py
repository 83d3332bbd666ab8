"""How bodies, bullets and hulls meet rocks. Vectors are x + iy.

`kernels` compiles these very functions, so they use only what numba can compile.
"""

import numpy as np

from ecs import Array, Floats, math
from systems.terrain.convex import (
    clip_motion,
    extent,
    nearest_face,
    normals_of,
    separation,
    tangent_around,
    time_of_impact,
)
from systems.terrain.rock_index import Rocks, rocks_near, rocks_within
from systems.vectors import dot, length, turned

# The hull rests this far off a face, so that sliding along it is no collision.
_SKIN = 1e-3
_MOST_SLIDES = 4


def push_out(
    rocks: Rocks, x: Floats, y: Floats, radius: Floats, vx: Floats, vy: Floats, dt: float
) -> bool:
    """Move circles out of the rocks, and say whether any moved.

    One that was blocked takes the rest of its step sideways.
    """
    moved = False
    for row, rock in rocks_near(rocks, x, y, radius):
        offset = complex(x[row], y[row]) - rocks.centre[rock]
        normal, gap = separation(rocks.corner[rock], rocks.normal[rock], rocks.depth[rock], offset)
        sunk = radius[row] - gap
        if sunk <= 0:
            continue
        push, velocity = normal * sunk, complex(vx[row], vy[row])
        inward = -dot(velocity, normal)
        if inward > 0:
            # The penetration depth gives its time of flight, whatever its time scale.
            tangent, blocked = tangent_around(normal, offset, velocity), min(sunk / inward, dt)
            push += tangent * ((length(velocity) - dot(velocity, tangent)) * blocked)
        x[row] += push.real
        y[row] += push.imag
        moved = True
    return moved


def impacts(
    rocks: Rocks, x: Floats, y: Floats, vx: Floats, vy: Floats, dt: Floats
) -> list[tuple[int, float]]:
    """The row of each point that meets a rock in this step, and how much of the step it flies."""
    found: list[tuple[int, float]] = []
    for row, rock in rocks_near(rocks, x, y, np.sqrt(vx * vx + vy * vy) * dt):
        offset = complex(x[row], y[row]) - rocks.centre[rock]
        way = complex(vx[row], vy[row]) * dt[row]
        share, _ = time_of_impact(rocks.normal[rock], rocks.depth[rock], offset, way)
        if share > 1:
            continue
        if found and found[-1][0] == row:
            share = min(share, found.pop()[1])
        found.append((row, share))
    return found


def sweep_hull(
    rocks: Rocks, outline: Array, heading: float, start: complex, end: complex, velocity: complex
) -> tuple[complex, complex]:
    """Where a hull gets to on its way from `start` to `end`, and the velocity that it keeps."""
    place, way, reach = start, end - start, 0.0
    for corner in outline:
        reach = max(reach, length(corner))
    near = rocks_within(rocks, start, length(way) + reach)
    if not near:
        return end, velocity
    hull = np.array([turned(corner, heading) for corner in outline])
    grown = [grow_rock(rocks, rock, hull) for rock in near]
    for slide in range(_MOST_SLIDES):
        share, face, first = math.inf, 0, 0
        for each in range(len(grown)):
            when, entry = time_of_impact(grown[each][0], grown[each][1], place, way)
            if when < share:
                share, face, first = when, entry, each
        if share > 1:
            return place + way if slide else end, velocity
        normal, depth = grown[first]
        gap = 0.0
        if share == 0:  # it has turned into the rock, and leaves by the nearest face
            face, gap = nearest_face(normal, depth, place)
        place += way * share + normal[face] * (_SKIN - gap)
        way = clip_motion(way * (1 - share), normal[face])
        velocity = clip_motion(velocity, normal[face])
    return place, velocity


def grow_rock(rocks: Rocks, rock: int, hull: Array) -> tuple[Array, Floats]:
    """The faces of the Minkowski sum of a rock and a hull, which the hull's centre cannot enter."""
    own, hulls = rocks.normal[rock], normals_of(hull)
    normal = np.empty(len(own) + len(hulls), np.complex128)
    depth = np.empty(len(normal))
    for face in range(len(normal)):
        out = normal[face] = own[face] if face < len(own) else -hulls[face - len(own)]
        grown = extent(rocks.corner[rock], out) + extent(hull, -out)
        depth[face] = grown + dot(rocks.centre[rock], out)
    return normal, depth


def skirt(rocks: Rocks, place: complex, course: complex, berth: float) -> complex:
    """The course, turned along the nearest rock within `berth` if it leads into that rock."""
    skirting, least = course, berth
    for rock in rocks_within(rocks, place, berth):
        offset = place - rocks.centre[rock]
        normal, gap = separation(rocks.corner[rock], rocks.normal[rock], rocks.depth[rock], offset)
        if gap < least:
            along = tangent_around(normal, offset, course) * length(course)
            skirting, least = along if dot(course, normal) < 0 else course, gap
    return skirting
