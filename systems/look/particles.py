"""The particle pools, the helper that fills them, and explosions."""

import numpy as np
from numpy.typing import ArrayLike

from components.clutter import Clutter, ClutterLook
from components.enemies import Killed
from components.look import Blast, Bursts, Effects, Particles, PoolLook
from ecs import Clock, ParticlePool, Phase, Tick, system
from systems.look.clutter import thinned


def emit(
    tick: Tick,
    effect: Bursts,
    x: ArrayLike,
    y: ArrayLike,
    *,
    color: ArrayLike = 0xFFFFFF,
    angle: ArrayLike = 0.0,
    size: ArrayLike = 1.0,
) -> None:
    """Set an effect off at each `x, y`, or at as many of them as its pools have room for."""
    random = tick.random("particles")
    strength = tick.world.resource(Clutter).share(tick.world.resource(ClutterLook).particles)
    sources = np.broadcast_arrays(np.atleast_1d(x), y, color, angle, size)
    for burst in effect:
        look = burst.pool
        room = max(look.capacity // burst.count, 1)
        xs, ys, colors, angles, sizes = (each[:room].repeat(burst.count) for each in sources)
        heading = angles + np.radians(burst.spread) * random.uniform(-0.5, 0.5, len(xs))
        speed = burst.speed * sizes * random.uniform(burst.least, 1, len(xs))
        # A bigger explosion throws its streaks and shards farther, but they stay fine.
        growth = 1.0 if look.streak or burst.spin else sizes
        across, down = np.cos(heading), np.sin(heading)
        _pool(tick, look).emit(
            xs + burst.offset * sizes * across,
            ys + burst.offset * sizes * down,
            vx=speed * across,
            vy=speed * down,
            life=burst.life * random.uniform(burst.least, 1, len(xs)),
            angle=heading if look.streak or burst.spin else 0.0,
            spin=burst.spin and random.uniform(-burst.spin, burst.spin, len(xs)),
            scale=burst.scale * growth,
            end_scale=None if burst.end_scale is None else burst.end_scale * growth,
            opacity=burst.opacity * strength,
            tint=colors if burst.color is None else burst.color,
        )


@system(clock=Clock.RAW)
def explode(tick: Tick) -> None:
    effects = tick.world.resource(Effects)
    for killed in tick.read(Killed):
        rows = thinned(tick, killed.x, killed.y)
        x, y, sizes = killed.x[rows], killed.y[rows], killed.radius[rows] / effects.explosion_radius
        emit(tick, effects.explosion, x, y, color=killed.color[rows], size=sizes)
    for blast in tick.read(Blast):
        size = blast.radius / effects.explosion_radius
        emit(tick, effects.blast, blast.x, blast.y, color=blast.color, size=size)


@system(clock=Clock.RAW)
def advance_particles(tick: Tick) -> None:
    for pool in tick.world.resource(Particles).pools.values():
        pool.advance(tick.dt)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_particles(tick: Tick) -> None:
    for pool in tick.world.resource(Particles).pools.values():
        pool.draw(tick.canvas)


def _pool(tick: Tick, look: PoolLook) -> ParticlePool:
    pools = tick.world.resource(Particles).pools
    if look not in pools:
        pools[look] = ParticlePool(look.capacity, look.image, layer=look.layer, drag=look.drag)
    return pools[look]
