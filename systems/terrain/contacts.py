"""How bodies, bullets and hulls meet rocks. Vectors are x + iy.

`kernels` compiles these very functions, so they use only what numba can compile.
"""

import numpy as np

from ecs import Array, Floats
from ecs.spatial.convex import grown, separation, slide, time_of_impact
from ecs.spatial.vectors import dot, length, turned
from systems.terrain.rock_index import Rocks, rocks_near, rocks_within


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
    reach = 0.0
    for corner in outline:
        reach = max(reach, length(corner))
    near = rocks_within(rocks, start, length(end - start) + reach)
    if not near:
        return end, velocity
    hull = np.array([turned(corner, heading) for corner in outline])
    faces = [
        grown(rocks.corner[rock], rocks.normal[rock], rocks.centre[rock], hull) for rock in near
    ]
    return slide(faces, start, end, velocity)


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


def tangent_around(normal: complex, offset: complex, heading: complex) -> complex:
    """The tangent of a face that leads round the side of the rock that `heading` passes.

    Projecting the heading onto the face would get stuck at the point nearest to the goal.
    """
    return normal * (1j if dot(heading, offset * 1j) >= 0 else -1j)
