"""Runs one function in each way that a system can run, to compare what happens."""

import importlib.util
from dataclasses import dataclass
from enum import Enum, IntEnum

import pytest

from ecs import F32, App, Clock, Component, Entity, NonNegative, Ref, Scene, system
from ecs.app.tick import Tick
from ecs.kernels import fast_kernels
from ecs.per_entity.parameters import Annotations, Role
from ecs.per_entity.python_loop import PythonLoop


class Mood(IntEnum):
    CALM = 0
    WARY = 1
    WILD = 5


class Element(Enum):
    FIRE = "fire"
    ICE = "ice"


@dataclass(frozen=True)
class Breed:
    name: str
    speed: float = 1.0
    legs: int = 4
    element: Element = Element.FIRE
    size: tuple[float, float] = (1.0, 2.0)

    @property
    def pace(self):
        return self.speed * self.legs


class Beast(Component):
    x: float = 0.0
    y: float = 0.0
    thin: F32 = 0.0
    fuel: NonNegative = 0.0
    n: int = 0
    m: int = 0
    awake: bool = False
    mood: Mood = Mood.CALM
    friend: Entity = 0
    breed: Ref[Breed] = None
    mother: Ref[Breed] = None

    @property
    def is_tired(self):
        return self.fuel < 1

    def feed(self, amount=1):
        self.fuel += amount


class Collar(Component):
    size: float = 1.0


@dataclass
class Weather:
    wind: float = 2.0
    days: int = 0
    wet: bool = False
    element: Element = Element.ICE
    lure: float | None = None


def scene_of(*systems):
    app, scene = App(), Scene()
    scene.add_systems(*systems)
    app.push(scene)
    return app, scene


def by_hand(function):
    """The oracle: the function itself, called on live objects."""
    parameters = Annotations(function, {}).parameters(Tick)
    kinds = [
        each.kind for each in parameters if each.role is Role.COMPONENT and not each.is_optional
    ]

    def run(tick):
        world, chosen = tick.world, []
        for entity, _ in list(world.each(*kinds)):
            get = {
                Role.COMPONENT: lambda kind, entity=entity: world.try_get(entity, kind),
                Role.RESOURCE: world.try_resource,
                Role.DT: lambda _, entity=entity: tick.dt_for(entity),
                Role.ENTITY: lambda _, entity=entity: entity,
            }
            if function(**{each.name: get[each.role](each.kind) for each in parameters}):
                chosen.append(entity)
        if chosen:
            note(tick, chosen)

    return system(clock=Clock.SIM)(run)


def note(tick, ids):
    tick.world.resource(list).append([int(each) for each in ids])


def outcome(made, fill, steps):
    """Everything that a run leaves, as text, which tells -0.0 from 0.0 and an int from a float."""
    app, scene = scene_of(made)
    world, error = scene.world, None
    world.add_resource([])
    world.add_resource(Weather())
    fill(world)
    try:
        for _ in range(steps):
            app.step_once()
    except Exception as raised:
        error = f"{type(raised).__name__}: {raised}"
    rows = [repr(each) for kind in (Beast, Collar) for each in world.each(kind)]
    return error, rows, world.resource(list), repr(world.resource(Weather))


def agree(function, fill, steps=2):
    """Assert that all ways agree. Returns the error, and how many rows were left to Python."""
    expected = outcome(by_hand(function), fill, steps)
    assert outcome(system(clock=Clock.SIM, then=note)(function), fill, steps) == expected
    compiled, left, run = (
        system(clock=Clock.SIM, then=note, compiled=True)(function),
        [],
        PythonLoop.run,
    )

    def counting(self, world, table, rows, *others):
        left.extend(rows := list(rows))
        return run(self, world, table, rows, *others)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(PythonLoop, "run", counting)
        assert outcome(compiled, fill, steps) == expected
    return expected[0], len(left) if fast_kernels() else 0


def module_of(folder, text, name="rules"):
    """Functions from text, with the names of this module, and with source that can be read."""
    path = folder / f"{name}.py"
    header = "import math as standard; from ecs import Entity, Res, Tick, math; "
    path.write_text(f"{header}from {__name__} import *\n{text}", encoding="utf-8")
    spec = importlib.util.spec_from_file_location(name, path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module
