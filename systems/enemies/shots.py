"""Enemy bullets: firing them, and how they ramp in and fizzle out."""

import numpy as np
from numpy.typing import ArrayLike

from components.combat import Bullet
from components.enemy_shots import EnemyShot
from ecs import Array, Clock, Lifetime, Prefab, Sprite, Tick, Velocity, World, system
from systems.combat.bullets import launch_bullets

# A velocity that had been scaled to nothing could not be scaled back.
_FAINTEST = 0.01
_INSTANT = 1e-9


def fire_bullets(
    world: World,
    bullet: Prefab | Array | None,
    x: ArrayLike,
    y: ArrayLike,
    aim: ArrayLike,
    speed: ArrayLike,
    might: ArrayLike = 1.0,
) -> None:
    """Fire an enemy's `bullet` from `x, y` along `aim`, with `might` times its damage.

    Each is one value, or has a row for each shot: `bullet` as a `Ref[Prefab]` column does.
    """
    prefabs = world.catalog(Prefab)
    if not isinstance(bullet, np.ndarray | np.integer):
        bullet = np.array(0 if bullet is None else prefabs.index(bullet))
    kind, x, y, aim, speed, might = np.broadcast_arrays(
        np.atleast_1d(bullet), x, y, aim, speed, might
    )
    for index in dict.fromkeys(kind.tolist()):
        if (prefab := prefabs.items[index]) and (usual := prefab.try_get(Bullet)):
            rows = kind == index
            harm = Bullet.columns(damage=usual.damage * might[rows], pierce=usual.pierce)
            launch_bullets(world, prefab, x[rows], y[rows], aim[rows], speed[rows], harm)


@system(clock=Clock.SIM)
def ramp_shots(tick: Tick) -> None:
    """Scale the velocity by the change in `vigour`, so that other steering still applies."""
    for batch in tick.batches(EnemyShot, Bullet, Lifetime, Velocity):
        shot, velocity = batch[EnemyShot], batch[Velocity]
        shot.age += batch.dt
        grown = np.minimum((shot.age + _INSTANT) / (shot.ramp + _INSTANT), 1)
        fresh = np.clip(batch[Lifetime].left / (shot.fizzle + _INSTANT), 0, 1)
        vigour = np.maximum(shot.least + (1 - shot.least) * np.minimum(grown, fresh), _FAINTEST)
        change = vigour / np.maximum(shot.vigour, _FAINTEST)
        shot.vigour[:] = vigour
        velocity.x *= change
        velocity.y *= change
        batch[Bullet].damage[fresh < 1] = 0
        if batch.has(Sprite):
            batch[Sprite].scale *= change
            batch[Sprite].opacity[:] = fresh
