"""The wheel of fortune."""

from dataclasses import dataclass

from ecs.mods import Action


class QueueWheel(Action, frozen=True):
    """Opens the wheel as soon as no other screen is open."""


@dataclass(frozen=True, slots=True)
class SpinWheel:
    """A command."""


@dataclass(frozen=True, slots=True)
class LeaveWheel:
    """A command."""
