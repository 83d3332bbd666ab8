"""The lattice under the fight, which the ship dents and explosions ripple."""

import math

import numpy as np
from numpy.typing import ArrayLike

from components.combat import Hurt
from components.enemies import Killed
from components.look import Blast, Palette
from components.scenery import RIPPLE, LatticeLook, Ripples
from components.ship import Ship
from ecs import Array, Clock, Phase, Tick, system
from systems.look import layers
from systems.look.lighting import wants_post_effects
from systems.look.sky import shade_of
from systems.run.difficulty import planet_of

# A line can bend at this many places in each cell.
_BENDS = 3


@system(clock=Clock.RAW)
def spread_ripples(tick: Tick) -> None:
    world = tick.world
    look, ripples = world.resource(LatticeLook), world.resource(Ripples)
    ripples.rows["age"] += tick.dt
    found = [ripples.rows[ripples.rows["age"] < look.ripple_time]]
    for killed in tick.read(Killed):
        found.append(_ripples(killed.x, killed.y, killed.radius * look.reach, killed.color))
    for hurt in tick.read(Hurt):
        if hurt.is_hit and len(hit := world.has_batch(hurt.target, Ship).nonzero()[0][:1]):
            palette, reach = world.resource(Palette), look.struck_reach
            color = palette.hull if hurt.hull[hit].any() else palette.shield
            found.append(_ripples(hurt.x[hit], hurt.y[hit], reach, color))
    for blast in tick.read(Blast):
        found.append(_ripples(blast.x, blast.y, blast.radius * look.reach, blast.color))
    rows = np.concatenate(found) if len(found) > 1 else found[0]
    ripples.rows = rows[max(len(rows) - look.most_ripples, 0) :]


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=wants_post_effects)
def draw_lattice(tick: Tick) -> None:
    look, camera = tick.world.resource(LatticeLook), tick.camera
    across, down = (
        _stops(middle, length / camera.zoom / 2, look.spacing)
        for middle, length in zip((camera.x, camera.y), tick.canvas.size, strict=True)
    )
    upright, level = across[::_BENDS, None] + 1j * down, across + 1j * down[::_BENDS, None]
    points = np.concatenate([upright, level], axis=None).astype(np.complex64)
    points += _bend(tick, points)
    pairs = (points + np.complex128(camera.x, camera.y)).view(np.float64)
    tick.canvas.hairlines(
        pairs[: 2 * upright.size].reshape(*upright.shape, 2),
        pairs[2 * upright.size :].reshape(*level.shape, 2),
        color=shade_of(planet_of(tick.world).color, brightness=look.brightness),
        layer=layers.SKY,
    )


def _ripples(x: ArrayLike, y: ArrayLike, reach: ArrayLike, color: ArrayLike) -> Array:
    rows = np.zeros(np.size(x), RIPPLE)
    rows["x"], rows["y"], rows["reach"], rows["color"] = x, y, reach, color
    return rows


def _stops(middle: float, half: float, spacing: float) -> Array:
    """Places along one axis, from the camera, that begin and end on a line out of view."""
    first, last = math.floor((middle - half) / spacing), math.ceil((middle + half) / spacing)
    return np.arange(first * _BENDS, last * _BENDS + 1) * (spacing / _BENDS) - middle


def _bend(tick: Tick, points: Array) -> Array:
    """How far each point is moved. Points are x + iy from the camera, which is on the ship."""
    look, camera = tick.world.resource(LatticeLook), tick.camera
    moved: Array = -look.dent * points * np.exp(-((abs(points) / look.dent_reach) ** 2))
    if len(rows := tick.world.resource(Ripples).rows[:, None]):
        centres = rows["x"] - camera.x + 1j * (rows["y"] - camera.y)
        away, left = points - centres.astype(np.complex64), 1 - rows["age"] / look.ripple_time
        far = abs(away)
        crest = np.exp(-np.minimum(((far - rows["reach"] * (1 - left**2)) / look.crest) ** 2, 20))
        push = look.push * rows["reach"] * left * crest
        moved += (away * (push / (far + look.crest / 2))).sum(0)
    return moved
