"""Outcomes as they are seen. They move on sim time, with what they do."""

import math

import numpy as np

from components.areas import Strike
from components.happening_look import HappeningLook, OutcomeLook
from components.outcomes import Cascade, Comet, HealingField, Starlit, Vortex
from components.ship import Ship
from components.stats import Expiry
from ecs import Blend, Clock, Lifetime, Phase, Position, Sprite, Tick, drawn_position, system
from ecs.math import saturate
from systems.geometry import GOLDEN_ANGLE
from systems.look import layers
from systems.look.particles import emit

CROSSES, VORTEX_ARMS, ARM_MOTES, VORTEX_TWIST = 22, 5, 26, 3.4
COMET_HEADING = math.radians(58)
STAR_RING, STAR_PIPS = 27, 24


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_healing_fields(tick: Tick) -> None:
    """Crosses rise from all over it."""
    canvas, layer = tick.canvas, layers.UNDER_SPRITES
    for entity, (field, at) in tick.world.each(HealingField, Position):
        lit, color, seed = _strength(tick, entity), field.color, np.arange(CROSSES)
        canvas.circle(at.x, at.y, field.radius, color=color, opacity=0.12 * lit, layer=layer)
        canvas.circle(at.x, at.y, field.radius, width=2, color=color, opacity=lit, layer=layer)
        start = np.sqrt((seed + 0.5) / CROSSES) * np.exp(-1j * GOLDEN_ANGLE * seed)
        age = (tick.time.elapsed / 2 + seed * math.sqrt(2)) % 1
        place = complex(at.x, at.y) + field.radius * (0.82 * start - 0.25j * (age - 0.5))
        canvas.sprites(
            [tick.world.resource(OutcomeLook).cross], 0, place.real, place.imag, tint=color,
            opacity=lit * np.sin(math.pi * age), blend=Blend.ADD, layer=layer,
        )  # fmt: skip


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_vortices(tick: Tick) -> None:
    """Motes stream down spiral arms into a dark eye."""
    canvas, layer, now = tick.canvas, layers.UNDER_SPRITES, tick.time.elapsed
    for entity, (vortex, at) in tick.world.each(Vortex, Position):
        lit, color, way = _strength(tick, entity), vortex.color, math.copysign(1, vortex.swirl)
        arm, mote = np.divmod(np.arange(VORTEX_ARMS * ARM_MOTES), ARM_MOTES)
        sunk = (mote / ARM_MOTES + now / 3) % 1
        turn = math.tau * arm / VORTEX_ARMS + way * (VORTEX_TWIST * sunk + 1.5 * now)
        place = complex(at.x, at.y) + vortex.radius * (1 - 0.94 * sunk) ** 1.5 * np.exp(1j * turn)
        canvas.sprites(
            [tick.world.resource(OutcomeLook).mote], 0, place.real, place.imag,
            angle=turn + way * 2.2, scale=np.round(1.6 - 1.2 * sunk, 1), tint=color,
            opacity=lit * np.minimum(3 * sunk, 1), blend=Blend.ADD, layer=layer,
        )  # fmt: skip
        halo, eye = tick.world.resource(HappeningLook).halo, vortex.radius / 14
        canvas.sprite(
            halo, at.x, at.y, scale=2.5, tint=color, opacity=lit, blend=Blend.ADD, layer=layer
        )
        canvas.circle(at.x, at.y, eye, color=0, opacity=lit, layer=layer)
        canvas.circle(at.x, at.y, eye, width=1.5, color=0xFFFFFF, opacity=lit, layer=layer)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_comets(tick: Tick) -> None:
    """The head of each reaches its strike as that lands."""
    look = tick.world.resource(OutcomeLook)
    half_length = look.comet.pixels.shape[1] / look.comet.density / 2
    across, down = math.cos(COMET_HEADING), math.sin(COMET_HEADING)
    for _, (_, strike, at) in tick.world.each(Comet, Strike, Position):
        fallen = saturate(strike.age / strike.delay) if strike.delay else 1.0
        away = look.comet_height * (1 - fallen)
        for tint, scale in (strike.color, 1.0), (0xFFFFFF, 0.5):
            behind = away + half_length * 0.8 * scale
            tick.canvas.sprite(
                look.comet, at.x - behind * across, at.y - behind * down,
                angle=COMET_HEADING, scale=scale, tint=tint, opacity=saturate(4 * fallen),
                blend=Blend.ADD, layer=layers.OVER_SHIP,
            )  # fmt: skip


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_cascades(tick: Tick) -> None:
    for entity, (cascade, at) in tick.world.each(Cascade, Position):
        for width, opacity in (2, 0.9), (12, 0.15):
            tick.canvas.circle(
                at.x, at.y, cascade.front, width=width, color=cascade.color,
                opacity=opacity * _strength(tick, entity), layer=layers.UNDER_SPRITES,
            )  # fmt: skip


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_star_power(tick: Tick) -> None:
    """The ship is gilded, inside a ring of pips that counts down."""
    world, canvas, over = tick.world, tick.canvas, layers.OVER_SHIP
    for _, (star, expiry) in world.each(Starlit, Expiry):
        look, gold = world.resource(HappeningLook), world.resource(OutcomeLook).star_color
        left = (expiry.at - tick.time.fixed_elapsed) / star.duration if star.duration else 0.0
        turn = math.tau * (np.arange(math.ceil(STAR_PIPS * saturate(left))) / STAR_PIPS - 0.25)
        for entity, (ship, sprite, _) in world.each(Ship, Sprite, Position):
            x, y = drawn_position(tick, entity)
            canvas.sprite(look.halo, x, y, scale=1.4, tint=gold, blend=Blend.ADD)
            for blend in (Blend.NORMAL, Blend.ADD) if sprite.image else ():
                canvas.sprites(
                    [sprite.image], 0, x, y, angle=ship.heading, tint=gold, blend=blend, layer=over
                )
            canvas.sprite(look.halo, x, y, scale=0.6, tint=gold, blend=Blend.ADD, layer=over)
            canvas.sprites(
                [look.pip], 0, x + STAR_RING * np.cos(turn), y + STAR_RING * np.sin(turn),
                angle=turn, scale=0.5, tint=gold, blend=Blend.ADD, layer=over,
            )  # fmt: skip


@system(clock=Clock.SIM, phase=Phase.UPDATE)
def shed_sparkles(tick: Tick) -> None:
    if any(tick.world.each(Starlit)):
        look = tick.world.resource(OutcomeLook)
        if tick.random("sparkles").random() < look.sparkle_rate * tick.dt:
            for ship, _ in tick.world.each(Ship, Position):
                emit(tick, look.sparkle, *drawn_position(tick, ship), color=look.star_color)


def _strength(tick: Tick, entity: int) -> float:
    life = tick.world.try_get(entity, Lifetime)
    return saturate(life.left / tick.world.resource(OutcomeLook).fade_time) if life else 1.0
