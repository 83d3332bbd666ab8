"""Camera shake, screen flashes and the inverted screen. Any system asks for one with an event.

All are on raw time, so they move through a freeze and hold in a pause.
"""

from dataclasses import dataclass, field

from ecs import math
from ecs._util.checks import non_negative, positive
from ecs._util.colors import Color, checked_color
from ecs._util.stored_names import stored_as
from ecs.app import Tick, system
from ecs.draw import Camera
from ecs.schedule import Phase
from ecs.stock.camera import CameraBounds, kept_inside
from ecs.time import Clock
from ecs.world import presentation

# The two axes swing at rates with no common beat, so a shake never settles into a line.
_DETUNE = math.sqrt(2)
_MOST_CROPPED = 0.25  # of the view, to make room for a shake


@stored_as("ecs.stock.screen.Shake")
@dataclass(frozen=True, slots=True)
class Shake:
    """An event: shake the camera by `strength` world units. The strongest shake wins."""

    strength: float

    def __post_init__(self) -> None:
        non_negative("strength", self.strength)


@stored_as("ecs.stock.screen.Flash")
@dataclass(frozen=True, slots=True)
class Flash:
    """An event: cover the world in `color`, fading from `opacity`. The brightest flash wins."""

    color: Color = 0xFFFFFF
    opacity: float = 0.3
    seconds: float = 0.25

    def __post_init__(self) -> None:
        object.__setattr__(self, "color", checked_color(self.color))
        non_negative("opacity", self.opacity)
        positive("seconds", self.seconds)


@stored_as("ecs.stock.screen.Invert")
@dataclass(frozen=True, slots=True)
class Invert:
    """An event: invert the screen's colours. The longest inversion wins."""

    seconds: float

    def __post_init__(self) -> None:
        non_negative("seconds", self.seconds)


@stored_as("ecs.stock.screen.ScreenEffects")
@presentation
@dataclass(slots=True)
class ScreenEffects:
    """A resource: what this scene shows, how a shake dies down, and what is on show.

    A shake swings `frequency` times a second, and loses `settle` of its strength a second.
    """

    shakes: bool = True
    flashes: bool = True
    settle: float = 22.0
    frequency: float = 13.0
    strength: float = field(default=0.0, init=False)
    swing: float = field(default=0.0, init=False)
    flash: Flash = field(default=Flash(opacity=0), init=False)
    flash_left: float = field(default=0.0, init=False)
    inverted_left: float = field(default=0.0, init=False)

    @property
    def flash_opacity(self) -> float:
        """What is left of the flash on show."""
        left = self.flash_left / self.flash.seconds
        return self.flash.opacity * (left * left)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def shake_camera(tick: Tick) -> None:
    """Show each `Shake`. It needs a `ScreenEffects` resource, and leaves `tick.camera` steady.

    Add it after the camera is placed and before anything draws. It respects any `CameraBounds`.
    """
    effects = tick.world.resource(ScreenEffects)
    asked = [shake.strength for shake in tick.read(Shake)]
    effects.strength = max(0.0, effects.strength - effects.settle * tick.dt, *asked)
    effects.swing += math.tau * effects.frequency * tick.dt
    if effects.shakes and tick.app.shake and effects.strength:
        across, down = math.sin(effects.swing), math.cos(effects.swing * _DETUNE)
        tick.canvas.camera = _shaken(tick, effects.strength, across, down)


def _shaken(tick: Tick, strength: float, across: float, down: float) -> Camera:
    camera, bounds = tick.camera, tick.world.try_resource(CameraBounds)
    if bounds is None:
        return Camera(camera.x + strength * across, camera.y + strength * down, camera.zoom)
    zoom = positive("the camera's zoom", camera.zoom)
    width, height = (side / zoom for side in tick.canvas.size)
    spare = bounds.right - bounds.left - width, bounds.bottom - bounds.top - height
    if max(map(abs, spare)) * zoom < 2:  # a room of one screen has no pixel to swing in
        share = 1 - min(2 * strength / min(width, height), _MOST_CROPPED)
        zoom, width, height = zoom / share, width * share, height * share
    x = _swung(camera.x, width, bounds.left, bounds.right, strength, across)
    y = _swung(camera.y, height, bounds.top, bounds.bottom, strength, down)
    return Camera(x, y, zoom)


def _swung(
    centre: float, view: float, low: float, high: float, strength: float, swing: float
) -> float:
    """At an edge the whole swing moves inwards, since cutting it off would halve it."""
    reach = min(strength, abs(high - low - view) / 2)
    inwards = kept_inside(centre, view + 2 * reach, low, high) - kept_inside(
        centre, view, low, high
    )
    return centre + inwards + reach * swing


@system(clock=Clock.RAW, phase=Phase.RENDER)
def flash_screen(tick: Tick) -> None:
    """Show each `Flash` and `Invert`. It needs a `ScreenEffects` resource.

    A flash lies under the screen's layer 0, so a HUD stays legible.
    """
    effects, canvas = tick.world.resource(ScreenEffects), tick.canvas
    effects.flash_left = _count_down(effects.flash_left, tick.dt)
    for flash in tick.read(Flash):
        if flash.opacity >= effects.flash_opacity:
            effects.flash, effects.flash_left = flash, flash.seconds
    asked = [invert.seconds for invert in tick.read(Invert)]
    effects.inverted_left = max([_count_down(effects.inverted_left, tick.dt), *asked])
    # Both are hidden during a pause, or its menu would be drawn over a glaring picture.
    if not (effects.flashes and tick.app.flashes) or tick.time.paused:
        return
    if effects.inverted_left:
        canvas.invert()
    color, opacity = effects.flash.color, effects.flash_opacity
    canvas.rect(0, 0, *canvas.size, color=color, opacity=opacity, layer=-1, screen=True)


def _count_down(left: float, dt: float) -> float:
    """Count down to exactly 0, so that rounding never adds a frame."""
    return 0.0 if left < dt or math.isclose(left, dt) else left - dt
