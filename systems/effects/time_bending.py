"""Slowing fields and time stops. Both are timed in steps, so no frame rate changes a fight."""

from components.stats import Expiry
from components.time_bending import StopTime, TimeStop, Warp, Warping
from ecs import Clock, Lifetime, Tick, TimeEffect, TimeZone, math, system
from systems.effects.casts import casts
from systems.ship.lookup import locate_ship


@system(clock=Clock.SIM)
def warp_time(tick: Tick) -> None:
    """The zone has no `Position`, so it follows the ship."""
    world = tick.world
    for cast in casts(tick, Warp):
        warp, factor = cast.action, max(1 - cast.action.share * math.fsum(cast.power), 0.0)
        is_timed = warp.duration or not cast.holder
        for ship in locate_ship(world)[0].tolist():
            if world.exists(parent := cast.holder or ship):
                zone = TimeZone(factor, warp.radius, only=warp.only, label="warp")
                expiry = [Expiry(tick.time.fixed_elapsed + warp.duration)] if is_timed else []
                world.spawn(zone, Warping(warp.color), *expiry, parent=parent)


@system(clock=Clock.SIM)
def stop_time(tick: Tick) -> None:
    """The stop is not a child of the ship.

    A stun would then stop its timer, and neither would end.
    """
    world = tick.world
    for cast in casts(tick, StopTime):
        stop, duration = cast.action, cast.action.duration * math.fsum(cast.power)
        for ship in locate_ship(world)[0].tolist() if duration else ():
            spared = ship, TimeStop, *stop.spares
            effect = TimeEffect(0, label="time stop", owner=ship, exclude=spared)
            world.spawn(effect, TimeStop(duration, stop.color), Lifetime(duration))
