"""Arithmetic on convex polygons. Places and directions are x + iy, and faces are the last axis."""

import numpy as np

from components.rocks import RockChart
from ecs import Array, Floats, Indices
from systems.limits import TINY


def along(vector: Array | complex, direction: Array) -> Floats:
    product: Floats = (vector * direction.conjugate()).real
    return product


def off_segment(offset: Array, way: Array) -> Array:
    """To `offset`, from the nearest point of the line that runs `way` from the origin."""
    share = along(offset, way) / (along(way, way) + TINY)
    off: Array = offset - way * np.minimum(np.maximum(share, 0), 1)
    return off


def way_out(chart: RockChart, rock: Indices, offset: Array) -> tuple[Array, Floats]:
    """The direction in which each point leaves its rock, and how far outside it already is."""
    gaps = along(offset[:, None], chart.normal[rock]) - chart.depth[rock]
    face, gap = gaps.argmax(axis=1), gaps.max(axis=1)
    start, outside = chart.corner[rock, face - 1], gap > TINY
    off = off_segment(offset - start, chart.corner[rock, face] - start)
    gap = np.where(outside, np.abs(off), gap)
    return np.divide(off, gap, out=chart.normal[rock, face], where=outside), gap


def normals_of(corners: Array) -> Array:
    """The outward unit vector of the face that ends at each corner, around the origin."""
    across = (corners - np.roll(corners, 1)) * 1j
    normals: Array = across / np.abs(across) * np.sign(along(corners, across))
    return normals


def entry(gap: Floats, change: Floats) -> tuple[Floats, Indices]:
    """When each path enters its polygon, from 0 to 1 or else inf, and by which face.

    It starts `gap` outside each face, and ends `gap + change` outside.
    """
    outside = gap > 0
    crossing = np.abs(gap) / (np.abs(change) + TINY)
    enters = np.where(outside, np.where(change < 0, crossing, np.inf), 0.0)
    leaves = np.where(~outside & (change > 0), crossing, 1.0).min(axis=-1, initial=1.0)
    last = enters.max(axis=-1)
    return np.where(last <= leaves, last, np.inf), enters.argmax(axis=-1)


def way_round(normal: Array, offset: Array, heading: Array | complex) -> Array:
    """The direction along a face that keeps to the side of the centre that `heading` passes.

    Sliding the way that the heading leans would end at the point nearest to what is behind it.
    """
    tangent: Array = normal * np.where(along(heading, offset * 1j) >= 0, 1j, -1j)
    return tangent
