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
    *components: object,
) -> Ids:
    """One bullet for each angle. `components` take the place of the prefab's own."""
    velocity = Velocity.columns(x=np.cos(angle) * speed, y=np.sin(angle) * speed)
    ids = bullet.spawn_batch(world, len(angle), Position.columns(x=x, y=y), velocity, *components)
    if bullet.try_get(Sprite):
        world.write(ids, Sprite, angle=angle)
    return ids
