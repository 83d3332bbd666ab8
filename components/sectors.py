"""The levels of a run, which are called sectors to tell them from levels of experience."""

from dataclasses import dataclass

from msgspec import Struct

from components.ranges import Color, Positive
from components.run_definition import Knobs
from ecs import Component, Prefab


class PlanetDef(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    text: str
    color: Color
    knobs: Knobs = Knobs()


class SectorDef(Struct, frozen=True, kw_only=True):
    """It ends when its `boss` dies, or else after `duration`. `time_scale` becomes the scene's."""

    name: str
    title: str
    duration: Positive
    boss: Prefab | None = None
    knobs: Knobs = Knobs()
    time_scale: Positive = 1.0


@dataclass(slots=True)
class Sector:
    """A resource: the sector being played, numbered from 1, and the seconds spent in it."""

    number: int = 1
    elapsed: float = 0.0
    duration: float = 240.0
    has_boss: bool = False
    cleared: bool = False


@dataclass(slots=True)
class Difficulty:
    """A resource: every knob that is in force, multiplied together."""

    enemy_hull: float = 1.0
    enemy_damage: float = 1.0
    enemy_speed: float = 1.0
    enemy_count: float = 1.0
    attack_rate: float = 1.0
    xp: float = 1.0


class Charging(Component):
    """While any entity has this, an open sector whose time is up goes into overtime."""


@dataclass(frozen=True, slots=True)
class SectorStarted:
    """An event. The field is empty, and the ship is at the origin."""

    number: int
    sector: SectorDef


@dataclass(frozen=True, slots=True)
class SectorCleared:
    """An event. The next sector starts once every reward has been taken."""

    number: int
    last: bool
