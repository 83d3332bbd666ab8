"""What the actions of cards do to the ship."""

from components.actions import Boost, Reinforce, Repair
from components.combat import Armour, Health, Shield
from components.ship import Ship
from components.stats import Stats
from ecs import Clock, Tick, system


@system(clock=Clock.SIM)
def boost_stats(tick: Tick) -> None:
    for boost in tick.read(Boost):
        for _, (_, stats) in tick.world.each(Ship, Stats):
            setattr(stats, boost.stat, getattr(stats, boost.stat) + boost.amount)


@system(clock=Clock.SIM)
def reinforce_ship(tick: Tick) -> None:
    for gain in tick.read(Reinforce):
        for _, (_, health) in tick.world.each(Ship, Health):
            health.maximum += gain.hull
            health.hull += gain.hull
        for _, (_, shield) in tick.world.each(Ship, Shield):
            shield.maximum += gain.shield
            if shield.charge > 0:  # a broken shield still has to fill
                shield.charge += gain.shield
        for _, (_, armour) in tick.world.each(Ship, Armour):
            armour.amount += gain.armour


@system(clock=Clock.SIM)
def repair_ship(tick: Tick) -> None:
    for repair in tick.read(Repair):
        for _, (_, health) in tick.world.each(Ship, Health):
            health.hull = min(health.hull + repair.hull, health.maximum)
