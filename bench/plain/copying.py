"""Turns the real game's prefabs and entities into plain ones."""

from collections.abc import Iterable
from typing import Any

import esper

from bench.plain import components as plain
from bench.plain.components import Blueprint
from components.areas import Knockback
from components.enemies import Spawns
from components.run import Launch
from components.ship import Autopilot
from components.weapons import Weapon
from ecs import Collider, World

_NOT_NEEDED = Spawns, Autopilot, Knockback


def blueprint(world: World, components: Iterable[Any]) -> Blueprint:
    """The twins of a prefab's or an entity's components."""
    twins: Blueprint = {}
    for component in components:
        name = type(component).__name__
        if isinstance(component, Weapon):
            twins[plain.Gun] = _gun(world, component)
        elif twin := getattr(plain, name, None):
            twins[twin] = tuple([getattr(component, field) for field in twin.__slots__])
        elif not isinstance(component, _NOT_NEEDED):
            raise NotImplementedError(f"the plain game has no rule for {name}")
    if plain.Shooter in twins:
        bullet, *numbers = twins[plain.Shooter]
        twins[plain.Shooter] = blueprint(world, bullet.components), *numbers
    if plain.Health in twins:
        hull, maximum = twins[plain.Health]
        twins[plain.Health] = hull, max(hull, maximum)
    if plain.Bullet in twins and plain.Collider(*twins[plain.Collider]).hits & _ship_layer(world):
        twins[plain.Hostile] = ()
    return twins


def entities(world: World) -> list[Blueprint]:
    """A blueprint of each entity as it is now."""
    previous = esper.current_world
    world.activate()
    originals: list[tuple[Any, ...]] = list(map(esper.components_for_entity, esper.get_entities()))
    esper.switch_world(previous)
    return [blueprint(world, components) for components in originals]


def _ship_layer(world: World) -> int:
    collider = world.resource(Launch).ship.body.try_get(Collider)
    assert collider
    return collider.layer


def _gun(world: World, weapon: Weapon) -> tuple[object, ...]:
    assert weapon.kind
    level = weapon.kind.levels[weapon.level - 1]
    volley = level.damage, level.period, level.speed, level.count, level.spread, level.pierce
    bullet = blueprint(world, weapon.kind.bullet.components)
    return bullet, weapon.kind.reach, *volley, weapon.cooldown
