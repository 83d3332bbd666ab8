"""The freezes that give hits their weight."""

from collections.abc import Iterator

from components.combat import Health, HitStopGuard, HitStops, Hurt, Jolt, Shield
from components.ship import Ship
from ecs import Clock, Tick, Timer, World, system


@system(clock=Clock.SIM)
def start_hit_stops(tick: Tick) -> None:
    """Freezes overlap, so the longest is felt. The guard keeps a swarm from chaining them."""
    world = tick.world
    tuning, guard = world.resource(HitStops), world.resource(HitStopGuard)
    if guard.timer and guard.timer.advance(tick):
        guard.timer = None
    jolts = tick.read(Jolt)
    for hurt in tick.read(Hurt):
        jolts += _jolts_to_ship(world, hurt, tuning, guarded=guard.timer is not None)
    for jolt in jolts:
        if tick.time.freeze_for(jolt.duration, label=jolt.label).active and tuning.guard:
            guard.timer = Timer(tuning.guard, clock=Clock.SIM)


def _jolts_to_ship(world: World, hurt: Hurt, tuning: HitStops, guarded: bool) -> Iterator[Jolt]:
    for ship, (_, health) in world.each(Ship, Health):
        own = hurt.target == ship
        if hurt.broke[own].any():
            yield Jolt(tuning.shield_break, "shield break")
        if guarded or not hurt.is_hit or not own.any():
            continue
        if absorbed := hurt.shield[own & ~hurt.broke].max(initial=0.0):
            share = absorbed / world.get(ship, Shield).maximum
            yield Jolt(tuning.shield_base + tuning.shield_extra * share, "shield hit")
        if lost := hurt.hull[own].max():
            share = lost / max(health.maximum, lost)
            yield Jolt(tuning.hull_base + tuning.hull_extra * share, "hull hit")
