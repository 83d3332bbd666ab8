"""Charting the rocks, and finding those near a place. Places are x + iy."""

import numpy as np

from components.rocks import OutlineDef, Rock, RockChart
from ecs import Array, Floats, Indices, Mask, Position, World
from systems.terrain.convex import along, normals_of

# Rocks stand still, so filing them once by strips of x and of y beats making a `Grid` every step.
# The strips wrap around, and list each rock that comes within `_MARGIN` of them.
_STRIPS, _STRIP_WIDTH, _MARGIN = 64, 48.0, 24.0


def draw_chart(world: World) -> RockChart:
    rocks = world.gather(Rock, Position)
    rock, at, rows = rocks[Rock], rocks[Position], rocks[Rock].outline.nonzero()[0]
    if not len(rows):
        return RockChart()
    kinds, kind = np.unique(rock.outline[rows], return_inverse=True)
    outlines = world.catalog(OutlineDef).items
    shapes = [outline.points for index in kinds if (outline := outlines[index])]
    # One with fewer faces than the rest repeats its last.
    faces, turn = np.arange(max(map(len, shapes))), np.exp(1j * rock.angle[rows, None])
    corner = np.array([shape.take(faces, mode="clip") for shape in shapes])[kind] * turn
    normal = np.array([normals_of(shape).take(faces, mode="clip") for shape in shapes])[kind] * turn
    x, y, reach = at.x[rows], at.y[rows], np.abs(corner).max(axis=1)
    strips = _file(x, reach + _MARGIN), _file(y, reach + _MARGIN)
    return RockChart(x + 1j * y, reach, corner, normal, along(corner, normal), *strips)


def rocks_near(
    chart: RockChart, x: Floats, y: Floats, radius: Floats
) -> tuple[Indices, Indices, Array]:
    """Each circle and rock that might touch, and the circle's offset from the rock's centre."""
    listed = chart.across.take(_strip(x) % _STRIPS, axis=0)
    listed &= chart.down.take(_strip(y) % _STRIPS, axis=0)
    listed[radius > _MARGIN] = True
    row, rock = np.divmod(listed.ravel().nonzero()[0], len(chart.centre))
    offset = x[row] + 1j * y[row] - chart.centre[rock]
    close = (np.abs(offset) <= chart.reach[rock] + radius[row]).nonzero()[0]
    return row[close], rock[close], offset[close]


def _strip(coordinate: Floats) -> Indices:
    return (coordinate / _STRIP_WIDTH).astype(np.int64)


def _file(middle: Floats, reach: Floats) -> Mask:
    first, last = _strip(middle - reach), _strip(middle + reach)
    listed: Mask = (np.arange(_STRIPS)[:, None] - first) % _STRIPS <= last - first
    return listed
