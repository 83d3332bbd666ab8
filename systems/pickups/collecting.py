"""Collecting pickups, and handing over what they hold."""

from components.pickups import Collected, GiftDef, Gives, Pickup
from ecs import Clock, Position, Sprite, Tick, system
from systems.geometry import distances, ship_position


def give(tick: Tick, entity: int) -> GiftDef | None:
    """Send the actions that an entity `Gives`, and return its gift, if it has one."""
    gives = tick.world.try_get(entity, Gives)
    if gives is None or gives.gift is None:
        return None
    for action in gives.gift.actions:
        tick.send(action)
    return gives.gift


@system(clock=Clock.SIM)
def collect_pickups(tick: Tick) -> None:
    world, reached = tick.world, []
    for batch in tick.world.batches(Pickup, Position):
        if ship := ship_position(world):
            near = distances(ship, batch[Position]) <= batch[Pickup].reach
            reached += batch.entities[near].tolist()
    for entity in reached:
        at, sprite = world.get(entity, Position), world.try_get(entity, Sprite)
        tick.send(Collected(at.x, at.y, give(tick, entity), sprite.image if sprite else None))
    if reached:
        world.despawn_batch(reached)
