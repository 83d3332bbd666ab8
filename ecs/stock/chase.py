"""Enemies that notice a target, and run to it round walls and solids."""

import numpy as np

from ecs import math
from ecs._util.arrays import Floats, Ids, Mask
from ecs._util.stored_names import stored_as
from ecs.app import Plugin, Scene, Tick, system
from ecs.spatial import SolidGrid
from ecs.stock.bodies.components import Solid
from ecs.stock.detours import ways_to, with_solids
from ecs.stock.facing import Facing
from ecs.stock.motion import Velocity
from ecs.stock.rays import raycast_batch
from ecs.stock.watching import prepare_each
from ecs.time import Clock
from ecs.world import Component, NonNegative, World
from ecs.world.position import Position

_BEFORE_THE_GAME = 800  # which can then overrule the velocity


@stored_as("ecs.stock.chase.ChaseTarget")
class ChaseTarget(Component):
    """A tag for what chasers go after. Of several, each takes the nearest."""


@stored_as("ecs.stock.chase.Chaser")
class Chaser(Component):
    """Steers the entity's `Velocity` towards the `ChaseTarget`, by the shortest way.

    Example:
        ```python
        from ecs import Body, Chaser, ChaseTarget, Position, Scene, SolidGrid, StockPlugins
        from ecs.testing import Harness

        scene = Scene()
        scene.add_plugin(StockPlugins())
        scene.world.add_resource(SolidGrid.from_text([".#.", "..."], cell_size=16))
        scene.world.spawn(Position(40, 8), ChaseTarget())
        rat = scene.world.spawn(Position(8, 8), Body(6, 6), Chaser(speed=60))
        Harness(scene).seconds(1.5)
        assert scene.world.get(rat, Position).x > 32
        ```
    """

    speed: NonNegative
    acceleration: NonNegative = 600.0
    """How fast it turns, stops and recovers from knockback."""
    sight: float = math.inf
    """It starts when the target is this near, with nothing between. By default it always knows."""
    give_up: float = math.inf
    """It stops when the target is out of sight, and the way there is longer than this."""
    chasing: bool = False
    """Whether it is after a target. Set it to raise the alarm."""


@system(clock=Clock.SIM)
def chase_targets(tick: Tick) -> None:
    """Steer each `Chaser`, and turn its `Facing`. One that is not chasing slows to a stop."""
    world = tick.world
    if not world.count(Chaser):
        return
    ids = world.gather(Chaser, Position, Velocity).entities
    dt = np.broadcast_to(tick.dt_for(ids), len(ids))
    ids, dt = ids[dt > 0], dt[dt > 0]
    way, chasing = np.zeros((2, len(ids))), np.zeros(len(ids), bool)
    targets = np.sort(world.gather(ChaseTarget, Position).entities)
    if len(targets):
        at, goals = world.read(ids, Position), world.read(targets, Position)
        nearest = math.hypot(at.x[:, None] - goals.x, at.y[:, None] - goals.y).argmin(axis=1)
        for index in np.unique(nearest).tolist():
            rows = nearest == index
            way[:, rows], chasing[rows] = _pursue(world, ids[rows], int(targets[index]))
    world.write(ids, Chaser, chasing=chasing)
    _accelerate(world, ids, way, dt)
    if len(turned := (world.has_batch(ids, Facing) & way.any(axis=0)).nonzero()[0]):
        world.write(ids[turned], Facing, x=way[0, turned], y=way[1, turned])


def _pursue(world: World, ids: Ids, target: int) -> tuple[Floats, Mask]:
    """The unit vector that each wants to go along, and whether it is chasing."""
    chaser, at = world.read(ids, Chaser), world.read(ids, Position)
    goal, here = world.get(target, Position), np.array([at.x, at.y])
    way, distance = _unit(np.array([[goal.x], [goal.y]]) - here)
    knows, found = chaser.chasing | (chaser.sight == math.inf), np.zeros(len(ids), bool)
    sees = np.zeros(len(ids), bool)

    def look(rows: Mask) -> None:
        if rows.any():
            hits = raycast_batch(world, (at.x[rows], at.y[rows]), goal, ignore=ids[rows])
            sees[rows] = ~hits.hit | (hits.entity == target)

    in_range = distance <= chaser.sight
    look(in_range & ~knows)
    alert = knows | sees
    if (grid := world.try_resource(SolidGrid)) is None:
        found = alert & (distance <= chaser.give_up)
    elif alert.any():
        longest = float(chaser.give_up[alert].max())
        solids = world.gather(Position, Solid, without=[Chaser, ChaseTarget])
        path, length = ways_to(with_solids(grid, solids), goal, here[:, alert], longest)
        found[alert] = (length < math.inf) & (length <= chaser.give_up[alert])
        # Cells are too coarse for the last stretch, which may be between two trees.
        is_close = distance <= max(grid.cell_width, grid.cell_height)
        look(is_close & knows)
        detours = (found & ~(is_close & sees))[alert] & (length > 0)
        way[:, alert] = np.where(detours, path, way[:, alert])
    look(in_range & knows & ~found)  # with no way that it knows, it runs at what it sees
    chasing = found | sees
    return way * chasing + 0.0, chasing


def _accelerate(world: World, ids: Ids, way: Floats, dt: Floats) -> None:
    """`Velocity.approach`, for columns."""
    chaser, velocity = world.read(ids, Chaser), world.read(ids, Velocity)
    now, wanted = np.array([velocity.x, velocity.y]), way * chaser.speed
    (towards, gap), most = _unit(wanted - now), chaser.acceleration * dt
    x, y = np.where(gap <= most, wanted, now + towards * most)
    world.write(ids, Velocity, x=x, y=y)


def _unit(vectors: Floats) -> tuple[Floats, Floats]:
    length = math.hypot(vectors[0], vectors[1])
    return vectors / np.where(length > 0, length, 1.0), length


def _give_velocities(world: World, ids: Ids) -> None:
    world.add_batch(ids[~world.has_batch(ids, Velocity)], Velocity())


class ChasePlugin(Plugin):
    """Steers each `Chaser`, before the game's own fixed systems."""

    def build(self, scene: Scene) -> None:
        scene.add_system(chase_targets, priority=_BEFORE_THE_GAME)
        prepare_each(scene.world, Chaser, _give_velocities)
