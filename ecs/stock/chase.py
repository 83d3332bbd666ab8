"""Enemies that notice a target, and run to it round walls and solids."""

import numpy as np

from ecs import math
from ecs._util.arrays import Floats, Ids, Indices, Mask
from ecs._util.stored_names import stored_as
from ecs.app import Plugin, Scene, Tick, system
from ecs.spatial import Grid, SolidGrid
from ecs.stock.bodies.columns import LARGEST
from ecs.stock.bodies.components import Solid
from ecs.stock.detours import waypoints, with_solids
from ecs.stock.facing import Facing
from ecs.stock.motion import Velocity
from ecs.stock.rays import raycast_batch
from ecs.stock.spacing import kept_apart, radii_of, unit
from ecs.stock.watching import prepare_each
from ecs.time import Clock
from ecs.world import Component, NonNegative, World
from ecs.world.position import Position

_BEFORE_THE_GAME = 800  # which can then overrule the velocity
_ARRIVED = 0.5  # of its radius. Any nearer, it would run to and fro across the target


@stored_as("ecs.stock.chase.ChaseTarget")
class ChaseTarget(Component):
    """A tag for what chasers go after. Of several, each takes the nearest that it can reach."""


@stored_as("ecs.stock.chase.Chaser")
class Chaser(Component):
    """Steers the entity's `Velocity` towards the `ChaseTarget`, by the shortest way.

    Chasers keep apart, each by the size of its `Body` or its `Collider`.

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
    # In order, since the order of rows depends on cosmetic components too.
    ids = np.sort(world.gather(Chaser, Position, Velocity).entities)
    dt = np.broadcast_to(tick.dt_for(ids), len(ids))
    ids, dt = ids[dt > 0], dt[dt > 0]
    if not len(ids):
        return
    _check(world, ids)
    here, radius = _places(world, ids), radii_of(world, ids)
    way, left = _pursue(world, ids, here)
    world.write(ids, Chaser, chasing=left < math.inf)
    way[:, left <= radius * _ARRIVED] = 0.0
    if len(turned := (world.has_batch(ids, Facing) & way.any(axis=0)).nonzero()[0]):
        world.write(ids[turned], Facing, x=way[0, turned], y=way[1, turned])
    left[world.read(ids, Chaser).speed == 0] = math.inf  # or it would block those behind it
    _accelerate(world, ids, kept_apart(here, radius, way, left), dt)


def _check(world: World, ids: Ids) -> None:
    chaser = world.read(ids, Chaser)
    for name, values in ("sight", chaser.sight), ("give_up", chaser.give_up):
        if len(bad := (~(values >= 0)).nonzero()[0]):
            raise ValueError(f"entity {ids[bad[0]]}: Chaser.{name} cannot be {values[bad[0]]}")
    if world.count(Chaser, ChaseTarget):
        both = world.gather(Chaser, ChaseTarget).entities[0]
        raise ValueError(f"entity {both}: a Chaser that is a ChaseTarget would only chase itself")


def _places(world: World, ids: Ids) -> Floats:
    at = world.read(ids, Position)
    places = np.array([at.x, at.y])
    if len(bad := ids[~(abs(places) <= LARGEST).all(axis=0)]):
        raise ValueError(f"entity {bad[0]}: a chase cannot involve {world.get(bad[0], Position)}")
    return places


def _pursue(world: World, ids: Ids, here: Floats) -> tuple[Floats, Floats]:
    """The unit vector that each wants to go along, and how far it has left: inf if not chasing."""
    if not len(targets := np.sort(world.gather(ChaseTarget, Position).entities)):
        return np.zeros_like(here), np.full(len(ids), math.inf)
    chaser, goals = world.read(ids, Chaser), _places(world, targets)
    lookout = _Lookout(world, ids, here, targets, goals)
    knows = chaser.chasing | (chaser.sight == math.inf)
    lookout.look(~knows, chaser.sight)
    alert = knows | lookout.sees
    found, detours = np.zeros((2, len(ids)), bool)
    to, rest = np.zeros_like(here), np.zeros(len(ids))
    if (grid := world.try_resource(SolidGrid)) is None:
        found = alert & (lookout.distance <= chaser.give_up)
    elif alert.any():
        solids = world.gather(Position, Solid, without=[Chaser, ChaseTarget])
        longest = float(chaser.give_up[alert].max())
        to, length, rest = waypoints(with_solids(grid, solids), goals, here, longest)
        found = alert & (length < math.inf) & (length <= chaser.give_up)
        # Cells are too coarse for the last stretch, which may be between two trees.
        cell = max(grid.cell_width, grid.cell_height)
        lookout.look(knows, np.full(len(ids), cell))
        detours = found & (length > 0) & ~(lookout.sees & (lookout.distance <= cell))
    lookout.look(knows & ~found, chaser.sight)  # with no way that it knows, it runs at what it sees
    chasing = found | lookout.sees
    way, distance = unit(np.where(detours, to, goals[:, lookout.target]) - here)
    return way * chasing + 0.0, np.where(chasing, distance + np.where(detours, rest, 0), math.inf)


class _Lookout:
    """Each chaser's `target`: the nearest that it `sees`, or else the nearest of all."""

    def __init__(self, world: World, ids: Ids, here: Floats, targets: Ids, goals: Floats) -> None:
        self._world, self._ids, self._here = world, ids, here
        self._targets, self._goals, self._grid = targets, goals, Grid(*goals)
        self.target, self.distance = self._grid.nearest(*here)
        self.sees = np.zeros(len(ids), bool)

    def look(self, who: Mask, reach: Floats) -> None:
        """Rays are dear, so they are cast only for those whom the answer would steer."""
        if not len(rows := (who & ~self.sees & (self.distance <= reach)).nonzero()[0]):
            return
        self._cast(rows, self.target[rows])
        rows = rows[~self.sees[rows] & (reach[rows] <= LARGEST)]
        if len(rows) and len(self._targets) > 1:
            pair, target = self._grid.within(self._here[0, rows], self._here[1, rows], reach[rows])
            self._cast(rows[pair], target)

    def _cast(self, rows: Indices, target: Indices) -> None:
        (x, y), (end_x, end_y) = self._here[:, rows], self._goals[:, target]
        hits = raycast_batch(self._world, (x, y), (end_x, end_y), ignore=self._ids[rows])
        distance = math.hypot(end_x - x, end_y - y)
        (seen,) = (~hits.hit | (hits.entity == self._targets[target])).nonzero()
        seen = seen[distance[seen].argsort(kind="stable")]
        rows, first = np.unique(rows[seen], return_index=True)
        self.sees[rows] = True
        self.target[rows], self.distance[rows] = target[seen[first]], distance[seen[first]]


def _accelerate(world: World, ids: Ids, way: Floats, dt: Floats) -> None:
    """`Velocity.approach`, for columns."""
    chaser, velocity = world.read(ids, Chaser), world.read(ids, Velocity)
    now, wanted = np.array([velocity.x, velocity.y]), way * chaser.speed
    (towards, gap), most = unit(wanted - now), chaser.acceleration * dt
    x, y = np.where(gap <= most, wanted, now + towards * most)
    world.write(ids, Velocity, x=x, y=y)


def _give_velocities(world: World, ids: Ids) -> None:
    world.add_batch(ids[~world.has_batch(ids, Velocity)], Velocity())


class ChasePlugin(Plugin):
    """Steers each `Chaser`, before the game's own fixed systems."""

    def build(self, scene: Scene) -> None:
        scene.add_system(chase_targets, priority=_BEFORE_THE_GAME)
        prepare_each(scene.world, Chaser, _give_velocities)
