"""Who has which status. What a status does is in its effects."""

import numpy as np

from components.effect_rules import EffectState
from components.effects import Afflict, Afflicted, Resistant, Status, StatusDef
from ecs import Clock, Floats, Ids, Position, Tick, World, system
from systems.effects.sources import release
from systems.timing import now


@system(clock=Clock.SIM)
def age_statuses(tick: Tick) -> None:
    """Drop those whose time is up and those who are gone, and a status that nobody has."""
    world = tick.world
    for entity, (afflicted,) in world.each(Afflicted):
        kept = (afflicted.until > now(tick)) & world.has_batch(afflicted.target, Position)
        if not (count := np.count_nonzero(kept)):
            world.despawn(entity)
        elif count < len(kept):
            afflicted.target, afflicted.power = afflicted.target[kept], afflicted.power[kept]
            afflicted.until = afflicted.until[kept]
            release(world, entity)


@system(clock=Clock.SIM)
def afflict(tick: Tick) -> None:
    world = tick.world
    for event in tick.read(Afflict):
        target = event.target
        power = event.power * _exposure(world, target)
        if event.duration > 0 and (caught := power > 0).any():
            until = np.full(np.count_nonzero(caught), tick.time.fixed_elapsed + event.duration)
            entity = _entity_of(world, event.status)
            if _merge(world.get(entity, Afflicted), target[caught], power[caught], until):
                release(world, entity)


def _exposure(world: World, target: Ids) -> Floats:
    """The share of a status's force that each feels."""
    exposure = world.has_batch(target, Position).astype(np.float64)
    if (resists := world.has_batch(target, Resistant)).any():
        exposure[resists] *= np.maximum(1 - world.read(target[resists], Resistant).share, 0.0)
    return exposure


def _entity_of(world: World, kind: StatusDef) -> int:
    for entity, (status,) in world.each(Status):
        if status.kind and status.kind.name == kind.name:
            return entity
    if kind.name in world.catalog(StatusDef):
        kind = world.catalog(StatusDef)[kind.name]  # it may have been reloaded since it was sent
    return world.spawn(Status(kind), Afflicted(), EffectState())


def _merge(afflicted: Afflicted, target: Ids, power: Floats, until: Floats) -> bool:
    """Add rows, and say whether that did more than make some last longer."""
    everyone, row = np.unique(np.concatenate([afflicted.target, target]), return_inverse=True)
    powers, ends = np.zeros(len(everyone)), np.zeros(len(everyone))
    np.maximum.at(powers, row, np.concatenate([afflicted.power, power]))
    np.maximum.at(ends, row, np.concatenate([afflicted.until, until]))
    changed = not np.array_equal(powers, afflicted.power)
    afflicted.target, afflicted.power, afflicted.until = everyone, powers, ends
    return changed
