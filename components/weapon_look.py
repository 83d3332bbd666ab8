"""How shots look, beyond their sprites. None of it is simulation."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from components.look import Look
from components.ranges import Amount, Color, Positive, Share
from ecs import Component, Image, NonNegative, ParticlePool, presentation, stored_as


@stored_as("components.weapon_look.WeaponLook")
class WeaponLook(Look, frozen=True, kw_only=True):
    """Trails and jets share `most_embers` of the picture `ember`. `trail_rate` is per second.

    A lobbed shell grows by `swell` at the top of its arc, and its landing place is ringed.
    """

    ember: Image
    most_embers: Annotated[int, Meta(ge=1, le=100_000)]
    trail_rate: Amount
    swell: Amount
    ring_opacity: Share


@stored_as("components.weapon_look.Trail")
@presentation
class Trail(Component):
    """Leaves embers that last `life` seconds."""

    color: Color
    life: Positive = 0.3
    scale: NonNegative = 0.5


@stored_as("components.weapon_look.Ray")
@presentation
class Ray(Component):
    """Shows a `Strike` along a line as a white-hot beam, that narrows for `life` seconds."""

    life: Positive


@stored_as("components.weapon_look.Jet")
@presentation
class Jet(Component):
    """Fills a `Strike`'s cone with `count` embers, that cross it in `life` seconds."""

    count: Annotated[int, Meta(ge=1, le=1000)]
    life: Positive
    scale: NonNegative = 1.0


@stored_as("components.weapon_look.LitRay")
@dataclass(slots=True)
class LitRay:
    """A ray on show, between two points given as x + iy."""

    start: complex
    end: complex
    width: float
    color: int
    life: float
    age: float = 0.0


@stored_as("components.weapon_look.Gunfire")
@presentation
@dataclass(slots=True)
class Gunfire:
    """A resource: the beams and embers on show, and the share of a trail's puff that is owed."""

    beams: list[LitRay] = field(default_factory=list)
    embers: ParticlePool | None = None
    owed: float = 0.0
