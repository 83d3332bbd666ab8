"""Making bullets, for whoever fires them."""

from ecs import Array, Ids, Position, Prefab, Sprite, Velocity, World, math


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
    sin, cos = math.sincos(angle)
    velocity = Velocity.columns(x=cos * speed, y=sin * speed)
    ids = bullet.spawn_batch(world, len(angle), Position.columns(x=x, y=y), velocity, *components)
    if bullet.try_get(Sprite):
        world.write(ids, Sprite, angle=angle)
    return ids
