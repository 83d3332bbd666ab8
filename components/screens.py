"""The screens that interrupt a run, and the phase that follows from them."""

from dataclasses import dataclass
from enum import IntEnum

from ecs import Component, stored_as


@stored_as("components.screens.RunPhase")
class RunPhase(IntEnum):
    """What a run is doing. Where two screens are open, it is in the later phase."""

    PLAYING = 0
    LEVELUP = 1
    LEVEL_ADVANCE = 2
    COMPLETE = 3
    DEAD = 4
    RESULTS = 5


@stored_as("components.screens.Screen")
class Screen(Component):
    """Holds the run in a `phase`. The same entity owns the freeze, so the two end together."""

    phase: RunPhase


@stored_as("components.screens.PhaseChanged")
@dataclass(frozen=True, slots=True)
class PhaseChanged:
    """An event: the run `was` in one phase, and is `now` in another."""

    was: RunPhase
    now: RunPhase


@stored_as("components.screens.Refused")
@dataclass(frozen=True, slots=True)
class Refused:
    """An event: a command could not be carried out, and changed nothing."""

    command: object
    reason: str
