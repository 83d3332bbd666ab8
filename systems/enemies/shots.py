"""Enemy bullets: firing them, and how they ramp in and fizzle out."""

import numpy as np
from numpy.typing import ArrayLike

from components.combat import Bullet
from components.enemy_shots import EnemyShot
from ecs import Array, Clock, Lifetime, Prefab, Sprite, Velocity, World, system
from ecs.math import saturate
from systems.combat.bullets import launch_bullets
from systems.combat.causes import caused_by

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
    cause: ArrayLike = "",
) -> None:
    """Fire an enemy's `bullet` from `x, y` along `aim`, with `might` times its damage.

    Each is one value, or has a row for each shot: `bullet` as a `Ref[Prefab]` column does.
    `cause` names the enemy, for the results.
    """
    prefabs = world.catalog(Prefab)
    if not isinstance(bullet, np.ndarray | np.integer):
        bullet = np.array(0 if bullet is None else prefabs.index(bullet))
    kind, x, y, aim, speed, might, cause = np.broadcast_arrays(
        np.atleast_1d(bullet), x, y, aim, speed, might, cause
    )
    for index in dict.fromkeys(kind.tolist()):
        if (prefab := prefabs.items[index]) and (usual := prefab.try_get(Bullet)):
            rows = kind == index
            harm = Bullet.columns(damage=usual.damage * might[rows], pierce=usual.pierce)
            blame = caused_by(world, cause[rows])
            launch_bullets(world, prefab, x[rows], y[rows], aim[rows], speed[rows], harm, blame)


@system(clock=Clock.SIM, compiled=True)
def ramp_shots(
    shot: EnemyShot,
    bullet: Bullet,
    lifetime: Lifetime,
    velocity: Velocity,
    sprite: Sprite | None,
    dt: float,
) -> None:
    """Scale the velocity by the change in `vigour`, so that other steering still applies."""
    shot.age += dt
    grown = min((shot.age + _INSTANT) / (shot.ramp + _INSTANT), 1.0)
    fresh = saturate(lifetime.left / (shot.fizzle + _INSTANT))
    vigour = max(shot.least + (1 - shot.least) * min(grown, fresh), _FAINTEST)
    change = vigour / max(shot.vigour, _FAINTEST)
    shot.vigour = vigour
    velocity.x *= change
    velocity.y *= change
    if fresh < 1:
        bullet.damage = 0.0
    if sprite:
        sprite.scale *= change
        sprite.opacity = fresh
