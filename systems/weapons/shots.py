"""Making shots, and finding those just made."""

from collections.abc import Iterator

from components.areas import Strike
from components.combat import Bullet
from components.shots import Launched, ShipShot
from ecs import Clock, Collider, Floats, Ids, Position, Prefab, Sprite, Tick, system
from systems.combat.bullets import launch_bullets
from systems.combat.causes import caused_by


def launch_shots(
    tick: Tick,
    prefab: Prefab,
    carrier: int,
    at: Position,
    angle: Floats,
    payload: Bullet,
    *,
    speed: float,
    size: float,
    distance: float,
    cause: str,
) -> Ids:
    """One shot for each angle. What kind they are is left to the readers of `Launched`."""
    world = tick.world
    blame = caused_by(world, cause)
    shots = launch_bullets(world, prefab, at.x, at.y, angle, speed, payload, ShipShot(), blame)
    if size != 1:
        if collider := prefab.try_get(Collider):
            world.write(shots, Collider, radius=collider.radius * size)
        if sprite := prefab.try_get(Sprite):
            world.write(shots, Sprite, scale=sprite.scale * size)
    tick.send(Launched(prefab, shots, carrier, at.x, at.y, angle, size, distance))
    return shots


def launched_with(tick: Tick, *kinds: type) -> Iterator[tuple[Launched, Ids]]:
    """Each volley whose prefab has these components, with those of its shots that still exist."""
    for volley in tick.read(Launched):
        if all(volley.bullet.try_get(kind) is not None for kind in kinds):
            shots = volley.shots[tick.world.has_batch(volley.shots, kinds[0])]
            if len(shots):
                yield volley, shots


@system(clock=Clock.SIM)
def aim_strikes(tick: Tick) -> None:
    """A shot with a `Strike` is a beam, a cone or a blast, along its aim and with its damage."""
    world = tick.world
    for volley, shots in launched_with(tick, Strike):
        shape = world.read(shots, Strike)
        world.write(
            shots,
            Strike,
            damage=world.read(shots, Bullet).damage,
            aim=volley.angle[world.has_batch(volley.shots, Strike)],
            radius=shape.radius * volley.size,
            width=shape.width * volley.size,
        )
