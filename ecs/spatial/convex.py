"""Sweeps against convex polygons, in plain Python that numba can compile. Vectors are x + iy.

A polygon is three arrays, with a `corner`, an outward unit `normal` and a `depth` for each face.
The face ends at that corner, and lies that far from the origin.

Example:
    ```python
    import numpy as np

    from ecs.spatial import convex

    normal, depth = convex.faces_of(np.array([10 - 5j, 20 - 5j, 20 + 5j, 10 + 5j]))
    share, face = convex.time_of_impact(normal, depth, point=0j, way=40 + 0j)
    assert (round(share, 9), normal[face]) == (0.25, -1)
    ```
"""

from functools import cache
from importlib import import_module
from typing import TypeVar

import numpy as np

from ecs import math
from ecs._util.arrays import Array, Floats
from ecs.spatial.vectors import dot, length, turned

__all__ = [
    "allow_in_kernels",
    "faces_of",
    "grown",
    "offset_from_segment",
    "separation",
    "slide",
    "time_of_impact",
]

Vectors = TypeVar("Vectors", complex, Array)

_TINY = 1e-12  # stands in for a length of 0 in a division
_SKIN = 1e-3  # a point rests this far off a face, so that sliding along it is no collision
_MOST_SLIDES = 4
_STRAIGHT = 1e-6  # the share of a polygon's size by which a corner may bend the wrong way


def offset_from_segment(offset: Vectors, way: Vectors) -> Vectors:
    """The vector to `offset` from the nearest point of the segment from the origin to `way`."""
    share = dot(offset, way) / (dot(way, way) + _TINY)
    off: Vectors = offset - way * np.minimum(np.maximum(share, 0.0), 1.0)
    return off


def faces_of(corner: Array) -> tuple[Array, Floats]:
    """The `normal` and `depth` of a polygon, whose corners go round it once, either way."""
    area = size = 0.0
    for face in range(len(corner)):
        edge = corner[face] - corner[face - 1]
        if not 0 < length(edge) < math.inf:
            raise ValueError("a polygon's corners must be finite, with none repeated")
        area += dot(corner[face] - corner[0], edge * 1j)
        size = max(size, length(edge))
    if area == 0:
        raise ValueError("a polygon needs three corners that are not in a line")
    normal, depth = np.empty(len(corner), np.complex128), np.empty(len(corner))
    for face in range(len(corner)):
        across = (corner[face] - corner[face - 1]) * 1j
        normal[face] = across * math.copysign(1 / length(across), area)
        depth[face] = dot(corner[face], normal[face])
        if extent(corner, normal[face]) > depth[face] + size * _STRAIGHT:
            raise ValueError("the corners must go round a convex polygon, in order")
    return normal, depth


def grown(corner: Array, normal: Array, centre: complex, shape: Array) -> tuple[Array, Floats]:
    """The faces that the origin of a `shape` cannot pass, around a polygon moved to `centre`.

    This is their Minkowski difference. Sweeping a point against it sweeps the whole shape.
    """
    shapes = faces_of(shape)[0]
    both = np.empty(len(normal) + len(shapes), np.complex128)
    depth = np.empty(len(both))
    for face in range(len(both)):
        out = both[face] = normal[face] if face < len(normal) else -shapes[face - len(normal)]
        depth[face] = extent(corner, out) + extent(shape, -out) + dot(centre, out)
    return both, depth


def extent(corner: Array, direction: complex) -> float:
    """How far a polygon reaches along a unit vector."""
    farthest = -math.inf
    for each in corner:
        farthest = max(farthest, dot(each, direction))
    return farthest


def nearest_face(normal: Array, depth: Floats, point: complex) -> tuple[int, float]:
    """The face that a point is farthest outside, or least inside, and how far outside it is."""
    nearest, widest = 0, -math.inf
    for face in range(len(normal)):
        gap = dot(point, normal[face]) - depth[face]
        if gap > widest:
            nearest, widest = face, gap
    return nearest, widest


def separation(
    corner: Array, normal: Array, depth: Floats, point: complex
) -> tuple[complex, float]:
    """The direction in which a point leaves a polygon, and how far outside it already is."""
    face, gap = nearest_face(normal, depth, point)
    if gap <= _TINY:
        return normal[face], gap
    start = corner[face - 1]
    off = offset_from_segment(point - start, corner[face] - start)
    gap = length(off)
    return off * (1 / max(gap, _TINY)), gap


def time_of_impact(normal: Array, depth: Floats, point: complex, way: complex) -> tuple[float, int]:
    """The share of its `way` at which a point enters a polygon, or inf, and by which face."""
    enters, leaves, entry = 0.0, 1.0, 0
    for face in range(len(normal)):
        gap, change = dot(point, normal[face]) - depth[face], dot(way, normal[face])
        if gap > 0 and change >= 0:
            return math.inf, face
        crossing = abs(gap) / (abs(change) + _TINY)
        if gap > 0 and crossing > enters:
            enters, entry = crossing, face
        elif gap <= 0 < change:
            leaves = min(leaves, crossing)
    return enters if enters <= leaves else math.inf, entry


def slide(
    polygons: list[tuple[Array, Floats]], start: complex, end: complex, velocity: complex
) -> tuple[complex, complex]:
    """Where a point gets to on its way from `start` to `end`, and the velocity that it keeps.

    It slides along each polygon that it meets. Those are given by their `normal` and `depth`.
    """
    place, way = start, end - start
    for slides in range(_MOST_SLIDES):
        share, face, first = math.inf, 0, 0
        for each in range(len(polygons)):
            when, entry = time_of_impact(polygons[each][0], polygons[each][1], place, way)
            if when < share:
                share, face, first = when, entry, each
        if share > 1:
            return place + way if slides else end, velocity
        normal, depth = polygons[first]
        gap = 0.0
        if share == 0:  # it began inside, and leaves by the nearest face
            face, gap = nearest_face(normal, depth, place)
        place += way * share + normal[face] * (_SKIN - gap)
        way = clip_motion(way * (1 - share), normal[face])
        velocity = clip_motion(velocity, normal[face])
    return place, velocity


def clip_motion(motion: complex, normal: complex) -> complex:
    """Remove the part of a motion that points into a face."""
    return motion - normal * min(dot(motion, normal), 0.0)


@cache
def allow_in_kernels() -> None:
    """Let kernels call this module's functions, and the `dot`, `length` and `turned` of vectors."""
    register = import_module("numba.extending").register_jitable(error_model="numpy")
    for function in (
        *(dot, length, turned, offset_from_segment, faces_of, grown, extent, nearest_face),
        *(separation, time_of_impact, slide, clip_motion),
    ):
        register(function)
