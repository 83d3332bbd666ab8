"""Turns the real game's prefabs and entities into plain ones."""

from collections.abc import Iterable
from typing import Any

import esper

from bench.plain import components as plain
from bench.plain.components import Blueprint
from components.areas import Knockback
from components.enemies import Spawns
from ecs import Position, TimeScale, World
from ecs._util.presentation import is_presentation

_NOT_NEEDED = Spawns, Knockback, TimeScale


def blueprint(components: Iterable[Any]) -> Blueprint:
    """The twins of a prefab's or an entity's components."""
    twins: Blueprint = {}
    for component in components:
        kind = type(component)
        if twin := getattr(plain, kind.__name__, None):
            twins[twin] = tuple([getattr(component, field) for field in twin.__slots__])
        elif not (isinstance(component, _NOT_NEEDED) or is_presentation(kind)):
            raise NotImplementedError(f"the plain game has no rule for {kind.__name__}")
    if plain.Shooter in twins:
        bullet, *numbers = twins[plain.Shooter]
        twins[plain.Shooter] = blueprint(bullet.components), *numbers
    return twins


def entities(world: World) -> list[Blueprint]:
    """A blueprint of each thing on the field, in the order in which the real game breaks ties."""
    ids, previous = world.gather(Position).entities.tolist(), esper.current_world
    world.activate()
    originals: list[tuple[Any, ...]] = list(map(esper.components_for_entity, ids))
    esper.switch_world(previous)
    return list(map(blueprint, originals))
