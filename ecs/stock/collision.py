"""Swept collisions between circles."""

from dataclasses import dataclass

import numpy as np

from ecs.arrays import Array, Floats, Ids, Mask
from ecs.schedule import Tick, system
from ecs.spatial import Grid
from ecs.stock.motion import Position, Velocity
from ecs.time import Clock
from ecs.world import Batch, Component, NonNegative

# Keeps a crowd that flies through a crowd from costing the product of their sizes.
MAX_TOUCHES = 64
_DT = 1  # where `_body` puts it


class Collider(Component):
    """A circle on the bits of `layer`, that reports touching any on the bits of `hits`."""

    radius: NonNegative = 1.0
    layer: int = 1
    hits: int = 0


@dataclass(frozen=True, slots=True)
class Collisions:
    """One step's touches: `a[i]` hit `b[i]`, a fraction `t[i]` of the way through the step.

    The touches of one `a` are together, earliest first. `t` is 0 for a pair that overlapped
    already.
    """

    a: Ids
    b: Ids
    t: Floats


@system(clock=Clock.SIM)
def detect_collisions(tick: Tick) -> None:
    """Sweep each collider along its velocity. Add it just before `move`, so nothing tunnels."""
    bodies = [(batch[Collider], _body(batch)) for batch in tick.batches(Position, Collider)]
    masks = {mask for collider, _ in bodies for mask in _distinct(collider.hits)}
    found = []
    for mask in sorted(masks - {0}):
        targets = _select([(body, collider.layer & mask != 0) for collider, body in bodies])
        if targets:
            seekers = _select([(body, collider.hits == mask) for collider, body in bodies])
            found += [_sweep(*pair) for pair in _unless_both_stopped(seekers, targets)]
    if any(len(a) for a, _, _ in found):
        tick.send(Collisions(*map(np.concatenate, zip(*found, strict=True))))


def _body(batch: Batch) -> list[Array]:
    position, dt = batch[Position], batch.dt
    if batch.has(Velocity):
        dx, dy = batch[Velocity].x * dt, batch[Velocity].y * dt
    else:
        dx = dy = np.zeros(len(batch))
    return [batch.entities, dt, position.x, position.y, dx, dy, batch[Collider].radius]


def _distinct(values: Array) -> list[int]:
    mixed = np.count_nonzero(values != values[0])
    return list(map(int, np.unique(values) if mixed else values[:1]))


def _select(bodies: list[tuple[list[Array], Mask]]) -> list[Array]:
    parts = []
    for body, chosen in bodies:
        if count := np.count_nonzero(chosen):
            parts.append(body if count == len(chosen) else [array[chosen] for array in body])
    return parts[0] if len(parts) == 1 else list(map(np.concatenate, zip(*parts, strict=True)))


def _unless_both_stopped(
    seekers: list[Array], targets: list[Array]
) -> list[tuple[list[Array], list[Array]]]:
    """In a time stop, two stopped entities would otherwise collide on every step."""
    stopped = seekers[_DT] == 0
    if not np.count_nonzero(stopped):
        return [(seekers, targets)]
    # Split before the sweep, or stopped pairs would use up a seeker's MAX_TOUCHES.
    running = _select([(seekers, ~stopped)]), targets
    run_into = _select([(seekers, stopped)]), _select([(targets, targets[_DT] > 0)])
    return [pair for pair in (running, run_into) if all(pair)]


def _sweep(seekers: list[Array], targets: list[Array]) -> tuple[Ids, Ids, Floats]:
    target_ids, _, x, y, dx, dy, radius = targets
    seeker_ids, _, *paths = seekers
    seeker, target, t = Grid(x, y, radius, dx=dx, dy=dy).sweep(*paths, limit=MAX_TOUCHES)
    a, b = seeker_ids[seeker], target_ids[target]
    distinct = a != b
    return a[distinct], b[distinct], t[distinct]
