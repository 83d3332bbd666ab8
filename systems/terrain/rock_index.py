"""The broad phase for rocks: a spatial index, and queries on it. Points are x + iy."""

import numpy as np

from components.rocks import OutlineDef, Rock, RockIndex
from ecs import Array, Floats, Indices, Mask, Position, World
from systems.terrain.convex import normals_of
from systems.vectors import dot, length, turned

# Rocks stand still, so indexing them once by strips of x and y beats making a `Grid` every step.
# The strips wrap around, and list each rock that comes within `_MARGIN` of them.
_STRIPS, _STRIP_WIDTH, _MARGIN = 64, 48.0, 24.0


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
    normal = np.array([normals_of(shape).take(faces, mode="clip") for shape in shapes])[kind]
    corner, normal = turned(corner, angle), turned(normal, angle)
    x, y, reach = at.x[rows], at.y[rows], length(corner).max(axis=1)
    strips = _strips_covered(x, reach + _MARGIN), _strips_covered(y, reach + _MARGIN)
    return RockIndex(x + 1j * y, reach, corner, normal, dot(corner, normal), *strips)


def rocks_near(
    rock_index: RockIndex, x: Floats, y: Floats, radius: Floats
) -> tuple[Indices, Indices, Array]:
    """Each circle and rock that might touch, and the circle's offset from the rock's centre."""
    listed = rock_index.across.take(_strip(x) % _STRIPS, axis=0)
    listed &= rock_index.down.take(_strip(y) % _STRIPS, axis=0)
    listed[radius > _MARGIN] = True
    row, rock = np.divmod(listed.ravel().nonzero()[0], len(rock_index.centre))
    offset = x[row] + 1j * y[row] - rock_index.centre[rock]
    close = (length(offset) <= rock_index.reach[rock] + radius[row]).nonzero()[0]
    return row[close], rock[close], offset[close]


def _strip(coordinate: Floats) -> Indices:
    return (coordinate / _STRIP_WIDTH).astype(np.int64)


def _strips_covered(middle: Floats, reach: Floats) -> Mask:
    first, last = _strip(middle - reach), _strip(middle + reach)
    listed: Mask = (np.arange(_STRIPS)[:, None] - first) % _STRIPS <= last - first
    return listed
