"""Moves that are no part of a step's motion, and so are not interpolated."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike

from ecs.stock.bodies.components import Solid
from ecs.stock.sprite import Sprite
from ecs.stock.transform import followers, place
from ecs.world import World
from ecs.world.id_arrays import as_ids
from ecs.world.position import Position


def teleport(world: World, entities: ArrayLike, x: ArrayLike, y: ArrayLike) -> None:
    """Move one entity or many, without interpolating their sprites from the old position.

    Children with a `LocalTransform` go along at once. A `Solid` pushes nothing on the way.
    """
    ids = as_ids(np.atleast_1d(entities))
    world.write(ids, Position, x=x, y=y)
    if len(carried := followers(world, world.core.hierarchy.descendants(ids.tolist()))):
        place(world, carried)
        ids = np.append(ids, carried)
    for kind in Sprite, Solid:
        world.write(ids[world.has_batch(ids, kind)], kind, last_x=math.nan, last_y=math.nan)


@contextmanager
def shown_at_once(world: World, entity: int) -> Iterator[None]:
    """What the block does to an entity's pose shows whole in the next picture, children and all.

    The rest of its motion is still interpolated.
    """
    family = [entity, *world.core.hierarchy.descendants([entity])]
    before = [
        (at, sprite, at.x, at.y, sprite.angle)
        for each in family
        if (at := world.try_get(each, Position)) and (sprite := world.try_get(each, Sprite))
    ]
    yield
    if len(carried := followers(world, family)):
        place(world, carried)
    for at, sprite, x, y, angle in before:
        sprite.last_x += at.x - x
        sprite.last_y += at.y - y
        sprite.last_angle += sprite.angle - angle
