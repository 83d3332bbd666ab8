"""How a boss's parts show what they do: a beam to the boss, a shield around it, and their hull."""

import math

from components.boss_look import BossLook
from components.bosses import Boss, BossPart
from components.combat import Health
from components.enemies import Enemy
from components.look import Palette
from ecs import Clock, Collider, Phase, Position, Tick, drawn_position, system
from ecs.math import saturate
from systems.look import layers

BEAMS = 1  # under the bodies
BAR_WIDTH, BAR_HEIGHT, BAR_GAP = 34, 4, 8


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_cover(tick: Tick) -> None:
    """Each part that covers the boss feeds its shield, which fades as they fall."""
    world, canvas, look = tick.world, tick.canvas, tick.world.resource(BossLook)
    color = world.resource(Palette).shield
    for entity, (boss, body, _) in world.each(Boss, Collider, Position):
        if not boss.cover:
            continue
        (x, y), radius = drawn_position(tick, entity), body.radius + look.shield_gap
        canvas.circle(x, y, radius, color=color, opacity=0.3 * boss.cover, layer=layers.OVER_SHIP)
        canvas.circle(x, y, radius, width=1 + 3 * boss.cover, color=color, layer=layers.OVER_SHIP)
        for child in world.children(entity):
            if (part := world.try_get(child, BossPart)) and part.cover:
                far_x, far_y = drawn_position(tick, child)
                angle = math.atan2(far_y - y, far_x - x)
                near = x + math.cos(angle) * radius, y + math.sin(angle) * radius
                for width, opacity in (7, 0.25), (2, 1.0):
                    canvas.line(
                        *near, far_x, far_y, width=width, color=color, opacity=opacity, layer=BEAMS
                    )


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_part_hulls(tick: Tick) -> None:
    palette, layer = tick.world.resource(Palette), layers.OVER_SHIP
    for entity, (_, enemy, health, body) in tick.world.each(BossPart, Enemy, Health, Collider):
        x, y = drawn_position(tick, entity)
        x, y = x - BAR_WIDTH / 2, y + body.radius + BAR_GAP  # damage numbers rise above
        share = saturate(health.hull / health.maximum) if health.maximum else 0.0
        tick.canvas.rect(
            x - 1, y - 1, BAR_WIDTH + 2, BAR_HEIGHT + 2, color=palette.edge, layer=layer
        )
        tick.canvas.rect(x, y, BAR_WIDTH * share, BAR_HEIGHT, color=enemy.color, layer=layer)
