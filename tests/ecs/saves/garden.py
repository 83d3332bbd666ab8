"""The game of the saves that are kept as fixtures. They name its classes, so those must stay."""

from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from ecs import (
    F32,
    Clock,
    Component,
    Entity,
    Position,
    Ref,
    Scene,
    Timer,
    Tween,
    system,
)
from ecs.saves import SaveFormat

SAVES = SaveFormat("garden")


@dataclass(frozen=True)
class Species:
    name: str


class Stage(IntEnum):
    SEED = 0
    BLOOM = 1


class Plant(Component):
    species: Ref[Species]
    height: F32 = 0.0
    stage: Stage = Stage.SEED
    bed: Entity = 0
    watered: bool = False


class Weed(Component):
    pass


@dataclass
class Diary:
    notes: dict[int, str] = field(default_factory=dict)
    rainfall: np.ndarray = field(default_factory=lambda: np.zeros(2))
    watering: Timer = field(default_factory=lambda: Timer(0.5, clock=Clock.SIM, repeat=True))
    sun: Tween = field(default_factory=lambda: Tween(0, 1, 9, clock=Clock.SIM))


@dataclass(frozen=True)
class Rain:
    step: int


@system(clock=Clock.SIM)
def grow(tick):
    for rain in tick.read(Rain):
        tick.world.resource(Diary).notes[rain.step] = "rain"
    for batch in tick.batches(Plant):
        batch[Plant].height += 1


@system(clock=Clock.SIM)
def rain(tick):
    tick.world.resource(Diary).watering.advance(tick)
    tick.send(Rain(tick.time.steps))


def garden(species=("fern", "rose")):
    scene = Scene(seed=1)
    for name in species:
        scene.world.catalog(Species).add(Species(name))
    scene.world.add_resource(Diary())
    scene.add_system(grow)
    scene.add_system(rain)
    return scene


def planted():
    scene = garden()
    world = scene.world
    bed = world.spawn(Position(3, 4))
    world.spawn(Plant(Species("rose"), 1.5, Stage.BLOOM, bed, True), parent=bed)
    world.spawn(Plant(Species("fern")), Weed())
    world.resource(Diary).rainfall[:] = 1, 2
    scene.random("pests").bit_generator.advance(5)
    scene.time.scale_entity_by(bed, 0.5, label="shade")
    return scene
