"""The forecasts and flashes of strikes, and the rings of auras."""

import math

import numpy as np

from components.area_look import Afterglow, Area, AreaLook
from components.areas import Aura, Strike, Struck
from components.clutter import Clutter, ClutterLook
from components.combat import Side
from ecs import Clock, Floats, Phase, Position, Tick, system
from systems.look import layers
from systems.look.particles import emit

_CONE_CORNERS = 14


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_forecasts(tick: Tick) -> None:
    """The outline says where, and the fill reaches it at the moment of the strike."""
    look, strikes = tick.world.resource(AreaLook), tick.gather(Strike, Position)
    strike, at = strikes[Strike], strikes[Position]
    for row in _visible(tick, at.x, at.y, strike.radius * (strike.delay > 0)):
        shape = strike.radius[row], strike.aim[row], strike.arc[row], strike.width[row]
        area = Area(at.x[row], at.y[row], *shape, int(strike.color[row]))
        strength = 1.0 if strike.harms[row] == Side.SHIP else look.friendly
        _paint(tick, area, look.edge * strength, outline=1.2)
        _paint(tick, area, look.fill * strength, share=min(strike.age[row] / strike.delay[row], 1))


@system(clock=Clock.RAW)
def flash_strikes(tick: Tick) -> None:
    look, afterglow = tick.world.resource(AreaLook), tick.world.resource(Afterglow)
    for area in afterglow.areas:
        area.age += tick.dt
    areas = [area for area in afterglow.areas if area.age < look.flash_time]
    for struck in tick.read(Struck):
        rows = _visible(tick, struck.x, struck.y, struck.radius)
        columns = struck.x, struck.y, struck.radius, struck.aim, struck.arc, struck.width
        areas += map(Area, *(column[rows].tolist() for column in (*columns, struck.color)))
        discs = [row for row in rows if struck.arc[row] >= math.tau and not struck.width[row]]
        if discs:
            x, y, color = struck.x[discs], struck.y[discs], struck.color[discs]
            emit(tick, look.burst, x, y, color=color, size=struck.radius[discs])
    afterglow.areas = areas[max(len(areas) - look.most, 0) :]


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_afterglow(tick: Tick) -> None:
    look = tick.world.resource(AreaLook)
    strength = tick.world.resource(Clutter).share(tick.world.resource(ClutterLook).afterglow)
    for area in tick.world.resource(Afterglow).areas:
        left = 1 - area.age / look.flash_time
        _paint(tick, area, strength * look.flash * left**2)
        _paint(tick, area, strength * left, outline=2)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_auras(tick: Tick) -> None:
    look, auras = tick.world.resource(AreaLook), tick.gather(Aura, Position)
    aura, at = auras[Aura], auras[Position]
    ripple = tick.time.elapsed / look.ripple_time % 1
    for row in _visible(tick, at.x, at.y, aura.radius):
        area = Area(at.x[row], at.y[row], aura.radius[row], 0, math.tau, 0, int(aura.color[row]))
        strength = 1.0 if aura.harms[row] == Side.SHIP else look.friendly
        _paint(tick, area, look.aura_fill * strength)
        _paint(tick, area, look.edge * strength / 2, outline=1)
        _paint(tick, area, look.edge * strength * ripple * (1 - ripple), share=ripple, outline=1)


def _visible(tick: Tick, x: Floats, y: Floats, radius: Floats) -> list[int]:
    if not len(x):
        return []
    camera = tick.camera
    gap = np.hypot(x - camera.x, y - camera.y) - radius
    rows = ((radius > 0) & (gap < math.hypot(*tick.canvas.size) / camera.zoom / 2)).nonzero()[0]
    return list(rows[np.argsort(gap[rows])][: tick.world.resource(AreaLook).most])


def _paint(tick: Tick, area: Area, opacity: float, share: float = 1, outline: float = 0) -> None:
    """A `share` of a line is of its width, and of anything else its radius."""
    canvas, color, layer = tick.canvas, area.color, layers.UNDER_SPRITES
    if area.arc >= math.tau and not area.width:
        x, y, radius = area.x, area.y, area.radius * share
        canvas.circle(x, y, radius, color=color, opacity=opacity, width=outline, layer=layer)
        return
    if area.width:
        side = 0.5j * area.width * share
        corners = np.array([side, area.radius + side, area.radius - side, -side])
    else:
        rim = np.exp(1j * area.arc * np.linspace(-0.5, 0.5, _CONE_CORNERS))
        corners = np.append(rim * area.radius * share, 0)
    placed = corners * np.exp(1j * area.aim) + complex(area.x, area.y)
    points = np.column_stack([placed.real, placed.imag])
    canvas.polygon(points, color=color, opacity=opacity, width=outline, layer=layer)
