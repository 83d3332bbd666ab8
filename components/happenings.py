"""What players know as events: rings in the world that charge while the ship stays inside."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from components.look import Bursts
from components.ranges import Amount, Color, Count, Positive, Share, Weight
from components.sound import CueDef
from ecs import Component, Image, NonNegative, Ref, stored_as
from ecs.i18n import Translatable
from ecs.mods import Action


@stored_as("components.happenings.HappeningDef")
class HappeningDef(Struct, frozen=True, kw_only=True):
    """Sends its `actions` once the ship has spent `charge_time` within `radius`.

    An aimed action is cast on the ship, at the middle of the ring. It stands on sites by `weight`,
    in open sectors from `from_sector` on. `cue`, `burst` and `shake` mark its completion.
    The autopilot goes for it while the ship has a share of its hull between the two `wanted_at`.
    """

    name: str
    title: Translatable
    text: Translatable
    icon: Image
    color: Color
    actions: tuple[Action, ...]
    radius: Annotated[float, Meta(ge=10, le=1000)]
    charge_time: Positive
    weight: Weight = 1.0
    from_sector: Count = 1
    wanted_at: tuple[Share, Share] = (0.0, 1.0)
    cue: CueDef | None = None
    burst: Bursts = ()
    shake: Annotated[float, Meta(ge=0, le=100)] = 0.0


@stored_as("components.happenings.HappeningRules")
class HappeningRules(Struct, frozen=True, kw_only=True):
    """A `share` of the sites have one. Sites and rings are looked at on one step in `every`.

    A full charge drains in `drain_time`. None holds a sector open for over `most_overtime`.
    The autopilot goes up to `detour` out of its way for one.
    """

    share: Share
    every: Annotated[int, Meta(ge=1, le=60)]
    drain_time: Positive
    most_overtime: Amount
    detour: Amount


@stored_as("components.happenings.Happening")
class Happening(Component):
    """`charge` runs from 0 to 1, and rises while the ship is `inside`."""

    kind: Ref[HappeningDef]
    charge: NonNegative = 0.0
    inside: bool = False


@stored_as("components.happenings.Surveyed")
class Surveyed(Component):
    """On a site that has been given its happening, or has been found to have none."""


@stored_as("components.happenings.EventStarted")
@dataclass(frozen=True, slots=True)
class EventStarted:
    """An event: the happening at `x, y` began to charge."""

    x: float
    y: float


@stored_as("components.happenings.EventCompleted")
@dataclass(frozen=True, slots=True)
class EventCompleted:
    """An event: the happening at `x, y` was charged in full, and has sent its actions."""

    happening: HappeningDef
    x: float
    y: float
