"""Giving the ship weapons, artifacts and modules, and taking them away."""

from typing import TypeAlias

from components.effect_rules import EffectState
from components.effects import Artifact, ArtifactDef, Module, ModuleDef
from components.sandbox import Grant
from components.ship import Ship
from components.weapons import Arsenal, Weapon, WeaponDef
from ecs import NO_ENTITY, World
from systems.effects.sources import release
from systems.sandbox.plans import Plan, WrongStateError, check_range, resolve_name
from systems.weapons.offers import slots
from systems.weapons.slots import fit_slots

Gear: TypeAlias = WeaponDef | ArtifactDef | ModuleDef


def all_gear(world: World) -> dict[str, Gear]:
    every: list[Gear] = [
        *world.catalog(WeaponDef),
        *world.catalog(ArtifactDef),
        *world.catalog(ModuleDef),
    ]
    return {gear.name: gear for gear in every}


def top_level(gear: Gear) -> int:
    if isinstance(gear, ModuleDef):
        return 1
    return len(gear.levels if isinstance(gear, WeaponDef) else gear.tiers)


def carried(world: World) -> dict[str, tuple[int, int]]:
    """The entity and the level of all that the ship has, by name."""
    held: list[tuple[Gear | None, int, int]] = [
        *((weapon.kind, entity, weapon.level) for entity, weapon in slots(world).items()),
        *((artifact.kind, entity, artifact.tier) for entity, (artifact,) in world.each(Artifact)),
        *((module.kind, entity, 1) for entity, (module,) in world.each(Module)),
    ]
    return {gear.name: (entity, level) for gear, entity, level in held if gear}


def grant(world: World, order: Grant) -> Plan:
    known, level = all_gear(world), order.level
    gear = known[resolve_name(order.name, known, "weapon, artifact or module")]
    check_range(f"the level of {gear.name}", level, 0, top_level(gear))
    entity, _ = carried(world).get(gear.name, (NO_ENTITY, 0))
    if not level:
        return Plan(f"took {gear.title} away", lambda _: _take_away(world, entity))
    text = f"fitted {gear.title}" if top_level(gear) == 1 else f"{gear.title} is at level {level}"
    if entity:
        return Plan(text, lambda _: _set_level(world, entity, level))
    if isinstance(gear, WeaponDef) and len(slots(world)) >= world.resource(Arsenal).slots:
        raise WrongStateError("no weapon slot is free; take a weapon down to level 0 first")
    return Plan(text, lambda _: _mount(world, gear, level))


def _take_away(world: World, entity: int) -> None:
    world.despawn(entity)
    fit_slots(world)


def _set_level(world: World, entity: int, level: int) -> None:
    if weapon := world.try_get(entity, Weapon):
        weapon.level, weapon.volleys_left = level, 0
    elif artifact := world.try_get(entity, Artifact):
        artifact.tier = level
        release(world, entity)


def _mount(world: World, gear: Gear, level: int) -> None:
    for ship, _ in world.each(Ship):
        if isinstance(gear, WeaponDef):
            world.spawn(Weapon(gear, level), parent=ship)
        else:
            fitting = Artifact(gear, level) if isinstance(gear, ArtifactDef) else Module(gear)
            world.spawn(fitting, EffectState(), parent=ship)
