"""How a reward is shown."""

from dataclasses import dataclass

from ecs import NO_ENTITY, Entity, Timer, presentation


@presentation
@dataclass(slots=True)
class CardMenu:
    """A resource: the reward `screen` on show for `age` seconds, and how far the world is dimmed.

    `selected` counts cards from the left. Once `picked`, the menu takes no more input.
    """

    screen: int = NO_ENTITY
    age: float = 0.0
    selected: int = 0
    picked: bool = False
    dimmed: float = 0.0


@presentation
@dataclass(slots=True)
class Reading:
    """A resource: how long the autopilot has looked at this screen's cards."""

    screen: Entity = NO_ENTITY
    timer: Timer | None = None
