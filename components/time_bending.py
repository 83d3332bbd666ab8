"""What effects can do to time around the ship, and how that looks."""

from typing import Annotated

from msgspec import Meta

from components.actions import Aimed, Potency
from components.card_text import format_number, lasting, percent
from components.look import Look
from components.ranges import Amount, Color, Count, Extent, Positive, Share
from ecs import Component, NonNegative, stored_as
from ecs.i18n import N_, Translatable, tr


@stored_as("components.time_bending.Warp")
class Warp(Aimed, frozen=True):
    """Takes a `share` of the time of all within `radius` of the ship, or `only` of one group.

    It lasts for `duration` seconds, or while it is held. `whom` names the group on a card.
    """

    share: Potency
    radius: Extent
    only: type | None = None
    # Translators: it fills {whom} in "Slow nearby {whom} by {share}".
    whom: Translatable = N_("all")
    duration: Amount = 0.0
    color: Color = 0xFFFFFF

    def describe(self) -> str:
        share = percent(min(self.share, 1))
        return lasting(
            tr("Slow nearby {whom} by {share}", whom=tr(self.whom), share=share), self.duration
        )


@stored_as("components.time_bending.StopTime")
class StopTime(Aimed, frozen=True):
    """Stops all but the ship, what it carries and the groups that it `spares`."""

    duration: Potency
    spares: tuple[type, ...] = ()
    color: Color = 0xFFFFFF

    def describe(self) -> str:
        return tr("Stop time for {seconds}s", seconds=format_number(self.duration))


@stored_as("components.time_bending.Warping")
class Warping(Component):
    """Beside a `TimeZone`, which is then drawn."""

    color: Color = 0xFFFFFF


@stored_as("components.time_bending.TimeStop")
class TimeStop(Component):
    """On the entity that owns a time stop. The stop excludes it, so its `Lifetime` can run out."""

    duration: NonNegative
    color: Color = 0xFFFFFF


@stored_as("components.time_bending.WarpLook")
class WarpLook(Look, frozen=True, kw_only=True):
    """A dial of `marks` that turns at `spin`. The first `most` that it slows wear a `halo`."""

    fill: Share
    edge: Share
    marks: Annotated[int, Meta(ge=0, le=360)]
    mark_length: Amount
    spin: Amount
    halo: Amount
    most: Count


@stored_as("components.time_bending.TimeStopLook")
class TimeStopLook(Look, frozen=True, kw_only=True):
    """A wave `reach`es out in `wave_time`, the world takes a `wash`, and a dial runs down."""

    wash: Share
    reach: Amount
    wave_time: Positive
    dial: Amount
    marks: Annotated[int, Meta(ge=0, le=360)]
    mark_length: Amount
