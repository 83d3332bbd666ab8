"""A happening as it is seen: its ring, its caption, its marker and its completion."""

import math

import numpy as np

from components.happening_look import HappeningLook
from components.happenings import EventCompleted, Happening, HappeningDef
from components.look import Palette
from components.pickup_look import FlyIn
from components.run_look import Banner, RunLook
from components.screens import RunPhase
from ecs import Blend, Clock, Phase, Position, Shake, Tick, World, system
from ecs.i18n import tr
from ecs.math import saturate
from ecs.ui import Box
from systems.hud.theme import pen_of
from systems.hud.thinning import hud_panel
from systems.look import layers
from systems.look.markers import draw_marker
from systems.look.particles import emit
from systems.screens import phase_of

CAPTION_WIDTH, CAPTION_HEIGHT, CAPTION_GAP = 330, 56, 14
# A caption keeps this far from the screen's top and bottom, clear of the HUD and the tutorial.
CAPTION_INSET = 120
_MOST_PIPS = 200


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_happenings(tick: Tick) -> None:
    look, camera = tick.world.resource(HappeningLook), tick.camera
    found = [
        (math.hypot(at.x - camera.x, at.y - camera.y) - happening.kind.radius, entity)
        for entity, (happening, at) in tick.world.each(Happening, Position)
        if happening.kind
    ]
    sight = math.hypot(*tick.canvas.size) / camera.zoom / 2
    # The nearest comes last, so that its caption is over the markers.
    for rank, (gap, entity) in reversed(list(enumerate(sorted(found)))):
        happening, at = tick.world.get(entity, Happening), tick.world.get(entity, Position)
        if (kind := happening.kind) is None:
            continue
        if gap < sight:
            _draw_ring(tick, kind, happening, at.x, at.y)
        if rank < look.markers and gap < look.marker_range:
            draw_marker(tick, kind.icon, at.x, at.y, kind.color)
        if not rank and gap < look.caption_range and _has_the_screen(tick.world):
            _draw_caption(tick, kind, at.x, at.y, saturate(4 * (1 - gap / look.caption_range)))


@system(clock=Clock.RAW)
def celebrate(tick: Tick) -> None:
    for done in tick.read(EventCompleted):
        kind = done.happening
        emit(tick, kind.burst, done.x, done.y, color=kind.color)
        tick.send(Shake(kind.shake))
        tick.world.spawn(FlyIn(kind.icon, kind.color, done.x, done.y))


def _has_the_screen(world: World) -> bool:
    """A caption gives way to a sector's banner, and to any screen."""
    banner = world.resource(Banner)
    proclaiming = banner.number and banner.age < world.resource(RunLook).banner_time
    return not proclaiming and phase_of(world) is RunPhase.PLAYING


def _draw_ring(tick: Tick, kind: HappeningDef, happening: Happening, x: float, y: float) -> None:
    """Its pips light up clockwise from the top, and its floor fills from the middle."""
    canvas, look = tick.canvas, tick.world.resource(HappeningLook)
    color, layer, radius = kind.color, layers.UNDER_SPRITES, kind.radius
    pulse = tick.time.raw_elapsed / look.pulse_time % 1
    swell = math.cos(math.tau * pulse)
    canvas.circle(x, y, radius, color=color, opacity=0.07, layer=layer)
    canvas.circle(x, y, radius * happening.charge, color=color, opacity=0.14, layer=layer)
    edge = 0.95 if happening.inside else 0.55
    canvas.circle(x, y, radius, width=1.4, color=color, opacity=edge, layer=layer)
    ripple = radius * (1 - pulse if happening.inside else pulse)
    canvas.circle(x, y, ripple, width=1, color=color, opacity=pulse * (1 - pulse), layer=layer)

    count = math.ceil(min(math.tau * radius / look.pip_gap, _MOST_PIPS))
    share = np.arange(count) / count
    turn, lit = math.tau * (share - 0.25), np.clip((happening.charge - share) * count, 0, 1)
    track = radius - look.pip.pixels.shape[1] / look.pip.density / 2
    canvas.sprites(
        [look.pip], 0, x + track * np.cos(turn), y + track * np.sin(turn), angle=turn,
        tint=color, opacity=0.2 + 0.8 * lit, blend=Blend.ADD, layer=layer,
    )  # fmt: skip
    glow = 0.5 + 0.15 * swell
    canvas.sprite(look.halo, x, y, tint=color, opacity=glow, blend=Blend.ADD, layer=layer)
    canvas.sprite(kind.icon, x, y + 1.5 * swell, layer=layer)


def _draw_caption(tick: Tick, kind: HappeningDef, x: float, y: float, opacity: float) -> None:
    """Above the ring, or below it where there is no room."""
    canvas, palette = tick.canvas, tick.world.resource(Palette)
    x, y = tick.camera.to_screen(x, y, canvas.size)
    reach = kind.radius * tick.camera.zoom + CAPTION_GAP
    top = y - reach - CAPTION_HEIGHT
    if top < CAPTION_INSET - CAPTION_HEIGHT:
        top = min(y + reach, canvas.size[1] - CAPTION_INSET - CAPTION_HEIGHT)
    wanted = pen_of(tick, layers.HUD).measure(tr(kind.text), 14)[0] + 22
    width = min(max(wanted, CAPTION_WIDTH), 1.5 * CAPTION_WIDTH)
    box = Box(x - width / 2, top, width, CAPTION_HEIGHT)
    pen = hud_panel(tick, kind.name, box, opacity)
    pen.paragraph(box.strip(6, 24, margin=10), tr(kind.title).upper(), kind.color, size=18)
    pen.paragraph(box.strip(30, 20, margin=10), tr(kind.text), palette.text, size=14)
