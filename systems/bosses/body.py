"""A boss's turning parts and its eye, its husk, and the waves that it sends out."""

import math

import numpy as np

from components.boss_look import BossLook, BossShow
from components.bosses import Boss, PhaseDef
from components.settings import Settings
from ecs import Blend, Clock, Phase, Position, Tick, drawn_position, system
from ecs.easing import out_cubic
from systems.bosses.attacks import even_angles
from systems.geometry import ship_position
from systems.hud.theme import pen_of
from systems.look import layers

# Around a boss's own sprite, which is on layer 2.
PARTS, EYE = 2, 3
WAVE_WIDTH = 7


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_boss(tick: Tick) -> None:
    look, show = tick.world.resource(BossLook), tick.world.resource(BossShow)
    if show.fight is None:
        return
    for entity, (boss, _) in tick.world.each(Boss, Position):
        if boss.fight is None:
            continue
        (x, y), phase = drawn_position(tick, entity), boss.fight.phase(boss.phase)
        spread = out_cubic(min(show.since_intro, show.since_phase) / look.unfold_time)
        _draw_parts(tick, phase, x, y, show.since_intro, spread)
        ship = ship_position(tick.world)
        aim = math.atan2(ship.y - y, ship.x - x) if ship else 0.0
        x, y = x + math.cos(aim) * look.gaze, y + math.sin(aim) * look.gaze
        tick.canvas.sprite(look.eye, x, y, tint=phase.color, layer=EYE)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_husk(tick: Tick) -> None:
    """What is left of a boss shakes ever harder, while its parts drift off."""
    look, show = tick.world.resource(BossLook), tick.world.resource(BossShow)
    if show.fight is None or show.since_defeat is None or show.since_defeat >= look.death_time:
        return
    gone, phase = show.since_defeat / look.death_time, show.fight.phase(show.phase)
    _draw_parts(tick, phase, show.x, show.y, show.since_intro, 1 + look.scatter * gone, 1 - gone**2)
    x = show.x + look.tremble * gone * math.sin(71 * show.since_defeat)
    y = show.y + look.tremble * gone * math.cos(53 * show.since_defeat)
    if show.body:
        tick.canvas.sprite(show.body, x, y, layer=PARTS)
    tick.canvas.sprite(look.eye, x, y, scale=1 + gone, layer=EYE, blend=Blend.ADD)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_boss_waves(tick: Tick) -> None:
    """A ring crosses the screen, with a flash, at each phase change and at the last blast."""
    look, show = tick.world.resource(BossLook), tick.world.resource(BossShow)
    if show.fight is None:
        return
    age = show.since_phase if show.since_defeat is None else show.since_defeat - look.death_time
    if not 0 <= age < look.wave_time:
        return
    left, color = 1 - age / look.wave_time, show.fight.phase(show.phase).color
    radius = show.radius + look.wave_reach * (1 - left**2)
    tick.canvas.circle(
        show.x, show.y, radius, width=1 + WAVE_WIDTH * left, color=color, opacity=left, layer=EYE
    )
    if tick.world.resource(Settings).flashes:
        pen_of(tick, layers.HUD).shade(color, look.flash * left**4)


def _draw_parts(
    tick: Tick, phase: PhaseDef, x: float, y: float, age: float, spread: float, opacity: float = 1
) -> None:
    for part in phase.parts:
        angle, distance = (
            even_angles(part.count) + math.radians(part.spin) * age,
            part.distance * spread,
        )
        tick.canvas.sprites(
            (part.image,),
            0,
            x + np.cos(angle) * distance,
            y + np.sin(angle) * distance,
            angle=angle,
            tint=phase.color if part.tinted else 0xFFFFFF,
            opacity=opacity,
            layer=PARTS,
        )
