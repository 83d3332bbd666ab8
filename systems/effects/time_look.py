"""The dials of slowing fields and time stops."""

import math

import numpy as np

from components.ship import Ship
from components.time_bending import TimeStop, TimeStopLook, Warping, WarpLook
from ecs import (
    Array,
    Clock,
    Collider,
    Lifetime,
    Phase,
    Position,
    Sprite,
    Tick,
    TimeEffect,
    TimeZone,
    drawn_position,
    system,
)
from systems.look import layers


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_warps(tick: Tick) -> None:
    look, canvas, layer = tick.world.resource(WarpLook), tick.canvas, layers.UNDER_SPRITES
    for _, (warping, zone) in tick.world.each(Warping, TimeZone):
        for ship, _ in tick.world.each(Ship, Position):
            (x, y), color, radius = drawn_position(tick, ship), warping.color, zone.radius
            canvas.circle(x, y, radius, color=color, opacity=look.fill, layer=layer)
            canvas.circle(x, y, radius, color=color, opacity=look.edge, width=1, layer=layer)
            turns = _hours(look.marks) + look.spin * tick.time.elapsed
            _marks(tick, complex(x, y), turns, radius, -look.mark_length, color, look.edge)
            _halos(tick, ship, zone, color)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_time_stops(tick: Tick) -> None:
    """The wash lies under the sprites, so that what must be dodged keeps its colours."""
    look, canvas, layer = tick.world.resource(TimeStopLook), tick.canvas, layers.UNDER_SPRITES
    for _, (stop, life, effect) in tick.world.each(TimeStop, Lifetime, TimeEffect):
        if effect.owner is None or not tick.world.has(effect.owner, Position):
            continue
        (x, y), color = drawn_position(tick, effect.owner), stop.color
        # The wave goes out as the stop begins, and comes back as a warning of its end.
        spread = min(min(stop.duration - life.left, life.left) / look.wave_time, 1)
        radius = look.reach * spread**2
        canvas.circle(x, y, radius, color=color, opacity=look.wash, layer=layer)
        canvas.circle(x, y, radius, color=color, opacity=1 - spread, width=3, layer=layer)
        left = _hours(look.marks)[: math.ceil(look.marks * life.left / stop.duration)]
        _marks(tick, complex(x, y), left, look.dial, look.mark_length, color, 1)


def _hours(count: int) -> Array:
    """Angles round a dial, clockwise from the top."""
    return np.linspace(0, math.tau, count, endpoint=False) - math.pi / 2


def _marks(
    tick: Tick,
    centre: complex,
    angles: Array,
    radius: float,
    length: float,
    color: int,
    opacity: float,
) -> None:
    for way in np.exp(1j * angles).tolist():
        a, b = centre + way * radius, centre + way * (radius + length)
        tick.canvas.line(
            a.real, a.imag, b.real, b.imag,
            color=color, opacity=opacity, width=1.5, layer=layers.UNDER_SPRITES,
        )  # fmt: skip


def _halos(tick: Tick, ship: int, zone: TimeZone, color: int) -> None:
    world = tick.world
    look, centre = world.resource(WarpLook), world.get(ship, Position)
    bodies = world.gather(Position, Sprite, Collider, *filter(None, [zone.only]), without=[Ship])
    gap = np.hypot(bodies[Position].x - centre.x, bodies[Position].y - centre.y)
    for row in (gap <= zone.radius).nonzero()[0][: look.most]:
        x, y = drawn_position(tick, bodies.entities[row])
        radius = bodies[Collider].radius[row] + look.halo
        tick.canvas.circle(x, y, radius, color=color, width=1, layer=layers.UNDER_SPRITES)
