"""Starting a run from its definition."""

from typing import TypeVar

from components.effects import ArtifactDef, FitModule, GainArtifact, ModuleDef
from components.results import Tally
from components.run import Launch, Revival, Run
from components.run_definition import RunDefinition
from components.sectors import PlanetDef
from components.ship import ShipDef
from components.weapons import Equip, WeaponDef
from ecs import Position, Scene, World
from systems.run.field import protect_ship
from systems.run.sectors import start_sector

Named = TypeVar("Named", ShipDef, PlanetDef)


def launch(scene: Scene) -> None:
    """Put the ship in the first sector of a new scene. Its gear arrives with the first step."""
    world, usual = scene.world, scene.world.resource(Launch)
    definition = world.try_resource(RunDefinition) or world.add_resource(RunDefinition())
    ship = _named(world, definition.ship, usual.ship)
    planet = _named(world, definition.planet, usual.planet)
    revives = world.resource(Revival).revives
    world.add_resource(Run(ship=ship.name, planet=planet.name, revives_left=revives))
    world.add_resource(Tally())
    ship.body.spawn(world)
    protect_ship(world, usual.invulnerable_for)
    _hand_out_gear(scene, definition, ship)
    if usual.chest:
        for x, y in usual.chests if definition.chests is None else definition.chests:
            usual.chest.spawn(world, Position(x, y))
    start_sector(scene, 1)


def _named(world: World, name: str | None, usual: Named) -> Named:
    return usual if name is None else world.catalog(type(usual))[name]


def _hand_out_gear(scene: Scene, definition: RunDefinition, ship: ShipDef) -> None:
    world = scene.world
    weapons = definition.weapons
    for name in (weapon.name for weapon in ship.weapons) if weapons is None else weapons:
        scene.send(Equip(world.catalog(WeaponDef)[name], outright=True))
    for name in definition.artifacts:
        scene.send(GainArtifact(world.catalog(ArtifactDef)[name]))
    for name in dict.fromkeys((*(module.name for module in ship.modules), *definition.modules)):
        scene.send(FitModule(world.catalog(ModuleDef)[name]))
