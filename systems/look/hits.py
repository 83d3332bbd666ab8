"""What a hit looks like: sparks, a flash and a number."""

import numpy as np

from components.combat import Hurt
from components.look import DAMAGE_NUMBER, DamageNumbers, Effects, Flashes, HitLook, Palette
from components.settings import Settings
from components.ship import Ship
from ecs import Array, Clock, Phase, Position, Sprite, Tick, system
from systems.look import layers
from systems.look.overlays import draw_overlays
from systems.look.particles import emit


@system(clock=Clock.RAW)
def spark_hits(tick: Tick) -> None:
    effects, palette = tick.world.resource(Effects), tick.world.resource(Palette)
    for hurt in tick.read(Hurt):
        if hurt.is_hit:
            emit(tick, effects.hit, hurt.x, hurt.y, color=_colors(tick, hurt))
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
    position, sprite = world.read(ids, Position), world.read(ids, Sprite)
    draw_overlays(tick, "flash", position, sprite, layer=layers.OVER_SHIP, opacity=opacity)


@system(clock=Clock.RAW)
def count_damage(tick: Tick) -> None:
    """Age the damage numbers, and add new hits to them."""
    look, numbers = tick.world.resource(HitLook), tick.world.resource(DamageNumbers)
    numbers.rows["age"] += tick.dt
    rows = numbers.rows[numbers.rows["age"] < look.number_life]
    for hurt in tick.read(Hurt):
        if not hurt.is_hit and not hurt.hull.any():
            continue
        hits = np.zeros(len(hurt.target), DAMAGE_NUMBER)
        hits["target"], hits["x"], hits["y"] = hurt.target, hurt.x, hurt.y
        hits["amount"], hits["color"] = hurt.shield + hurt.hull, _colors(tick, hurt)
        again = (rows["age"] <= look.number_merge) & np.isin(rows["target"], hurt.target)
        rows = np.concatenate([rows[~again], _totals(np.concatenate([hits, rows[again]]))])
    numbers.rows = rows[max(len(rows) - look.most_numbers, 0) :]


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_damage_numbers(tick: Tick) -> None:
    if not tick.world.resource(Settings).damage_numbers:
        return
    look = tick.world.resource(HitLook)
    for _, age, x, y, amount, color in tick.world.resource(DamageNumbers).rows.tolist():
        spent = age / look.number_life
        tick.canvas.text(
            f"{max(amount, 1):.0f}",
            x,
            y - look.number_lift - look.number_rise * spent * (2 - spent),
            size=look.number_size,
            color=color,
            opacity=1 - spent**3,
            anchor="center",
            layer=layers.OVER_SHIP,
        )


def _colors(tick: Tick, hurt: Hurt) -> Array:
    """Harm to a shield or to the ship has the colour of the bar that it lowers."""
    palette, on_ship = tick.world.resource(Palette), tick.world.has_batch(hurt.target, Ship)
    return np.where(hurt.shield > 0, palette.shield, np.where(on_ship, palette.hull, palette.text))


def _totals(hits: Array) -> Array:
    """The first row of each target, with the amounts of all of its rows."""
    _, first, target = np.unique(hits["target"], return_index=True, return_inverse=True)
    totals: Array = hits[first]
    totals["amount"] = np.bincount(target, hits["amount"])
    return totals
