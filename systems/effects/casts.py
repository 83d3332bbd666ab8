"""What the system of an aimed action needs: its casts, and a way to make something last."""

import numpy as np

from components.actions import A, Cast
from components.stats import Expiry
from ecs import NO_ENTITY, Clock, Tick, system
from systems.ship.lookup import locate_ship
from systems.timing import now


def casts(tick: Tick, kind: type[A]) -> list[Cast[A]]:
    """The unread casts of one kind of action. One that was sent bare is cast on the ship."""
    if found := tick.read(Cast):
        found = [cast for cast in found if type(cast.action) is kind]
    for action in tick.read(kind):
        ships, x, y = locate_ship(tick.world)
        if len(ships):
            found.append(Cast(action, ships, x, y, np.ones(len(ships))))
    return found


def sustain(tick: Tick, cast: Cast[A], component: object, duration: float = 0.0) -> None:
    """Spawn an entity that lasts for `duration`, or as long as a passive effect holds the cast."""
    expiry = Expiry(tick.time.fixed_elapsed + duration)
    if cast.holder == NO_ENTITY:
        tick.world.spawn(component, expiry)
    elif tick.world.exists(cast.holder):
        tick.world.spawn(component, *([expiry] if duration else []), parent=cast.holder)


@system(clock=Clock.SIM)
def end_timed_actions(tick: Tick) -> None:
    for entity, (expiry,) in tick.world.each(Expiry):
        if expiry.at <= now(tick):
            tick.world.despawn(entity)
