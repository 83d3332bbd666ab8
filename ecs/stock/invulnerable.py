"""A while in which an entity cannot be hurt, and blinks."""

import math

import numpy as np

from ecs._util.arrays import Array, Ids
from ecs._util.stored_names import stored_as
from ecs.app import Plugin, Scene, Tick, system
from ecs.time import Clock
from ecs.time.totals import EPSILON
from ecs.world import Component, NonNegative, World

_BEFORE_THE_GAME = 900
_DIMMED = 0.25  # and not 0, so that a player never loses sight of it


@stored_as("ecs.stock.invulnerable.Invulnerable")
class Invulnerable(Component):
    """`hurt` passes the entity over, until these `seconds` of its own time have `elapsed`.

    Meanwhile its `Sprite` is drawn whole and faint by turns, each for `blink` seconds, unless
    that is 0.
    """

    seconds: float = math.inf
    blink: NonNegative = 0.08
    elapsed: float = 0.0


@system(clock=Clock.SIM)
def end_invulnerability(tick: Tick) -> None:
    """Remove each `Invulnerable` whose time is up."""
    if not tick.world.count(Invulnerable):
        return
    for batch in tick.batches(Invulnerable):
        guard = batch[Invulnerable]
        if len(bad := batch.entities[np.isnan(guard.seconds)]):
            raise ValueError(f"entity {bad[0]}: Invulnerable.seconds is NaN")
        guard.elapsed += batch.dt
        if len(over := batch.entities[guard.elapsed >= guard.seconds - EPSILON]):
            tick.world.remove_batch(over, Invulnerable)


def with_blinks(world: World, ids: Ids, opacity: Array) -> Array:
    """What to draw with. `Sprite.opacity` itself is the game's, so it is left alone."""
    if not world.count(Invulnerable):
        return opacity
    (rows,) = world.has_batch(ids, Invulnerable).nonzero()
    guard = world.read(ids[rows], Invulnerable)
    turns = guard.elapsed // np.where(guard.blink > 0, guard.blink, np.inf)
    shown = opacity.copy()
    shown[rows[turns % 2 == 1]] *= _DIMMED
    return shown


class InvulnerablePlugin(Plugin):
    """Ends each `Invulnerable` on time, before the game's own fixed systems."""

    def build(self, scene: Scene) -> None:
        scene.add_system(end_invulnerability, priority=_BEFORE_THE_GAME)
