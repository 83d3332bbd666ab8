"""Steering that keeps a crowd from piling up."""

import numpy as np

from ecs import math
from ecs._util.arrays import Floats, Ids
from ecs.spatial import Grid
from ecs.stock.bodies.components import Body, Solid
from ecs.stock.collision import Collider
from ecs.world import World

_MARGIN = 0.5  # of the distance at which two touch: where one starts to brake for the other
_NEIGHBOURS = 12  # a sample, so that a pile costs no more than a crowd
_PASSES = 3
_SOLID_ROOM = 0.6  # of its diagonal. It must back off before corners meet, or two wedge in a door
_NUDGE = 0.02  # parts two in one place, and breaks up a queue that is exactly straight
_GOLDEN_ANGLE = 2.399963229728653


def radii_of(world: World, ids: Ids) -> Floats:
    """The room that each takes, by its `Body` or else its `Collider`. A `Solid` takes more."""
    radius = np.zeros(len(ids))
    if (rows := world.has_batch(ids, Collider)).any():
        radius[rows] = world.read(ids[rows], Collider).radius
    if (rows := world.has_batch(ids, Body)).any():
        body = world.read(ids[rows], Body)
        radius[rows] = np.maximum(body.w, body.h) / 2
    if (rows := world.has_batch(ids, Solid)).any():
        solid = world.read(ids[rows], Solid)
        radius[rows] = np.maximum(radius[rows], math.hypot(solid.w, solid.h) * _SOLID_ROOM)
    return radius


def kept_apart(here: Floats, radius: Floats, way: Floats, left: Floats) -> Floats:
    """Each `way`, less what would take it into a neighbour, and no longer than 1.

    Of two, the one with further `left` to go gives way. So nobody is pressed from behind, and
    no doorway jams.
    """
    if len(sized := radius.nonzero()[0]) < 2:
        return way
    crowd = Grid(here[0, sized], here[1, sized], radius[sized] * (1 + _MARGIN))
    own, other = (sized[rows] for rows in crowd.neighbours(limit=_NEIGHBOURS))
    yields = (left[own] > left[other]) | ((left[own] == left[other]) & (own > other))
    if not yields.any():
        return way
    own, other = own[yields], other[yields]
    touching = radius[own] + radius[other]
    # By row and not by id, since what spawns again after a rewind gets other ids.
    nudge = np.array(math.sincos(own * _GOLDEN_ANGLE)) * touching * _NUDGE
    towards, distance = unit(here[:, other] - here[:, own] + nudge)
    allowed = np.maximum((distance / touching - 1) / _MARGIN, -1)  # below 0, it has to back off
    for _ in range(_PASSES):
        excess = np.maximum(way[0, own] * towards[0] + way[1, own] * towards[1] - allowed, 0)
        blockers = np.maximum(np.bincount(own, excess > 0, len(left)), 1)
        way = (
            way
            - np.array([np.bincount(own, excess * each, len(left)) for each in towards]) / blockers
        )
    direction, length = unit(way)
    return np.where(length > 1, direction, way)


def unit(vectors: Floats) -> tuple[Floats, Floats]:
    """Rows of x and y at a length of 1 or 0, and the lengths that they had."""
    length = math.hypot(vectors[0], vectors[1])
    return vectors / np.where(length > 0, length, 1.0), length
