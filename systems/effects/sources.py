"""Artifacts, modules and statuses, as the one thing that the engine sees in them."""

from collections.abc import Iterator
from typing import NamedTuple

from components.effect_rules import Effect, EffectState
from components.effects import Afflicted, Artifact, Module, Status
from ecs import World


class Source(NamedTuple):
    """Something with effects. They are the ship's, unless they are those of the `afflicted`."""

    entity: int
    state: EffectState
    effects: tuple[Effect, ...]
    tier: int = 1
    power: float = 1.0
    afflicted: Afflicted | None = None


def sources(world: World) -> Iterator[Source]:
    for entity, (state,) in world.each(EffectState):
        if (artifact := world.try_get(entity, Artifact)) and (kind := artifact.kind):
            tier = artifact.tier
            yield Source(entity, state, kind.effects, tier, kind.power(tier))
        elif (module := world.try_get(entity, Module)) and module.kind:
            yield Source(entity, state, module.kind.effects)
        elif (status := world.try_get(entity, Status)) and status.kind:
            yield Source(entity, state, status.kind.effects, afflicted=world.get(entity, Afflicted))


def release(world: World, entity: int) -> None:
    """Let go of a source's passive effects, so that they are cast again as it now is."""
    holders = world.get(entity, EffectState).holders
    while holders:
        world.despawn(holders.popitem()[1])
