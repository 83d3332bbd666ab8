"""Damage numbers, which merge so that they never pile up."""

import numpy as np

from components.clutter import ClutterLook
from components.combat import Hurt
from components.look import DAMAGE_NUMBER, DamageNumbers, HitLook
from components.settings import Settings
from components.ship import Ship
from ecs import Array, Clock, Phase, Tick, math, system
from ecs.i18n import tr
from systems.look import layers
from systems.look.clutter import on_screen
from systems.look.hits import hit_colors


@system(clock=Clock.RAW)
def count_damage(tick: Tick) -> None:
    """Age the numbers and add new hits. Past the cap the oldest go, but the ship's go last."""
    world = tick.world
    look, numbers = world.resource(HitLook), world.resource(DamageNumbers)
    numbers.rows["age"] += tick.dt
    rows = numbers.rows[numbers.rows["age"] < look.number_life]
    if hits := [_hits(tick, hurt) for hurt in tick.read(Hurt) if hurt.is_hit or hurt.hull.any()]:
        ships = world.gather(Ship).entities
        both = np.concatenate([rows, *hits])
        is_own, is_new = np.isin(both["target"], ships), np.arange(len(both)) >= len(rows)
        gap = world.resource(ClutterLook).number_gap
        sides = (
            _merged(both[side & ~is_new], both[side & is_new], look, gap)
            for side in (~is_own, is_own)
        )
        rows = np.concatenate(list(sides))
    numbers.rows = rows[max(len(rows) - look.most_numbers, 0) :]


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_damage_numbers(tick: Tick) -> None:
    """Enemies cover their numbers. Only the ship's own are on top."""
    world = tick.world
    if not world.resource(Settings).damage_numbers:
        return
    look, ships = world.resource(HitLook), world.gather(Ship).entities.tolist()
    for target, age, x, y, amount, color in world.resource(DamageNumbers).rows.tolist():
        spent = age / look.number_life
        tick.canvas.text(
            f"{max(amount, 1):.0f}"
            if amount < 9_999.5
            else tr("{number}k", number=round(amount / 1000)),
            x,
            y - look.number_lift - look.number_rise * spent * (2 - spent),
            size=look.number_size,
            color=color,
            opacity=1 - spent * spent * spent,
            anchor="center",
            layer=layers.OVER_SHIP if target in ships else layers.UNDER_ENEMIES,
        )


def _hits(tick: Tick, hurt: Hurt) -> Array:
    hits = np.zeros(len(hurt.target), DAMAGE_NUMBER)
    hits["target"], hits["x"], hits["y"] = hurt.target, hurt.x, hurt.y
    hits["amount"], hits["color"] = hurt.shield + hurt.hull, hit_colors(tick, hurt)
    seen: Array = hits[on_screen(tick, hurt.x, hurt.y)]
    return seen


def _merged(rows: Array, hits: Array, look: HitLook, gap: float) -> Array:
    """A hit joins a fresh number on its target or within `gap`, and replaces a stale neighbour."""
    if not len(hits):
        return rows
    # Totals by square first, so that the loop is as short as the cap however many were hit.
    squares = hits["x"] // gap + 1j * (hits["y"] // gap)
    _, first, square = np.unique(squares, return_index=True, return_inverse=True)
    totals = hits[first]
    totals["amount"] = np.bincount(square, hits["amount"])
    for place in np.argsort(-totals["amount"], kind="stable")[: look.most_numbers][::-1]:
        hit = totals[place : place + 1]
        is_same = rows["target"] == hit["target"]
        is_near = ~is_same & (math.hypot(rows["x"] - hit["x"], rows["y"] - hit["y"]) < gap)
        joins = (is_same | is_near) & (rows["age"] <= look.number_merge)
        hit["amount"] += math.fsum(rows["amount"][joins])
        if joins.any() and not (joins & is_same).any():
            # It stays put and goes on ageing, or steady fire would walk it across the crowd.
            for field in "target", "age", "x", "y":
                hit[field] = rows[field][joins][0]
        rows = np.concatenate([rows[~(joins | is_near)], hit])
    return rows
