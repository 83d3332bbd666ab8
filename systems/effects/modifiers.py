"""The ship's numbers, derived from its baseline and the modifiers that are alive."""

import math
from collections import defaultdict
from functools import partial

from components.actions import Boost, Reinforce
from components.combat import Armour, Health, Shield
from components.ship import Ship
from components.stats import Baseline, Modifier, Outdated, Slowed, Slowing, StatLimits, Stats
from ecs import Clock, Component, Ids, Scene, Tick, World, system
from systems.effects.casts import casts, sustain

# Where a modifier's value is kept, if it is not one of the `Stats`.
_HOMES: dict[str, tuple[type[Component], str]] = {
    "hull": (Health, "maximum"),
    "shield": (Shield, "maximum"),
    "armour": (Armour, "amount"),
}
_LEVELS: dict[type[Component], str] = {Health: "hull", Shield: "charge"}


def watch_modifiers(scene: Scene) -> None:
    """Have stats and time scales derived again whenever one of their sources comes or goes."""
    world = scene.world
    world.add_resource(Outdated())
    world.add_resource(Slowed())
    for kind, derived in (Modifier, "stats"), (Slowing, "time_scales"):
        world.on_add(kind, partial(_outdate, world, derived))
        world.on_remove(kind, partial(_outdate, world, derived))


def _outdate(world: World, derived: str, _: Ids) -> None:
    setattr(world.resource(Outdated), derived, True)


@system(clock=Clock.SIM)
def boost_stats(tick: Tick) -> None:
    for cast in casts(tick, Boost):
        boost = cast.action
        modifier = Modifier(boost.stat, boost.amount * float(cast.power.sum()))
        sustain(tick, cast, modifier, boost.duration)


@system(clock=Clock.SIM)
def reinforce_ship(tick: Tick) -> None:
    for cast in casts(tick, Reinforce):
        for stat in _HOMES:
            if amount := getattr(cast.action, stat):
                sustain(tick, cast, Modifier(stat, amount * float(cast.power.sum())))


@system(clock=Clock.SIM)
def derive_stats(tick: Tick) -> None:
    world = tick.world
    outdated = world.resource(Outdated)
    if not outdated.stats:
        return
    outdated.stats = False
    amounts = defaultdict(list)
    for _, (modifier,) in world.each(Modifier):
        amounts[modifier.stat].append(modifier.amount)
    for ship, _ in world.each(Ship):
        if not world.has(ship, Baseline):
            world.add(ship, Baseline())
        for stat in sorted({*amounts, *world.get(ship, Baseline).values}):
            _derive(world, ship, stat, amounts[stat])


def _derive(world: World, ship: int, stat: str, amounts: list[float]) -> None:
    kind, name = _HOMES.get(stat, (Stats, stat))
    if (home := world.try_get(ship, kind)) is None:
        return
    was = getattr(home, name)
    base = world.get(ship, Baseline).values.setdefault(stat, was)
    value = math.fsum([base, *amounts])  # rounded once, so the order makes no difference
    if kind is Stats:
        limits = world.resource(StatLimits)
        value = min(max(value, min(limits.floor, base)), max(limits.ceiling, base))
    setattr(home, name, value)
    # The part that a bar gains is full, but a broken shield or a wreck stays as it is.
    if kind in _LEVELS and (level := getattr(home, _LEVELS[kind])):
        setattr(home, _LEVELS[kind], min(level + max(value - was, 0), value))
