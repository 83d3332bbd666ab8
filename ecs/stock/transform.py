"""`LocalTransform`, and the system that keeps a child attached to its parent."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from ecs import math
from ecs._util.arrays import Floats, Ids, Indices, Mask
from ecs._util.stored_names import stored_as
from ecs.app import Plugin, Scene, Tick, system
from ecs.stock.bodies.components import Solid
from ecs.stock.sprite import Sprite
from ecs.stock.watching import prepare_each
from ecs.time import Clock
from ecs.world import NO_ENTITY, Component, NonNegative, World
from ecs.world.position import Position


@stored_as("ecs.stock.transform.LocalTransform")
class LocalTransform(Component):
    """Where a child is, as its parent sees it. It follows, turns, scales and flips with the parent.

    Each step writes the child's `Position`, and the `angle`, `scale` and flips of its `Sprite`.
    The parent's are read from the same places. With no parent, the entity stays where it is.

    Example:
        ```python
        from ecs import LocalTransform, Position, Scene, Sprite, TransformPlugin

        scene = Scene()
        scene.add_plugin(TransformPlugin())
        knight = scene.world.spawn(Position(100, 0), Sprite(flip_x=True))
        sword = scene.world.spawn(LocalTransform(x=12), parent=knight)
        assert scene.world.get(sword, Position).x == 88
        ```
    """

    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0
    scale: NonNegative = 1.0
    flip_x: bool = False
    flip_y: bool = False


@dataclass(slots=True)
class _Poses:
    """Flip, then scale and turn, then move. A pose that `jumped` is not interpolated."""

    x: Floats
    y: Floats
    angle: Floats
    scale: Floats
    flip_x: Mask
    flip_y: Mask
    jumped: Mask

    @classmethod
    def local(cls, world: World, ids: Ids) -> Self:
        own = world.read(ids, LocalTransform)
        columns = own.x, own.y, own.angle, own.scale, own.flip_x, own.flip_y
        return cls(*map(np.copy, [*columns, np.zeros(len(ids), bool)]))

    @classmethod
    def in_world(cls, world: World, ids: Ids) -> Self:
        at, drawn = world.read(ids, Position), world.has_batch(ids, Sprite)
        sprite = world.read(ids[drawn], Sprite)
        angle, scale, flags = np.zeros(len(ids)), np.ones(len(ids)), np.zeros((3, len(ids)), bool)
        angle[drawn], scale[drawn] = sprite.angle, sprite.scale
        flags[:, drawn] = sprite.flip_x, sprite.flip_y, np.isnan(sprite.last_x)
        return cls(at.x, at.y, angle, scale, *flags)

    def __getitem__(self, rows: Indices) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    def put_under(self, parents: "_Poses", rows: Indices) -> None:
        x = np.where(parents.flip_x, -self.x[rows], self.x[rows]) * parents.scale
        y = np.where(parents.flip_y, -self.y[rows], self.y[rows]) * parents.scale
        cos, sin = math.cos(parents.angle), math.sin(parents.angle)
        self.x[rows] = parents.x + (x * cos - y * sin)
        self.y[rows] = parents.y + (x * sin + y * cos)
        mirrored = parents.flip_x != parents.flip_y
        self.angle[rows] = parents.angle + np.where(mirrored, -self.angle[rows], self.angle[rows])
        self.scale[rows] *= parents.scale
        self.flip_x[rows] ^= parents.flip_x
        self.flip_y[rows] ^= parents.flip_y
        self.jumped[rows] |= parents.jumped


@system(clock=Clock.SIM)
def follow_parents(tick: Tick) -> None:
    """Put each entity that has a `LocalTransform` in its place. Stopped ones are carried too."""
    if tick.world.count(LocalTransform):
        place(tick.world, tick.gather(LocalTransform, Position).entities)


@system(clock=Clock.SIM)
def place_solids(tick: Tick) -> None:
    """The same before bodies move, or the riders of an attached platform would be a step late."""
    if tick.world.count(LocalTransform, Solid):
        follow_parents.function(tick)


class TransformPlugin(Plugin):
    """Keeps each entity that has a `LocalTransform` attached to its parent, after all motion."""

    def build(self, scene: Scene) -> None:
        scene.add_system(place_solids, priority=-1005)
        scene.add_system(follow_parents, priority=-1020)
        prepare_each(scene.world, LocalTransform, _attach)


def _attach(world: World, ids: Ids) -> None:
    """At once, since a frozen scene has no next step to do it."""
    world.add_batch(ids[~world.has_batch(ids, Position)], Position())
    place(world, ids)


def followers(world: World, entities: list[int]) -> Ids:
    """Those of these that `place` can move."""
    kinds = LocalTransform, Position
    return np.array([e for e in entities if all(world.has(e, kind) for kind in kinds)], np.int64)


def place(world: World, ids: Ids) -> None:
    """Put each where its `LocalTransform` says."""
    ids, parents = _with_parents(world, np.sort(ids))
    if not len(ids):
        return
    poses, above = _Poses.local(world, ids), np.searchsorted(ids[:-1], parents)
    is_nested = ids[above] == parents
    tops = np.flatnonzero(~is_nested)
    poses.put_under(_Poses.in_world(world, parents[tops]), tops)
    # Each pass doubles the length of chain that is resolved, so a long rope takes only a few.
    while len(rows := np.flatnonzero(is_nested)):
        poses.put_under(poses[above[rows]], rows)
        is_nested[rows], above[rows] = is_nested[above[rows]], above[above[rows]]
    world.write(ids, Position, x=poses.x, y=poses.y)
    drawn = np.flatnonzero(world.has_batch(ids, Sprite))
    _pose_sprites(world, ids[drawn], poses[drawn])


def _with_parents(world: World, ids: Ids) -> tuple[Ids, Ids]:
    """Those with something to follow, and what each follows: its nearest placed ancestor."""
    children, parents = world.core.hierarchy.links()
    ids, _, links = np.intersect1d(ids, children, assume_unique=True, return_indices=True)
    parents = parents[links]
    for row in np.flatnonzero(~world.has_batch(parents, Position)):
        parents[row] = world.core.structure.nearest_with(int(parents[row]), Position)
    return ids[parents != NO_ENTITY], parents[parents != NO_ENTITY]


def _pose_sprites(world: World, ids: Ids, poses: _Poses) -> None:
    before = world.read(ids, Sprite)
    # A flip is instant, so the child must not be drawn sweeping across its parent.
    jumped = poses.jumped | (before.flip_x != poses.flip_x) | (before.flip_y != poses.flip_y)
    world.write(
        ids,
        Sprite,
        angle=poses.angle,
        scale=poses.scale,
        flip_x=poses.flip_x,
        flip_y=poses.flip_y,
        last_x=np.where(jumped, np.nan, before.last_x),
        last_y=np.where(jumped, np.nan, before.last_y),
    )
