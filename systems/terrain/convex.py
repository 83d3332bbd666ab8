"""Convex polygon geometry, in plain Python that numba can compile. Vectors are x + iy.

A polygon has a `corner`, an outward unit `normal` and a `depth` for each face. The face ends at
that corner, and lies that far from the origin.
"""

from typing import TypeVar

import numpy as np

from ecs import Array, Floats, math
from systems.limits import TINY
from systems.vectors import dot, length

Vectors = TypeVar("Vectors", complex, Array)


def offset_from_segment(offset: Vectors, way: Vectors) -> Vectors:
    """The vector to `offset` from the nearest point of the segment from the origin to `way`."""
    share = dot(offset, way) / (dot(way, way) + TINY)
    off: Vectors = offset - way * np.minimum(np.maximum(share, 0.0), 1.0)
    return off


def normals_of(corner: Array) -> Array:
    """The normals of a polygon around the origin."""
    normal = np.empty(len(corner), np.complex128)
    for face in range(len(corner)):
        across = (corner[face] - corner[face - 1]) * 1j
        normal[face] = across * math.copysign(1 / length(across), dot(corner[face], across))
    return normal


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
    if gap <= TINY:
        return normal[face], gap
    start = corner[face - 1]
    off = offset_from_segment(point - start, corner[face] - start)
    gap = length(off)
    return off * (1 / max(gap, TINY)), gap


def time_of_impact(normal: Array, depth: Floats, point: complex, way: complex) -> tuple[float, int]:
    """The share of its `way` at which a point enters a polygon, or inf, and by which face."""
    enters, leaves, entry = 0.0, 1.0, 0
    for face in range(len(normal)):
        gap, change = dot(point, normal[face]) - depth[face], dot(way, normal[face])
        if gap > 0 and change >= 0:
            return math.inf, face
        crossing = abs(gap) / (abs(change) + TINY)
        if gap > 0 and crossing > enters:
            enters, entry = crossing, face
        elif gap <= 0 < change:
            leaves = min(leaves, crossing)
    return enters if enters <= leaves else math.inf, entry


def tangent_around(normal: complex, offset: complex, heading: complex) -> complex:
    """The tangent of a face that leads round the side of the rock that `heading` passes.

    Projecting the heading onto the face would get stuck at the point nearest to the goal.
    """
    return normal * (1j if dot(heading, offset * 1j) >= 0 else -1j)


def clip_motion(motion: complex, normal: complex) -> complex:
    """Remove the part of a motion that points into a face."""
    return motion - normal * min(dot(motion, normal), 0.0)
