"""The levels of a run, which are called sectors to tell them from levels of experience."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from components.chunks import Landscape
from components.ranges import Amount, Color, Count, Positive
from components.run_definition import Knobs
from components.scenery import PlanetLook
from ecs import Component, Prefab, stored_as
from ecs.i18n import Translatable


@stored_as("components.sectors.PlanetDef")
class PlanetDef(Struct, frozen=True, kw_only=True):
    name: str
    title: Translatable
    text: Translatable
    color: Color
    knobs: Knobs = Knobs()
    terrain: Landscape = Landscape()
    look: PlanetLook = PlanetLook()


@stored_as("components.sectors.SectorDef")
class SectorDef(Struct, frozen=True, kw_only=True):
    """It ends when its `boss` dies, or else after `duration`. `time_scale` becomes the scene's."""

    name: str
    title: Translatable
    duration: Annotated[float, Meta(gt=0, le=86_400)]
    boss: Prefab | None = None
    knobs: Knobs = Knobs()
    time_scale: Annotated[float, Meta(ge=0.1, le=8)] = 1.0


@stored_as("components.sectors.Course")
class Course(Struct, frozen=True, kw_only=True):
    """The sectors in order. `fade_time` and `victory_time` are raw seconds."""

    sectors: Annotated[tuple[SectorDef, ...], Meta(min_length=1)]
    fade_time: Amount
    victory_time: Amount
    invulnerable_for: Amount


@stored_as("components.sectors.Pressure")
class Pressure(Struct, frozen=True, kw_only=True):
    """Knobs that are only sometimes in force.

    `gentle` holds in full on a profile's first run, and has worn off after `gentle_runs`.
    `overtime` comes on evenly over `overtime_ramp` seconds.
    """

    challenge: Knobs
    gentle: Knobs
    gentle_runs: Count
    overtime: Knobs
    overtime_ramp: Positive


@stored_as("components.sectors.Sector")
@dataclass(slots=True)
class Sector:
    """A resource: the sector being played, numbered from 1, and the seconds spent in it."""

    number: int = 1
    elapsed: float = 0.0
    duration: float = 240.0
    has_boss: bool = False
    cleared: bool = False
    last: bool = False

    @property
    def overtime(self) -> float:
        """The seconds by which an open sector has outrun its timer."""
        return 0.0 if self.has_boss else max(self.elapsed - self.duration, 0.0)


@stored_as("components.sectors.Difficulty")
@dataclass(slots=True)
class Difficulty:
    """A resource: every knob that is in force, multiplied together."""

    enemy_hull: float = 1.0
    enemy_damage: float = 1.0
    enemy_speed: float = 1.0
    enemy_count: float = 1.0
    attack_rate: float = 1.0
    xp: float = 1.0
    terrain: float = 1.0


@stored_as("components.sectors.Charging")
class Charging(Component):
    """While any entity has this, an open sector whose time is up goes into overtime."""


@stored_as("components.sectors.SectorStarted")
@dataclass(frozen=True, slots=True)
class SectorStarted:
    """An event: a sector began. The field is empty, and the ship is at the origin."""

    number: int
    sector: SectorDef


@stored_as("components.sectors.SectorCleared")
@dataclass(frozen=True, slots=True)
class SectorCleared:
    """An event: a sector is over. The next starts once every reward has been taken."""

    number: int
    last: bool


@stored_as("components.sectors.AdvanceScreen")
class AdvanceScreen(Component):
    """The fade between two sectors."""


@stored_as("components.sectors.VictoryScreen")
class VictoryScreen(Component):
    """The moment after the last sector."""


@stored_as("components.sectors.LeaveSector")
@dataclass(frozen=True, slots=True)
class LeaveSector:
    """A command: the fade or the victory is over, so start the next sector or show the results."""
