"""Convex polygon geometry. Points and directions are x + iy, and faces are the last axis."""

import numpy as np

from components.rocks import RockIndex
from ecs import Array, Floats, Indices
from systems.limits import TINY
from systems.vectors import dot, length


def offset_from_segment(offset: Array, way: Array) -> Array:
    """The vector to `offset` from the nearest point of the segment from the origin to `way`."""
    share = dot(offset, way) / (dot(way, way) + TINY)
    off: Array = offset - way * np.minimum(np.maximum(share, 0), 1)
    return off


def separation(index: RockIndex, rock: Indices, offset: Array) -> tuple[Array, Floats]:
    """The direction in which each point leaves its rock, and how far outside it already is."""
    gaps = dot(offset[:, None], index.normal[rock]) - index.depth[rock]
    face, gap = gaps.argmax(axis=1), gaps.max(axis=1)
    start, outside = index.corner[rock, face - 1], gap > TINY
    off = offset_from_segment(offset - start, index.corner[rock, face] - start)
    gap = np.where(outside, length(off), gap)
    return np.where(outside, off * (1 / np.maximum(gap, TINY)), index.normal[rock, face]), gap


def normals_of(corners: Array) -> Array:
    """The outward unit vector of the face that ends at each corner, around the origin."""
    across = (corners - np.roll(corners, 1)) * 1j
    normals: Array = across * (np.sign(dot(corners, across)) / length(across))
    return normals


def time_of_impact(gap: Floats, change: Floats) -> tuple[Floats, Indices]:
    """When each path enters its polygon, from 0 to 1 or else inf, and by which face.

    It starts `gap` outside each face, and ends `gap + change` outside.
    """
    outside = gap > 0
    crossing = np.abs(gap) / (np.abs(change) + TINY)
    enters = np.where(outside, np.where(change < 0, crossing, np.inf), 0.0)
    leaves = np.where(~outside & (change > 0), crossing, 1.0).min(axis=-1, initial=1.0)
    last = enters.max(axis=-1)
    return np.where(last <= leaves, last, np.inf), enters.argmax(axis=-1)


def tangent_around(normal: Array, offset: Array, heading: Array | complex) -> Array:
    """The tangent of a face that leads round the side of the rock that `heading` passes.

    Projecting the heading onto the face would get stuck at the point nearest to the goal.
    """
    tangent: Array = normal * np.where(dot(heading, offset * 1j) >= 0, 1j, -1j)
    return tangent
