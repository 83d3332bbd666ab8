"""Each entity's time scale, derived from the slows on it."""

import numpy as np

from components.aimed_actions import Slow
from components.ship import Ship
from components.stats import DirtyFlags, Slowed, Slowing
from components.weapons import Weapon
from ecs import Clock, Floats, Ids, Tick, TimeScale, World, system
from systems.effects.casts import casts, sustain


@system(clock=Clock.SIM)
def slow_targets(tick: Tick) -> None:
    for cast in casts(tick, Slow):
        factor = np.maximum(1 - cast.action.share * cast.power, 0.0)
        sustain(tick, cast, Slowing(cast.target, factor), cast.action.duration)


@system(clock=Clock.SIM)
def derive_time_scales(tick: Tick) -> None:
    """Restore every usual time scale, and then apply the slows that remain."""
    world = tick.world
    outdated = world.resource(DirtyFlags)
    if not outdated.time_scales:
        return
    outdated.time_scales = False
    slowed = world.resource(Slowed)
    alive = world.has_batch(slowed.target, TimeScale)
    world.write(slowed.target[alive], TimeScale, factor=slowed.usual[alive])

    target, factor = _with_ships_weapons(world, *_slowest(world))
    if len(lacking := target[~world.has_batch(target, TimeScale)]):
        world.add_batch(lacking, TimeScale())
    alive = world.has_batch(target, TimeScale)
    slowed.target = target[alive]
    slowed.usual = world.read(slowed.target, TimeScale).factor
    world.write(slowed.target, TimeScale, factor=slowed.usual * factor[alive])


def _slowest(world: World) -> tuple[Ids, Floats]:
    """Each target once, with the least of its factors, so that slows never add up to a stun."""
    slowings = [slowing for _, (slowing,) in world.each(Slowing)]
    if not slowings:
        return np.empty(0, np.int64), np.empty(0)
    target, row = np.unique(np.concatenate([s.target for s in slowings]), return_inverse=True)
    factor = np.ones(len(target))
    np.minimum.at(factor, row, np.concatenate([s.factor for s in slowings]))
    return target, factor


def _with_ships_weapons(world: World, target: Ids, factor: Floats) -> tuple[Ids, Floats]:
    """A `TimeScale` does not reach an entity's children by itself."""
    for row in world.has_batch(target, Ship).nonzero()[0]:
        weapons = np.array(world.children(int(target[row])), np.int64)
        weapons = weapons[world.has_batch(weapons, Weapon)]
        target = np.append(target, weapons)
        factor = np.append(factor, np.full(len(weapons), factor[row]))
    return target, factor
