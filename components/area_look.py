"""How strikes and auras look."""

from dataclasses import dataclass, field

from components.look import Bursts, Look
from components.ranges import Count, Positive, Share
from ecs import presentation, stored_as


@stored_as("components.area_look.AreaLook")
class AreaLook(Look, frozen=True, kw_only=True):
    """Only the `most` nearest the camera are drawn of each. `burst` is written for a radius of 1.

    A forecast fills at the opacity `fill`, and what harms enemies is `friendly` times as strong.
    """

    most: Count
    edge: Share
    fill: Share
    friendly: Share
    aura_fill: Share
    ripple_time: Positive
    flash_time: Positive
    flash: Share
    burst: Bursts


@stored_as("components.area_look.Area")
@dataclass(slots=True)
class Area:
    """A disc, a cone or a line, as in a `Strike`."""

    x: float
    y: float
    radius: float
    aim: float
    arc: float
    width: float
    color: int
    age: float = 0.0


@stored_as("components.area_look.Afterglow")
@presentation
@dataclass(slots=True)
class Afterglow:
    """A resource: the strikes that have just landed."""

    areas: list[Area] = field(default_factory=list)
