"""The particle pools, and the helper that fills them."""

import numpy as np
from numpy.typing import ArrayLike

from components.look import Effect, Particles
from ecs import Clock, Phase, Tick, system


def emit(
    tick: Tick,
    effect: Effect,
    x: ArrayLike,
    y: ArrayLike,
    *,
    color: ArrayLike = 0xFFFFFF,
    angle: ArrayLike = 0.0,
    size: ArrayLike = 1.0,
) -> None:
    """Set an effect off at each `x, y`, or at as many of them as its pools have room for."""
    pools, random = tick.world.resource(Particles).pools, tick.random("particles")
    sources = np.broadcast_arrays(np.atleast_1d(x), y, color, angle, size)
    for burst in effect:
        pool = pools[burst.pool]
        room = max(pool.capacity // burst.count, 1)
        xs, ys, colors, angles, sizes = (each[:room].repeat(burst.count) for each in sources)
        heading = angles + np.radians(burst.spread) * random.uniform(-0.5, 0.5, len(xs))
        speed = burst.speed * sizes * random.uniform(burst.least, 1, len(xs))
        pool.emit(
            xs,
            ys,
            vx=speed * np.cos(heading),
            vy=speed * np.sin(heading),
            life=burst.life * random.uniform(burst.least, 1, len(xs)),
            # Only streaks face their way: turning a round picture would cost and show nothing.
            angle=0.0 if pool.image.pixels.shape[0] == pool.image.pixels.shape[1] else heading,
            scale=burst.scale * sizes,
            end_scale=None if burst.end_scale is None else burst.end_scale * sizes,
            opacity=burst.opacity,
            tint=colors if burst.color is None else burst.color,
        )


@system(clock=Clock.RAW)
def advance_particles(tick: Tick) -> None:
    for pool in tick.world.resource(Particles).pools.values():
        pool.advance(tick.dt)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_particles(tick: Tick) -> None:
    for pool in tick.world.resource(Particles).pools.values():
        pool.draw(tick.canvas)
