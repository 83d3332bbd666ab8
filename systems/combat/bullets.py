"""Making bullets, for whoever fires them."""

import numpy as np

from ecs import Array, Ids, Position, Prefab, Sprite, Velocity, World


def launch_bullets(
    world: World,
    bullet: Prefab,
    x: Array | float,
    y: Array | float,
    angle: Array,
    speed: Array | float,
) -> Ids:
    """One bullet for each angle."""
    velocity = Velocity.columns(x=np.cos(angle) * speed, y=np.sin(angle) * speed)
    ids = bullet.spawn_batch(world, len(angle), Position.columns(x=x, y=y), velocity)
    if bullet.try_get(Sprite):
        world.write(ids, Sprite, angle=angle)
    return ids
