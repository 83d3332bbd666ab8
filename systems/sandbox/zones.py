"""The overlay of zones: every area that acts on what is inside it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from components.areas import Aura
from components.boss_attacks import Hazard
from components.bosses import Arena
from components.chunks import Terrain
from components.happenings import Happening
from components.look import Palette
from components.sandbox import Disarmed, Sprung
from components.sandbox_look import Views
from components.terrain import Hub, Puddle, Site, Trap
from components.terrain_hazards import Vent
from ecs import Clock, Phase, Position, Tick, TimeZone, World, math, system
from ecs.spatial.vectors import angle_of, unit_at
from ecs.ui import Box
from systems.hud.theme import pen_of
from systems.look import layers
from systems.sandbox.views import MOST_LABELS, RING, draw_paths

_TEXT = 12
# A component, its field that is a radius, the zone's name, and its colour in the palette.
_ZONES: tuple[tuple[type[Any], str, str, str], ...] = (
    (Hub, "radius", "hub", "xp"),
    (Hub, "shelter", "shelter", "xp"),
    (Puddle, "radius", "puddle", "shield"),
    (Site, "radius", "site", "faint"),
    (Trap, "distance", "ambush", "hull"),
    (Vent, "radius", "vent", "danger"),
    (Hazard, "radius", "hazard", "danger"),
    (Aura, "radius", "aura", "danger"),
    (Arena, "radius", "arena", "text"),
)


class Zone(NamedTuple):
    name: str
    x: float
    y: float
    radius: float
    color: int


def zones(world: World) -> Iterator[Zone]:
    palette = world.resource(Palette)
    if (terrain := world.resource(Terrain)).density:
        yield Zone("clearing", 0, 0, terrain.clearing, palette.faint)
    for kind, field, name, color in _ZONES:
        for _, (each, at) in world.each(kind, Position):
            yield Zone(name, at.x, at.y, getattr(each, field), getattr(palette, color))
    for entity, (trap, at) in world.each(Trap, Position):
        name = "trap, off until you leave" if world.has(entity, Disarmed) else "trap"
        yield Zone(name, at.x, at.y, trap.radius, palette.danger)
    for _, (trap, sprung) in world.each(Trap, Sprung):
        yield Zone("sprung trap", sprung.x, sprung.y, trap.radius, palette.faint)
    for _, (happening, at) in world.each(Happening, Position):
        if event := happening.kind:
            yield Zone(event.title, at.x, at.y, event.radius, palette.streak)
    for entity, (zone,) in world.each(TimeZone):
        if centre := _centre(world, entity):
            name = f"{zone.label}: time at {zone.factor:g}x"
            yield Zone(name, centre.x, centre.y, zone.radius, palette.accent)


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=lambda tick: tick.world.resource(Views).zones)
def draw_zones(tick: Tick) -> None:
    """Each is named on its edge, at the point nearest the middle of the screen."""
    camera, size, pen = tick.camera, tick.canvas.size, pen_of(tick, layers.HUD - 1)
    middle, rings, labels = complex(camera.x, camera.y), dict[int, list[Any]](), 0
    for zone in zones(tick.world):
        centre, away = complex(zone.x, zone.y), math.hypot(camera.x - zone.x, camera.y - zone.y)
        if abs(away - zone.radius) * camera.zoom > math.hypot(*size) / 2:
            continue
        rings.setdefault(zone.color, []).append(centre + zone.radius * RING)
        # Rings often share a centre and almost a radius, so each size is named at its own angle.
        edge = centre + zone.radius * unit_at(angle_of(middle - centre) + zone.radius % 7 / 12)
        if (labels := labels + 1) <= MOST_LABELS:
            x, y = camera.to_screen(edge.real, edge.imag, size)
            pen.plate(Box(x, y, 0, 0).place(*pen.measure(zone.name, _TEXT)).inset(-6, -1))
            pen.write(zone.name, x, y, zone.color, size=_TEXT)
    for color, paths in rings.items():
        draw_paths(tick, color, np.array(paths))


def _centre(world: World, entity: int | None) -> Position | None:
    """A time zone with no `Position` follows its nearest ancestor that has one."""
    while entity and not world.has(entity, Position):
        entity = world.parent(entity)
    return world.get(entity, Position) if entity else None
