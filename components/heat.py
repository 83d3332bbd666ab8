"""The engine's heat, which trades speed against a stall."""

from dataclasses import dataclass
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from components.look import Look
from components.ranges import Amount, Color, Multiplier
from ecs import Component, NonNegative, stored_as

STALL_HEAT = 100.0

Degrees: TypeAlias = Annotated[float, Meta(ge=0, le=STALL_HEAT)]
HeatRate: TypeAlias = Annotated[float, Meta(ge=0, le=1e6)]


@stored_as("components.heat.Heat")
class Heat(Component):
    """`level` runs from 0 to `STALL_HEAT`, and `boost` is what it multiplies speed by."""

    level: NonNegative = 0.0
    boost: NonNegative = 1.0


@stored_as("components.heat.Stall")
class Stall(Component):
    """On a ship that has overheated: no thrust, shield or weapons until it is cool."""


@stored_as("components.heat.Heating")
class Heating(Struct, frozen=True, kw_only=True):
    """Each second adds `build` at full throttle, and takes `shed` at none or `vent` in a stall.

    The top of the gauge adds `speed_bonus`. A stall ends at `cool`, and the HUD warns from
    `warning` up. The autopilot's throttle fades out between `ease_from` and a stall.
    """

    build: HeatRate
    shed: HeatRate
    vent: Annotated[float, Meta(ge=1, le=1e6)]
    speed_bonus: Multiplier
    cool: Annotated[float, Meta(ge=0, lt=STALL_HEAT)]
    warning: Degrees
    ease_from: Annotated[float, Meta(ge=0, lt=STALL_HEAT)]


@stored_as("components.heat.HeatLook")
class HeatLook(Look, frozen=True, kw_only=True):
    """The gauge's colours. Its warning blinks `blink_rate` times a second."""

    cold: Color
    hot: Color
    blink_rate: Amount


@stored_as("components.heat.Overheating")
@dataclass(frozen=True, slots=True)
class Overheating:
    """An event: the ship's heat rose past the warning."""


@stored_as("components.heat.Stalled")
@dataclass(frozen=True, slots=True)
class Stalled:
    """An event: the ship overheated."""


@stored_as("components.heat.Cooled")
@dataclass(frozen=True, slots=True)
class Cooled:
    """An event: the stall is over."""
