"""The wheel of fortune."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta, Struct

from components.aimed_actions import Wound
from components.ranges import Color, Count, Share
from ecs import Image, stored_as
from ecs.i18n import Translatable, tr
from ecs.mods import Action


@stored_as("components.wheel.QueueWheel")
class QueueWheel(Action, frozen=True):
    """Opens the wheel as soon as no other screen is open."""

    def describe(self) -> str:
        return tr("Open the wheel of fortune")


@stored_as("components.wheel.SliceDef")
class SliceDef(Struct, frozen=True, kw_only=True):
    """Something that the wheel can land on, which sends its `actions` as events."""

    name: str
    title: Translatable
    icon: Image
    color: Color
    actions: tuple[Action, ...] = ()

    def __post_init__(self) -> None:
        if any(isinstance(action, QueueWheel) for action in self.actions):
            raise ValueError("a slice cannot open the wheel, or winning would have no end")
        if any(isinstance(action, Wound) for action in self.actions):
            raise ValueError('"wound" could kill the ship; a slice must use "harm"')

    def describe(self) -> str:
        return ", ".join(filter(None, (action.describe() for action in self.actions)))


@stored_as("components.wheel.WheelRules")
class WheelRules(Struct, frozen=True, kw_only=True):
    """A wheel has `slices`, of which `first_penalties` are penalties when it opens.

    The autopilot spins while the share of prizes is above `good_odds`.
    """

    slices: Annotated[int, Meta(ge=2, le=12)]
    first_penalties: Count
    prizes: Annotated[tuple[SliceDef, ...], Meta(min_length=1)]
    penalties: Annotated[tuple[SliceDef, ...], Meta(min_length=1)]
    good_odds: Share

    def __post_init__(self) -> None:
        if self.first_penalties >= self.slices:
            raise ValueError("first_penalties must be fewer than slices, to leave room for a prize")


@stored_as("components.wheel.Slice")
@dataclass(frozen=True, slots=True)
class Slice:
    """One part of an open wheel."""

    place: int
    kind: SliceDef
    is_prize: bool


@stored_as("components.wheel.Wheel")
@dataclass(slots=True)
class Wheel:
    """On the wheel's screen: its `slices` as they are, and those that it has `landed` on."""

    slices: list[Slice]
    landed: list[Slice] = field(default_factory=list)

    @property
    def prizes_left(self) -> int:
        return sum(each.is_prize for each in self.slices)  # portable: a count


@stored_as("components.wheel.WheelQueue")
@dataclass(slots=True)
class WheelQueue:
    """A resource: how many wheels wait to open."""

    waiting: int = 0


@stored_as("components.wheel.WheelSpun")
@dataclass(frozen=True, slots=True)
class WheelSpun:
    """An event: a spin was decided, though the picture has yet to show it."""

    landed: Slice


@stored_as("components.wheel.SpinWheel")
@dataclass(frozen=True, slots=True)
class SpinWheel:
    """A command: land on a slice. A prize that is won leaves a penalty in its place."""


@stored_as("components.wheel.LeaveWheel")
@dataclass(frozen=True, slots=True)
class LeaveWheel:
    """A command: shut the wheel, and take all that it landed on."""
