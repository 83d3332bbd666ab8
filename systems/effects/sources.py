"""One view of artifacts, modules and statuses, as sources of effects."""

from collections.abc import Iterator
from typing import NamedTuple

from components.effect_rules import Effect, EffectState
from components.effects import Afflicted, Artifact, Module, Status
from ecs import World


class Source(NamedTuple):
    """Something with effects. They are the ship's, unless they are those of the `afflicted`."""

    entity: int
    name: str
    state: EffectState
    effects: tuple[Effect, ...]
    tier: int = 1
    power: float = 1.0
    afflicted: Afflicted | None = None


def sources(world: World) -> Iterator[Source]:
    for entity, (state, artifact) in world.each(EffectState, Artifact):
        if kind := artifact.kind:
            yield Source(
                entity, kind.name, state, kind.effects, artifact.tier, kind.power(artifact.tier)
            )
    for entity, (state, module) in world.each(EffectState, Module):
        if module.kind:
            yield Source(entity, module.kind.name, state, module.kind.effects)
    for entity, (state, status, afflicted) in world.each(EffectState, Status, Afflicted):
        if ill := status.kind:
            yield Source(entity, ill.name, state, ill.effects, afflicted=afflicted)


def release(world: World, entity: int) -> None:
    """End a source's passive effects, so that they are cast again with its new values."""
    holders = world.get(entity, EffectState).holders
    while holders:
        world.despawn(holders.popitem()[1])
