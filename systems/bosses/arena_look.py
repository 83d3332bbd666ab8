"""The arena's wall, and the hazards inside it."""

import math

import numpy as np

from components.boss_attacks import Hazard
from components.boss_look import ArenaLook, BossShow
from components.bosses import Arena
from ecs import Blend, Clock, Phase, Position, Tick, system
from systems.look import layers


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_arenas(tick: Tick) -> None:
    look, camera = tick.world.resource(ArenaLook), tick.camera
    for _, (arena, centre) in tick.world.each(Arena, Position):
        if not arena.radius:
            continue
        count = math.ceil(math.tau * min(arena.radius, 10_000) / look.spacing)
        crawled = look.crawl * tick.world.resource(BossShow).since_intro / arena.radius
        angle = np.arange(count) * math.tau / count + crawled % (math.tau / count)
        x, y = centre.x + np.cos(angle) * arena.radius, centre.y + np.sin(angle) * arena.radius
        near = np.clip(1 - np.hypot(x - camera.x, y - camera.y) / look.glow, 0, 1)
        tick.canvas.sprites(
            (look.post,),
            0,
            x,
            y,
            angle=angle,
            tint=look.color,
            opacity=look.unlit + (1 - look.unlit) * near,
            layer=layers.UNDER_SPRITES,
            blend=Blend.ADD,
        )


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_hazards(tick: Tick) -> None:
    """A forecast is a ring that fills. A live zone is drawn as any aura is, around the sign."""
    canvas, sign = tick.canvas, tick.world.resource(ArenaLook).warning
    for _, (hazard, at) in tick.world.each(Hazard, Position):
        x, y, color, layer = at.x, at.y, hazard.color, layers.UNDER_SPRITES
        coming = hazard.age < hazard.delay
        if coming:
            filled = hazard.radius * hazard.age / hazard.delay
            canvas.circle(x, y, hazard.radius, width=1.2, color=color, opacity=0.8, layer=layer)
            canvas.circle(x, y, filled, color=color, opacity=0.14, layer=layer)
        canvas.sprite(sign, x, y, tint=color, opacity=0.55 if coming else 1, layer=layer)
