"""Things in the world that give the ship something, and how they get there."""

from dataclasses import dataclass, field
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from components.ranges import Amount, Color, Count, Distance, Positive, Share
from ecs import Component, Image, NonNegative, Prefab, Ref, stored_as
from ecs.i18n import Translatable
from ecs.mods import Action

Period: TypeAlias = Annotated[float, Meta(ge=1)]


@stored_as("components.pickups.GiftDef")
class GiftDef(Struct, frozen=True, kw_only=True):
    """Something to give the ship, by sending its `actions` as events."""

    name: str
    title: Translatable
    actions: tuple[Action, ...]
    color: Color = 0xFFFFFF


@stored_as("components.pickups.Gives")
class Gives(Component):
    """What its entity has for the ship. Another component, such as `Pickup`, says when."""

    gift: Ref[GiftDef]


@stored_as("components.pickups.Pickup")
class Pickup(Component):
    """Is collected by a ship that comes within `reach`."""

    reach: NonNegative


@stored_as("components.pickups.Collected")
@dataclass(frozen=True, slots=True)
class Collected:
    """An event: the ship collected a pickup at `x, y`, which looked like `image`."""

    x: float
    y: float
    gift: GiftDef | None = None
    image: Image | None = None


@stored_as("components.pickups.DropDef")
class DropDef(Struct, frozen=True, kw_only=True):
    """A `pickup` that is due `first` seconds into a sector and `every` so often, `most` times.

    A kill drops it. Left farther behind than `leash`, it comes back from the next kill.
    """

    name: str
    pickup: Prefab
    first: Amount
    every: Period
    most: Count
    leash: Positive
    from_sector: Count = 1
    with_boss: bool = False


@stored_as("components.pickups.Dropped")
class Dropped(Component):
    """On a pickup that a kill dropped."""

    drop: Ref[DropDef]


@stored_as("components.pickups.FlybyDef")
class FlybyDef(Struct, frozen=True, kw_only=True):
    """A `pickup` that crosses an open sector `every` so often, once a share `after` has passed.

    It starts `distance` from the ship, aims up to `miss` beside it, and flies for `life` seconds.
    """

    name: str
    pickup: Prefab
    after: Share
    every: Period
    speed: Distance
    distance: Distance
    miss: Distance
    life: Positive


@stored_as("components.pickups.Arrivals")
@dataclass(slots=True)
class Arrivals:
    """A resource: how many of each drop and flyby, by name, have come in this sector."""

    counts: dict[str, int] = field(default_factory=dict)
