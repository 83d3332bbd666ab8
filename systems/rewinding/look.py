"""The dial on a ship that can rewind, and the tape that runs backwards when it does."""

import math

from components.rewinding import RewindLook
from components.ship import Ship
from ecs import Clock, Phase, Position, Tick, drawn_position, system
from ecs.i18n import tr
from ecs.math import saturate
from ecs.ui import Box
from systems.hud.theme import pen_of
from systems.look import layers
from systems.rewinding.lifeline import rewindable_seconds

FADE = 0.12  # of the way back, at each end
BAND_HEIGHT, BAND_PASSES = 22, 2.5
CAPTION_Y, ARROW = 520, 26


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_dial(tick: Tick) -> None:
    """It creeps anticlockwise, and swells and spins on the way back."""
    world, progress = tick.world, tick.scene.rewind.progress
    if progress is None and not rewindable_seconds(world):
        return
    look, swell = world.resource(RewindLook), math.sin(math.pi * (progress or 0))
    for ship, _ in world.each(Ship, Position):
        tick.canvas.sprite(
            look.dial,
            *drawn_position(tick, ship),
            angle=-tick.time.raw_elapsed - 2 * math.tau * (progress or 0),
            scale=1 + 2 * swell,
            tint=look.color,
            opacity=0.45 + 0.55 * swell,
            layer=layers.OVER_SHIP,
        )


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_way_back(tick: Tick) -> None:
    if (progress := tick.scene.rewind.progress) is None:
        return
    look, (width, height) = tick.world.resource(RewindLook), tick.canvas.size
    pen = pen_of(tick, layers.HUD - 1).faded(saturate(min(progress, 1 - progress) / FADE))
    pen.shade(look.color, look.wash)
    for band in range(look.bands):
        top = (band / look.bands - BAND_PASSES * progress) % 1 * height
        pen.fill(Box(0, top, width, BAND_HEIGHT), look.color, opacity=look.wash)
        pen.fill(Box(0, top, width, 1), look.color, opacity=0.5)
    pen.write(tr("REWIND"), width / 2, CAPTION_Y + 1.6 * ARROW, look.color, size=20)
    for tip in width / 2 - ARROW, width / 2:
        corners = [(tip, CAPTION_Y), *((tip + ARROW, CAPTION_Y + s * ARROW) for s in (-0.7, 0.7))]
        tick.canvas.polygon(
            corners, color=look.color, opacity=pen.opacity, layer=pen.layer, screen=True
        )
