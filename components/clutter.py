"""How the picture stands back in a crowd, so that threats can be read. None of it is simulation."""

from dataclasses import dataclass

from components.look import Look
from components.ranges import Amount, Count, Positive, Share
from ecs import presentation, stored_as


@stored_as("components.clutter.ClutterLook")
class ClutterLook(Look, frozen=True, kw_only=True):
    """`Clutter` rises from `few` enemies on screen to `many`, and takes `response` seconds to.

    At its height, the glow, the ground's light, particles, the afterglow of strikes, hit flashes
    and the ship's shots keep only these shares of their strength. Explosions in one square of side
    `burst_gap` are then one.

    At any level, damage numbers within `number_gap` merge, as do elites' names within `name_gap`.
    Only the nearest `most_names` are shown.
    """

    few: Count
    many: Count
    response: Positive
    glow: Share
    ground: Share
    particles: Share
    afterglow: Share
    flashes: Share
    shots: Share
    burst_gap: Amount
    number_gap: Positive
    name_gap: Amount
    most_names: Count

    def __post_init__(self) -> None:
        if self.few >= self.many:
            raise ValueError("few must be under many")


@stored_as("components.clutter.Clutter")
@presentation
@dataclass(slots=True)
class Clutter:
    """A resource: how crowded the screen is, from 0 to 1."""

    level: float = 0.0

    def share(self, least: float) -> float:
        """1 on a calm screen, and `least` on a crowded one."""
        return 1 + (least - 1) * self.level
