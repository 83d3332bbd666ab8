"""Turning time back on a fatal hit."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from components.actions import Aimed
from components.card_text import format_number
from components.look import Look
from components.ranges import Color, Count, Positive, Share
from ecs import Component, Image, NonNegative, not_rewound, stored_as
from ecs.i18n import tr


@stored_as("components.rewinding.TurnBack")
class TurnBack(Aimed, frozen=True):
    """While it holds, the first fatal hit of a sector rewinds the run by `seconds`."""

    seconds: Annotated[float, Meta(gt=0, le=60)]

    def describe(self) -> str:
        return tr("Rewind {seconds}s, once a sector", seconds=format_number(self.seconds))


@stored_as("components.rewinding.Lifeline")
class Lifeline(Component):
    """An active `TurnBack`."""

    seconds: NonNegative


@stored_as("components.rewinding.LifelineUsed")
@not_rewound
@dataclass(slots=True)
class LifelineUsed:
    """A resource: the number of the last sector in which the run was rewound."""

    sector: int = 0


@stored_as("components.rewinding.Rewinding")
class Rewinding(Struct, frozen=True, kw_only=True):
    """A snapshot is taken `every` so many steps, and the way back takes `duration` real seconds."""

    every: Annotated[Count, Meta(ge=1)]
    duration: Positive


@stored_as("components.rewinding.RewindLook")
class RewindLook(Look, frozen=True, kw_only=True):
    """A `dial` turns on the ship while a rewind is in hand.

    The way back is washed in `color`, and crossed by `bands` like a tape that is wound back.
    """

    dial: Image
    color: Color
    wash: Share
    bands: Count
