"""The readouts over the fight: their settings and their state."""

from dataclasses import dataclass, field

from components.look import Look
from components.ranges import Amount, Count, Positive, Share
from ecs import presentation, stored_as
from ecs.ui import Box


@stored_as("components.hud.HudLook")
class HudLook(Look, frozen=True, kw_only=True):
    """A bar's lost part drains at `drain` bars a second. Shorter streaks are not shown.

    A panel thins out in `thin_time` once the ship or a threat is within `thin_margin` of it, and
    returns in `thicken_time`. Its plate and its contents then keep these shares of their opacity.
    """

    drain: Positive
    warning_rate: Amount
    warning_opacity: Share
    least_streak: Count
    popup_time: Positive
    fade_time: Positive
    hint_time: Amount
    thin_plate: Share = 0.15
    thin_contents: Share = 0.65
    thin_margin: Amount = 16.0
    thin_time: Positive = 0.1
    thicken_time: Positive = 1.2


@stored_as("components.hud.HudPanel")
@dataclass(slots=True)
class HudPanel:
    """Where a panel is, and how far it has thinned out, from 0 to 1."""

    box: Box
    thinness: float = 0.0
    is_drawn: bool = True


@stored_as("components.hud.HudPanels")
@presentation
@dataclass(slots=True)
class HudPanels:
    """A resource: the panels that are on the screen."""

    by_name: dict[str, HudPanel] = field(default_factory=dict)


@stored_as("components.hud.Gauge")
@dataclass(slots=True)
class Gauge:
    """A bar. `trail` lags behind a falling `value`, to show what was just lost."""

    value: float = 0.0
    maximum: float = 0.0
    trail: float = 0.0


@stored_as("components.hud.Vitals")
@presentation
@dataclass(slots=True)
class Vitals:
    """A resource: the ship's bars, which outlast it, and for how long its shield has been down."""

    hull: Gauge = field(default_factory=Gauge)
    shield: Gauge = field(default_factory=Gauge)
    exposed_for: float = 0.0


@stored_as("components.hud.Popup")
@presentation
@dataclass(slots=True)
class Popup:
    """A resource: the latest streak milestone, shown for `left` more seconds."""

    kills: int = 0
    xp: float = 0.0
    left: float = 0.0
