"""What enemies give away: a charger's lane and an elite's outline."""

import numpy as np

from components.enemies import Charger, ChargerState, Elite
from components.enemy_look import TelegraphLook
from ecs import Blend, Clock, Image, Phase, Position, Sprite, Tick, system
from systems.look import layers
from systems.look.overlays import draw_overlays


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_telegraphs(tick: Tick) -> None:
    """Mark the whole length of the coming lunge. It starts when the last mark lights."""
    look = tick.world.resource(TelegraphLook)
    along = np.linspace(0, 1, look.marks + 1)[1:, None]
    for batch in tick.batches(Position, Charger):
        position, charger = batch[Position], batch[Charger]
        rows = np.flatnonzero(charger.state == ChargerState.WIND_UP)
        if not len(rows):
            continue
        aim = charger.aim[rows]
        distance = along * charger.lunge_speed[rows] * charger.lunge_time[rows]
        lit = charger.left[rows] <= (1 - along + along[:1]) * charger.wind_up[rows]
        tick.canvas.sprites(
            (tick.world.catalog(Image)["chevron"],),
            0,
            (position.x[rows] + distance * np.cos(aim)).ravel(),
            (position.y[rows] + distance * np.sin(aim)).ravel(),
            angle=np.tile(aim, look.marks),
            tint=look.color,
            opacity=np.where(lit, 1, look.unlit).ravel(),
            layer=layers.UNDER_SPRITES,
            blend=Blend.ADD,
        )


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_elite_outlines(tick: Tick) -> None:
    elites = tick.gather(Position, Sprite, Elite)
    if len(elites):
        position, sprite, tint = elites[Position], elites[Sprite], elites[Elite].color
        draw_overlays(tick, "outline", position, sprite, layer=layers.UNDER_SPRITES, tint=tint)
