"""The ship's engine, guns and shield, as they are seen."""

import math

import numpy as np

from components.combat import Hurt, Invulnerable
from components.look import Effects, Exhaust, Palette, ShieldFlare, ShipLook
from components.ship import Ship
from components.weapons import Fired
from ecs import Blend, Clock, Image, Phase, Position, Ribbon, Sprite, Tick, drawn_position, system
from systems.look import layers
from systems.look.particles import emit


@system(clock=Clock.SIM, phase=Phase.UPDATE)
def puff_exhaust(tick: Tick) -> None:
    """Puffs leave on the ship's own time, so a stopped ship does not pile them up."""
    look, exhaust = tick.world.resource(ShipLook), tick.world.resource(Exhaust)
    for entity, (ship, _) in tick.world.each(Ship, Position):
        owed = exhaust.owed + look.exhaust_rate * ship.throttle * tick.dt_for(entity)
        puffs, exhaust.owed = divmod(owed, 1)
        if puffs:
            x, y = _nozzle(tick, entity)
            effect = tick.world.resource(Effects).exhaust
            emit(tick, effect, np.full(int(puffs), x), y, angle=ship.heading + math.pi)


@system(clock=Clock.SIM, phase=Phase.UPDATE)
def extend_trail(tick: Tick) -> None:
    look, exhaust = tick.world.resource(ShipLook), tick.world.resource(Exhaust)
    trail = exhaust.trail = exhaust.trail or Ribbon(look.trail_time)
    trail.life, trail.longest_move = look.trail_time, look.longest_move
    for entity, (ship, _) in tick.world.each(Ship, Position):
        trail.follow(*_nozzle(tick, entity), tick.dt_for(entity), strength=ship.throttle)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_trail(tick: Tick) -> None:
    look, glow = tick.world.resource(ShipLook), tick.world.catalog(Image)["glow"]
    if trail := tick.world.resource(Exhaust).trail:
        scale, layer = look.trail_scale, layers.UNDER_SPRITES
        trail.draw(tick.canvas, glow, scale=scale, tint=look.trail_color, layer=layer)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_flame(tick: Tick) -> None:
    look = tick.world.resource(ShipLook)
    flicker = 1 + look.flicker * math.sin(math.tau * look.flicker_rate * tick.time.elapsed)
    for entity, (ship, _) in tick.world.each(Ship, Position):
        tick.canvas.sprite(
            tick.world.catalog(Image)["flame"],
            *_nozzle(tick, entity),
            angle=ship.heading,
            scale=ship.throttle * flicker,
            layer=layers.UNDER_SPRITES,
            blend=Blend.ADD,
        )


@system(clock=Clock.RAW)
def flash_muzzles(tick: Tick) -> None:
    muzzle = tick.world.resource(Effects).muzzle
    for fired in tick.read(Fired):
        emit(tick, muzzle, fired.x, fired.y, color=fired.weapon.color, angle=fired.angle)


@system(clock=Clock.RAW)
def flare_shield(tick: Tick) -> None:
    """A hit makes the ship's shield shimmer."""
    world, flare = tick.world, tick.world.resource(ShieldFlare)
    flare.shimmer = max(flare.shimmer - tick.dt, 0.0)
    for hurt in tick.read(Hurt):
        on_ship = world.has_batch(hurt.target, Ship)
        if hurt.shield[on_ship].any():
            flare.shimmer = world.resource(ShipLook).shimmer_time


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_shield_flare(tick: Tick) -> None:
    world, flare = tick.world, tick.world.resource(ShieldFlare)
    if not flare.shimmer:
        return
    for ship, _ in world.each(Ship, Position):
        tick.canvas.sprite(
            world.catalog(Image)["bubble"],
            *drawn_position(tick, ship),
            tint=world.resource(Palette).shield,
            opacity=flare.shimmer / world.resource(ShipLook).shimmer_time,
            layer=layers.OVER_SHIP,
            blend=Blend.ADD,
        )


@system(clock=Clock.RAW)
def blink_invulnerable(tick: Tick) -> None:
    look = tick.world.resource(ShipLook)
    for ship, (_, sprite) in tick.world.each(Ship, Sprite):
        safe = tick.world.try_get(ship, Invulnerable)
        dimmed = safe is not None and max(safe.left, 0) * look.blink_rate % 1 > 0.5
        sprite.opacity = look.blink_opacity if dimmed else 1.0


def _nozzle(tick: Tick, ship: int) -> tuple[float, float]:
    x, y = drawn_position(tick, ship)
    heading, back = tick.world.get(ship, Ship).heading, tick.world.resource(ShipLook).nozzle
    return x - back * math.cos(heading), y - back * math.sin(heading)
