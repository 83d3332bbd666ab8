"""The knobs that are in force, multiplied together."""

import math
from dataclasses import fields

from components.run import Run
from components.run_definition import Knobs, RunDefinition
from components.sectors import Course, Difficulty, PlanetDef, Pressure, Sector, SectorDef
from ecs import World


def sector_of(world: World) -> SectorDef:
    """The definition of the sector being played, or of the last if a reload has cut it."""
    return world.resource(Course).sectors[: world.resource(Sector).number][-1]


def planet_of(world: World) -> PlanetDef:
    return world.catalog(PlanetDef)[world.resource(Run).planet]


def set_difficulty(world: World) -> None:
    difficulty, in_force = world.resource(Difficulty), _in_force(world)
    for knob in fields(Difficulty):
        setattr(difficulty, knob.name, _product(in_force, knob.name))


def duration_knob(world: World) -> float:
    return _product(_in_force(world), "duration")


def _in_force(world: World) -> list[tuple[Knobs, float]]:
    """Each set of knobs, with how fully it holds, from 0 to 1."""
    definition, pressure = world.resource(RunDefinition), world.resource(Pressure)
    played, gentleness = definition.runs_played, 0.0
    if played is not None and played < pressure.gentle_runs:
        gentleness = 1 - played / pressure.gentle_runs
    return [
        (definition.knobs, 1.0),
        (planet_of(world).knobs, 1.0),
        (sector_of(world).knobs, 1.0),
        (pressure.challenge, float(definition.challenge)),
        (pressure.gentle, gentleness),
        (pressure.overtime, min(world.resource(Sector).overtime / pressure.overtime_ramp, 1.0)),
    ]


def _product(in_force: list[tuple[Knobs, float]], knob: str) -> float:
    return math.prod(1.0 - share + share * float(getattr(knobs, knob)) for knobs, share in in_force)
