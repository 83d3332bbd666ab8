"""Equipping the ship with artifacts and modules."""

from components.effect_rules import EffectState
from components.effects import Artifact, ArtifactDef, FitModule, GainArtifact, Module, ModuleDef
from components.ship import Ship
from ecs import Clock, Tick, World, system
from systems.effects.sources import release


@system(clock=Clock.SIM)
def fit_ship(tick: Tick) -> None:
    world = tick.world
    # A definition is looked up by name, since it may have been reloaded since it was sent.
    for fit in tick.read(FitModule):
        _fit(world, world.catalog(ModuleDef)[fit.module.name])
    for gain in tick.read(GainArtifact):
        _gain(world, world.catalog(ArtifactDef)[gain.artifact.name])


def _fit(world: World, kind: ModuleDef) -> None:
    if not any(module.kind is kind for _, (module,) in world.each(Module)):
        _mount(world, Module(kind))


def _gain(world: World, kind: ArtifactDef) -> None:
    for entity, (artifact, _) in world.each(Artifact, EffectState):
        if artifact.kind is kind:
            if artifact.tier < len(kind.tiers):
                artifact.tier += 1
                release(world, entity)
            return
    _mount(world, Artifact(kind))


def _mount(world: World, fitting: Artifact | Module) -> None:
    for ship, _ in world.each(Ship):
        world.spawn(fitting, EffectState(), parent=ship)
