"""The broad phase for rocks: a spatial index, and queries on it. Points are x + iy."""

from typing import NamedTuple

import numpy as np

from components.rocks import OutlineDef, Rock, RockIndex
from ecs import Array, Floats, Indices, Mask, Position, World
from ecs.spatial.convex import faces_of
from ecs.spatial.vectors import dot, length, turned

# Rocks stand still, so indexing them once by strips of x and y beats making a `Grid` every step.
# The strips wrap around, and list each rock that comes within `MARGIN` of them.
STRIPS, STRIP_WIDTH, MARGIN = 64, 48.0, 24.0


class Rocks(NamedTuple):
    """The arrays of a `RockIndex`, in a form that a kernel can take."""

    centre: Array
    reach: Floats
    corner: Array
    normal: Array
    depth: Floats
    across: Mask
    down: Mask


def rocks_in(world: World) -> Rocks | None:
    """None if there is no rock."""
    of = world.resource(RockIndex)
    if not len(of.centre):
        return None
    return Rocks(of.centre, of.reach, of.corner, of.normal, of.depth, of.across, of.down)


def build_rock_index(world: World) -> RockIndex:
    rocks = world.gather(Rock, Position)
    rock, at, rows = rocks[Rock], rocks[Position], rocks[Rock].outline.nonzero()[0]
    if not len(rows):
        return RockIndex()
    kinds, kind = np.unique(rock.outline[rows], return_inverse=True)
    outlines = world.catalog(OutlineDef).items
    shapes = [outline.points for index in kinds if (outline := outlines[index])]
    # One with fewer faces than the rest repeats its last.
    faces, angle = np.arange(max(map(len, shapes))), rock.angle[rows, None]
    corner = np.array([shape.take(faces, mode="clip") for shape in shapes])[kind]
    normal = np.array([faces_of(shape)[0].take(faces, mode="clip") for shape in shapes])[kind]
    corner, normal = turned(corner, angle), turned(normal, angle)
    x, y, reach = at.x[rows], at.y[rows], length(corner).max(axis=1)
    strips = _strips_covered(x, reach + MARGIN), _strips_covered(y, reach + MARGIN)
    return RockIndex(x + 1j * y, reach, corner, normal, dot(corner, normal), *strips)


def rocks_near(rocks: Rocks, x: Floats, y: Floats, radius: Floats) -> list[tuple[int, int]]:
    """The row of each circle and of each rock that it might touch, in order."""
    listed = rocks.across.take(_strip(x) % STRIPS, axis=0)
    listed &= rocks.down.take(_strip(y) % STRIPS, axis=0)
    listed[radius > MARGIN] = True
    row, rock = listed.nonzero()
    if not len(row):
        return []
    offset, reach = x[row] + 1j * y[row] - rocks.centre[rock], rocks.reach[rock] + radius[row]
    close = dot(offset, offset) <= reach * reach
    return list(zip(row[close].tolist(), rock[close].tolist(), strict=True))


def rocks_within(rocks: Rocks, place: complex, distance: float) -> list[int]:
    """The rows of those that might be nearer to one place than `distance`."""
    offset, reach = rocks.centre - place, rocks.reach + distance
    near: list[int] = (dot(offset, offset) < reach * reach).nonzero()[0].tolist()
    return near


def _strip(coordinate: Floats) -> Indices:
    return (coordinate / STRIP_WIDTH).astype(np.int64)


def _strips_covered(middle: Floats, reach: Floats) -> Mask:
    first, last = _strip(middle - reach), _strip(middle + reach)
    listed: Mask = (np.arange(STRIPS)[:, None] - first) % STRIPS <= last - first
    return listed
