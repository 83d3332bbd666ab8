"""What a hit looks like: sparks and a flash."""

import numpy as np

from components.clutter import Clutter, ClutterLook
from components.combat import Hurt
from components.look import Effects, Flashes, HitLook, Palette
from components.ship import Ship
from ecs import Array, Clock, Phase, Position, Sprite, Tick, system
from systems.look import layers
from systems.look.clutter import thinned
from systems.look.overlays import draw_overlays
from systems.look.particles import emit


@system(clock=Clock.RAW)
def spark_hits(tick: Tick) -> None:
    effects, palette = tick.world.resource(Effects), tick.world.resource(Palette)
    for hurt in tick.read(Hurt):
        if hurt.is_hit:
            rows = thinned(tick, hurt.x, hurt.y)
            emit(tick, effects.hit, hurt.x[rows], hurt.y[rows], color=hit_colors(tick, hurt)[rows])
        if hurt.broke.any():
            x, y = hurt.x[hurt.broke], hurt.y[hurt.broke]
            emit(tick, effects.shield_break, x, y, color=palette.shield)


@system(clock=Clock.RAW)
def flash_hits(tick: Tick) -> None:
    """A hull that is hit turns white. One that only burns does not."""
    look, flashes = tick.world.resource(HitLook), tick.world.resource(Flashes)
    going = flashes.left > tick.dt - look.flash_rest
    entities, left = flashes.entities[going], flashes.left[going] - tick.dt
    for hurt in tick.read(Hurt):
        struck = np.setdiff1d(hurt.target[(hurt.hull > 0) & hurt.is_hit], entities)
        entities = np.concatenate([struck, entities])
        left = np.concatenate([np.full(len(struck), look.flash_time), left])
    flashes.entities, flashes.left = entities[: look.most_flashes], left[: look.most_flashes]


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_flashes(tick: Tick) -> None:
    world, flashes = tick.world, tick.world.resource(Flashes)
    if not len(flashes.entities):
        return
    shown = world.has_batch(flashes.entities, Sprite) & world.has_batch(flashes.entities, Position)
    shown &= flashes.left > 0
    ids, opacity = flashes.entities[shown], flashes.left[shown] / world.resource(HitLook).flash_time
    opacity *= world.resource(Clutter).share(world.resource(ClutterLook).flashes)
    position, sprite = world.read(ids, Position), world.read(ids, Sprite)
    draw_overlays(tick, "flash", position, sprite, layer=layers.OVER_SHIP, opacity=opacity)


def hit_colors(tick: Tick, hurt: Hurt) -> Array:
    """Harm to a shield or to the ship has the colour of the bar that it lowers."""
    palette, on_ship = tick.world.resource(Palette), tick.world.has_batch(hurt.target, Ship)
    return np.where(hurt.shield > 0, palette.shield, np.where(on_ship, palette.hull, palette.text))
