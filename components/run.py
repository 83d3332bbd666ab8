"""One run, from launch to the ship's end."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from components.ranges import Amount
from components.ship import ShipDef
from ecs import Component


@dataclass(slots=True)
class Run:
    """A resource: how the run is going."""

    outcome: Literal["playing", "dead"] = "playing"
    kills: int = 0


class DeathScreen(Component):
    """Owns the freeze that follows the ship's end at `x, y`."""

    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Restart:
    """An event for the application: the player wants a new run."""


class Launch(Struct, frozen=True, kw_only=True):
    """What a run starts with, unless its definition says otherwise."""

    ship: ShipDef
    invulnerable_for: Amount


@dataclass(frozen=True, slots=True)
class LeaveRun:
    """An event for the application: the player wants the title screen."""


@dataclass(frozen=True, slots=True)
class Revive:
    """A command."""


@dataclass(frozen=True, slots=True)
class DeclineRevive:
    """A command."""


@dataclass(frozen=True, slots=True)
class Abandon:
    """A command: go straight to the results, from any phase before them."""


@dataclass(frozen=True, slots=True)
class Recover:
    """A command for a run that is stuck: clear the field and heal the ship."""
