"""Actions that repair, damage or protect the ship."""

import math

from components.actions import Harm, Protect, Recharge, Repair
from components.combat import Damage, Health, Shield
from components.ship import Ship
from ecs import Clock, Tick, system
from systems.run.field import protect_ship

_LAST_OF_THE_HULL = 1.0


@system(clock=Clock.SIM)
def repair_ship(tick: Tick) -> None:
    """A destroyed ship cannot be repaired."""
    for repair in tick.read(Repair):
        for _, (_, health) in tick.world.each(Ship, Health):
            if health.hull > 0:
                health.hull = min(health.hull + repair.hull, health.maximum)
    for recharge in tick.read(Recharge):
        for _, (_, shield) in tick.world.each(Ship, Shield):
            shield.charge = min(shield.charge + recharge.shield, shield.maximum)


@system(clock=Clock.SIM)
def harm_ship(tick: Tick) -> None:
    """Apply all of a step's `Harm` at once, so that even their sum is never fatal."""
    if not (harms := tick.read(Harm)):
        return
    hull_share = 1 - math.prod(1 - harm.hull for harm in harms)
    shield_share = 1 if hull_share else 1 - math.prod(1 - harm.shield for harm in harms)
    for ship, (_, health) in tick.world.each(Ship, Health):
        if shield := tick.world.try_get(ship, Shield):
            # Asking for the maximum also takes what the shield regains in this step.
            drained = shield.maximum if shield_share == 1 else shield.charge * shield_share
            tick.send(Damage(ship, drained, drain=True))
        if (lost := min(health.hull * hull_share, health.hull - _LAST_OF_THE_HULL)) > 0:
            tick.send(Damage(ship, lost, lingering=True))


@system(clock=Clock.SIM)
def grant_protection(tick: Tick) -> None:
    for protect in tick.read(Protect):
        protect_ship(tick.world, protect.duration)
