"""How the turns of a run look: their settings and their state."""

from dataclasses import dataclass

from components.look import Look
from components.ranges import Amount, Color, Positive, Share
from ecs import Component, presentation, stored_as


@stored_as("components.run_look.TimedBlast")
class TimedBlast(Look, frozen=True, kw_only=True):
    """Goes off `at` seconds into a screen, `x, y` from the ship."""

    at: Amount
    x: float
    y: float
    radius: Positive
    color: Color


@stored_as("components.run_look.RunLook")
class RunLook(Look, frozen=True, kw_only=True):
    """A menu fades in over `fade_time` and takes no input until then. Times are raw seconds.

    The score counts up over `count_time`. A sector fades in over `arrival_time`.
    """

    wreck: tuple[TimedBlast, ...]
    fireworks: tuple[TimedBlast, ...]
    shade: Share
    fade_time: Positive
    count_time: Positive
    arrival_time: Positive
    banner_time: Positive


@stored_as("components.run_look.Showing")
@presentation
class Showing(Component):
    """On each screen of the run's own: the raw seconds it has been up.

    Its blasts have been set off up to the age `blasted`.
    """

    age: float = 0.0
    blasted: float = 0.0


@stored_as("components.run_look.Banner")
@presentation
@dataclass(slots=True)
class Banner:
    """A resource: sector `number` started `age` raw seconds ago. It is 0 before the first."""

    number: int = 0
    age: float = 0.0
