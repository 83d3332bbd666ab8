"""The overlay of hubs and spokes: in the field, and on a map, since hubs are a screen apart."""

import numpy as np

from components.chunks import TerrainRules
from components.look import Palette
from components.sandbox_look import Views
from components.terrain import Hub, Spoke
from ecs import Array, Clock, Phase, Position, Tick, math, system
from ecs.spatial.vectors import unit_at
from ecs.ui import Box
from systems.hud.theme import MARGIN, pen_of
from systems.look import layers
from systems.sandbox.views import RING, draw_paths

MAP_SIDE = 200


@system(
    clock=Clock.RAW, phase=Phase.RENDER, run_if=lambda tick: tick.world.resource(Views).wireframe
)
def draw_wireframe(tick: Tick) -> None:
    """A spoke is its middle line and its edges. Places are x + iy."""
    palette = tick.world.resource(Palette)
    hubs, spokes = tick.gather(Hub, Position), tick.gather(Spoke, Position)
    centres = hubs[Position].x + 1j * hubs[Position].y
    start, way = (
        spokes[Position].x + 1j * spokes[Position].y,
        spokes[Spoke].x + 1j * spokes[Spoke].y,
    )
    lines = np.stack([start, start + way], axis=1)
    aside = (unit_at(math.atan2(way.real, -way.imag)) * (spokes[Spoke].width / 2))[:, None]
    rims = centres[:, None] + hubs[Hub].radius[:, None] * RING
    draw_paths(tick, palette.text, lines)
    draw_paths(tick, palette.accent, lines + aside, lines - aside, rims)
    _draw_map(tick, centres, hubs[Hub].radius, hubs[Hub].lit, lines)


def _draw_map(tick: Tick, centres: Array, radii: Array, lit: Array, lines: Array) -> None:
    """It reaches as far as chunks can be loaded, and marks what the screen shows."""
    world, canvas, camera = tick.world, tick.canvas, tick.camera
    palette, rules, pen = (
        world.resource(Palette),
        world.resource(TerrainRules),
        pen_of(tick, layers.HUD),
    )
    box = pen.area.inset(MARGIN).place(MAP_SIDE, MAP_SIDE, "midleft")
    reach = rules.reach + rules.slack + rules.chunk
    scale, middle = MAP_SIDE / 2 / reach, complex(*box.center)
    centres, lines = (
        middle + (each - complex(camera.x, camera.y)) * scale for each in (centres, lines)
    )
    pen.plate(box)
    for start, end in lines.tolist():
        if box.holds(start.real, start.imag) and box.holds(end.real, end.imag):
            ends = start.real, start.imag, end.real, end.imag
            canvas.line(*ends, color=palette.accent, layer=layers.HUD, screen=True)
    for at, radius, is_lit in zip(centres.tolist(), radii * scale, lit, strict=True):
        if box.holds(at.real, at.imag):
            dot = Box(at.real, at.imag, 0, 0).grown(radius)
            pen.fill(dot, palette.xp if is_lit else palette.faint, corner=radius)
    seen = (side / camera.zoom * scale for side in canvas.size)
    pen.fill(box.place(next(seen), next(seen)), palette.text, width=1)
