"""The ship's numbers, derived from its baseline and the modifiers that are alive."""

from collections import Counter
from functools import partial

from components.actions import A, Boost, Cast, Reinforce
from components.combat import Armour, Health, Shield
from components.ship import Ship
from components.stats import (
    Baseline,
    DirtyFlags,
    Modifier,
    Permanent,
    Slowed,
    Slowing,
    StatDef,
    StatLimits,
    Stats,
)
from ecs import Clock, Component, Ids, Scene, Tick, World, math, system
from systems.effects.casts import casts, sustain

_BILLION = 10**9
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
    world.add_resource(DirtyFlags())
    world.add_resource(Slowed())
    for kind, derived in (Modifier, "stats"), (Slowing, "time_scales"):
        world.on_add(kind, partial(_mark_dirty, world, derived))
        world.on_remove(kind, partial(_mark_dirty, world, derived))


def _mark_dirty(world: World, derived: str, _: Ids) -> None:
    setattr(world.resource(DirtyFlags), derived, True)


@system(clock=Clock.SIM)
def boost_stats(tick: Tick) -> None:
    for cast in casts(tick, Boost):
        boost = cast.action
        stat = boost.stat.name if isinstance(boost.stat, StatDef) else boost.stat
        _modify(tick, cast, stat, boost.amount, boost.duration)


@system(clock=Clock.SIM)
def reinforce_ship(tick: Tick) -> None:
    for cast in casts(tick, Reinforce):
        for stat in _HOMES:
            if amount := getattr(cast.action, stat):
                _modify(tick, cast, stat, amount)


def _modify(tick: Tick, cast: Cast[A], stat: str, amount: float, duration: float = 0.0) -> None:
    modifier = Modifier(stat, round(amount * math.fsum(cast.power) * _BILLION))
    if duration or cast.holder:
        sustain(tick, cast, modifier, duration)
        return
    for entity, (earlier, _) in tick.world.each(Modifier, Permanent):
        if earlier.stat == stat:
            modifier.billionths += earlier.billionths
            tick.world.despawn(entity)
    tick.world.spawn(modifier, Permanent())


@system(clock=Clock.SIM)
def derive_stats(tick: Tick) -> None:
    if tick.world.resource(DirtyFlags).stats:
        _derive_all(tick.world)


def stat_value(world: World, name: str) -> float:
    """What a stat that a mod adds, such as "stat.luck", is now."""
    stat = world.catalog(StatDef)[name]
    gain = math.fsum(it.billionths for _, (it,) in world.each(Modifier) if it.stat == name)
    return min(max(stat.base + gain / _BILLION, stat.floor), stat.ceiling)


def base_stat(world: World, stat: str) -> float | None:
    """What the ship has before any modifier, or None if it has no such thing."""
    kind, name = _HOMES.get(stat, (Stats, stat))
    for ship, (_, home) in world.each(Ship, kind):
        bases = (world.try_get(ship, Baseline) or Baseline()).values
        return float(bases.get(stat, getattr(home, name)))
    return None


def set_base_stat(world: World, stat: str, value: float) -> None:
    for ship, _ in world.each(Ship):
        bases = (world.try_get(ship, Baseline) or Baseline()).values
        world.add(ship, Baseline(bases | {stat: value}))
    _derive_all(world)


def _derive_all(world: World) -> None:
    world.resource(DirtyFlags).stats = False
    totals, factors = Counter[str](), dict[str, float]()
    for _, (modifier,) in world.each(Modifier):
        totals[modifier.stat] += modifier.billionths
        factors[modifier.stat] = factors.get(modifier.stat, 1.0) * modifier.factor
    for ship, _ in world.each(Ship):
        if not world.has(ship, Baseline):
            world.add(ship, Baseline())
        for stat in sorted({*totals, *world.get(ship, Baseline).values}):
            _derive(world, ship, stat, totals[stat] / _BILLION, factors.get(stat, 1.0))


def _derive(world: World, ship: int, stat: str, gain: float, factor: float) -> None:
    kind, name = _HOMES.get(stat, (Stats, stat))
    if (home := world.try_get(ship, kind)) is None or not hasattr(home, name):
        return  # a mod's stat is summed when it is asked for
    was = getattr(home, name)
    base = world.get(ship, Baseline).values.setdefault(stat, was)
    value = base + gain
    if kind is Stats:
        limits = world.resource(StatLimits)
        value = min(max(value, min(limits.floor, base)), max(limits.ceiling, base))
    value *= factor
    setattr(home, name, value)
    # The part that a bar gains is full, but a broken shield or a wreck stays as it is.
    if kind in _LEVELS and (level := getattr(home, _LEVELS[kind])):
        setattr(home, _LEVELS[kind], min(level + max(value - was, 0), value))
