"""The system that moves bodies, and its plugin."""

import sys
from dataclasses import fields
from importlib import import_module
from itertools import starmap
from operator import attrgetter

import numpy as np

from ecs._util.arrays import Array, Indices
from ecs.app import Plugin, Scene, Tick, system
from ecs.kernels.switch import use_kernels
from ecs.spatial.solid_grid import SolidGrid
from ecs.stock.bodies.columns import (
    LARGEST,
    read_bodies,
    read_solids,
    remember_positions,
    write_bodies,
)
from ecs.stock.bodies.components import Body, Pushable, Solid
from ecs.stock.bodies.crates import pushed
from ecs.stock.bodies.rows import NONE, BodyRow, Level, SolidRow
from ecs.stock.bodies.stepping import step
from ecs.stock.bodies.tree import build_tree, z_order
from ecs.stock.motion import Velocity
from ecs.stock.tables import filled_tables, timed_tables
from ecs.time import Clock
from ecs.world.position import Position

_PRIORITY = -1010  # after motion, which moves the platforms
_KERNELS = "ecs.stock.bodies.kernels"
_FEW_BODIES = 32  # are not worth waiting for the kernel to compile
_FEW_SOLIDS = 8  # are not worth sorting
_AS_TUPLE = attrgetter(*(field.name for field in fields(BodyRow)))
# One empty cell, so large that any motion is a single stride.
_NO_GRID = SolidGrid([[0]], 1e6 * LARGEST)


@system(clock=Clock.SIM)
def move_bodies(tick: Tick) -> None:
    """Move each `Body`, after the solids have moved."""
    speeds = _pushing_speeds(tick)
    if filled_tables(tick, (Body,)):
        _add_missing_velocities(tick)
        timed = timed_tables(tick, (Position, Body))
        if tables := [table for table, _ in timed]:
            bodies = read_bodies(timed)
            solids = read_solids(filled_tables(tick, (Position, Solid)), tables)
            with pushed(bodies, speeds):
                _step(tick.world.try_resource(SolidGrid) or _NO_GRID, solids, bodies)
            write_bodies(tables, bodies)
    remember_positions(filled_tables(tick, (Position, Solid)))


def _add_missing_velocities(tick: Tick) -> None:
    if tables := filled_tables(tick, (Position, Body), (Velocity,)):
        tick.world.add_batch(np.concatenate([table.entities() for table in tables]), Velocity())


def _pushing_speeds(tick: Tick) -> dict[int, float]:
    world = tick.world
    if not filled_tables(tick, (Pushable,)):
        return {}
    if world.count(Pushable) != world.count(Pushable, Body, Solid):
        ids = world.gather(Pushable).entities
        bad = ids[~(world.has_batch(ids, Body) & world.has_batch(ids, Solid))][0]
        raise ValueError(f"entity {bad}: a Pushable needs both a Body and a Solid")
    return {entity: crate.speed for entity, (crate,) in world.each(Pushable)}


def _step(grid: SolidGrid, solids: Array, bodies: Array) -> None:
    if len(solids) > _FEW_SOLIDS:
        solids = solids[z_order(solids)]
    tree, crates = build_tree(solids), _link_crates(solids, bodies)
    cells = grid.cells if grid.cells.size else _NO_GRID.cells
    layout = *grid.origin, grid.cell_width, grid.cell_height
    if (len(bodies) > _FEW_BODIES or _KERNELS in sys.modules) and use_kernels():
        import_module(_KERNELS).step(cells, *layout, solids, tree, bodies, crates)
    else:
        rows = list(starmap(BodyRow, bodies.tolist()))
        solid_rows = list(starmap(SolidRow, solids.tolist()))
        level = Level(cells.data, *layout, solid_rows, tree.data, rows)
        step(level, crates.tolist(), crates.tolist())
        bodies[:] = list(map(_AS_TUPLE, rows))


def _link_crates(solids: Array, bodies: Array) -> Indices:
    """The rows of the bodies that are solid too, each before any that may stand on it."""
    (own,) = (solids["body"] != NONE).nonzero()
    crates: Indices = solids["body"][own]
    if len(crates):
        bodies["solid"][crates] = own
        crates.sort()
        crates = crates[(-bodies["y"][crates]).argsort(kind="stable")]
    return crates


class BodyPlugin(Plugin):
    """Moves each `Body` against the `SolidGrid` and each `Solid`."""

    def build(self, scene: Scene) -> None:
        scene.add_system(move_bodies, priority=_PRIORITY)
