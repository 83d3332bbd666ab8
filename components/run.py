"""One run, from launch to the ship's end."""

from dataclasses import dataclass
from typing import Literal

from ecs import Component, Timer


@dataclass(slots=True)
class Run:
    """A resource: how the run is going."""

    outcome: Literal["playing", "dead"] = "playing"
    kills: int = 0


@dataclass(slots=True)
class Streak:
    """A resource: kills in quick succession. The streak ends when `timer` fires."""

    kills: int = 0
    best: int = 0
    timer: Timer | None = None


@dataclass(frozen=True, slots=True)
class Milestone:
    """An event: the streak reached `kills`, which paid `xp`."""

    kills: int
    xp: float


class DeathScreen(Component):
    """Owns the freeze that follows the ship's end at `x, y`."""

    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Restart:
    """An event for the application: the player wants a new run."""
