"""Runs every effect. Each fires at most once a step, so that effects cannot loop for ever."""

import warnings
from typing import NamedTuple

import numpy as np

from components.actions import Aimed, Cast, scaled
from components.effect_rules import Effect, TriggerDef, Triggered
from ecs import NO_ENTITY, Array, Clock, Floats, Ids, Position, Tick, World, math, system
from systems.effects.conditions import conditions_hold
from systems.effects.sources import Source, sources
from systems.ship.lookup import locate_ship
from systems.timing import now


class _Targets(NamedTuple):
    target: Ids
    x: Floats
    y: Floats
    power: Floats

    def only(self, rows: Array | slice) -> "_Targets":
        return _Targets(self.target[rows], self.x[rows], self.y[rows], self.power[rows])


@system(clock=Clock.SIM)
def hold_passives(tick: Tick) -> None:
    """Cast a passive effect when its conditions become true, and end it when they stop."""
    world = tick.world
    for source in sources(world):
        holders = source.state.holders
        for place, effect in enumerate(source.effects):
            if not effect.is_passive or effect.from_tier > source.tier:
                continue
            wanted = conditions_hold(world, effect)
            if wanted and place not in holders:
                holders[place] = world.spawn(parent=source.entity)
                _send_actions(tick, source, effect, _owners(world, source), holders[place])
            elif not wanted and place in holders:
                world.despawn(holders.pop(place))


@system(clock=Clock.SIM)
def fire_effects(tick: Tick) -> None:
    world = tick.world
    happened: dict[str, list[Triggered]] = {}
    for event in tick.read(Triggered):
        happened.setdefault(event.trigger, []).append(event)
    for name in happened:
        if name not in world.catalog(TriggerDef):
            warnings.warn(f"there is no trigger {name!r}, so it sets nothing off", stacklevel=1)
    for source in sources(world):
        for place, effect in enumerate(source.effects):
            if effect.from_tier > source.tier:
                continue
            events = happened.get(effect.when.name) if effect.when else None
            is_due = events or (effect.every and _timer_fired(tick, source, place, effect.every))
            if is_due and _is_ready(tick, source, place):
                targets = _triggered_targets(source, events) if events else _owners(world, source)
                _fire(tick, source, place, targets)


def _timer_fired(tick: Tick, source: Source, place: int, period: float) -> bool:
    """Whether a timer ran out in this step. Its first step counts toward its first period."""
    beats, elapsed = source.state.beats, tick.time.fixed_elapsed
    if beats.setdefault(place, elapsed - tick.dt + period) > now(tick):
        return False
    beats[place] = max(beats[place] + period, elapsed)
    return True


def _is_ready(tick: Tick, source: Source, place: int) -> bool:
    is_cool = source.state.ready.get(place, 0.0) <= now(tick)
    return is_cool and conditions_hold(tick.world, source.effects[place])


def _fire(tick: Tick, source: Source, place: int, targets: _Targets) -> None:
    """Roll the chance for each target. An effect with a cooldown hits only the first."""
    effect = source.effects[place]
    if effect.chance < 1:
        targets = targets.only(tick.random("effects").random(len(targets.target)) < effect.chance)
    if effect.cooldown and len(targets.target):
        targets = targets.only(slice(1))
        source.state.ready[place] = tick.time.fixed_elapsed + effect.cooldown
    _send_actions(tick, source, effect, targets)


def _send_actions(
    tick: Tick, source: Source, effect: Effect, targets: _Targets, holder: int = NO_ENTITY
) -> None:
    """An action on the ship is sent once, with the summed power of all the targets."""
    if not len(targets.target):
        return
    force = math.fsum(targets.power)
    if effect.aim == "ship":
        ships, x, y = locate_ship(tick.world)
        targets = _Targets(ships, x, y, np.full(len(ships), force))
    for action in effect.actions:
        if isinstance(action, Aimed):
            tick.send(Cast(scaled(action, source.power), *targets, holder, source.name))
        else:
            tick.send(scaled(action, source.power * force))


def _owners(world: World, source: Source) -> _Targets:
    """The entities that have this effect: the ship, or those with the status."""
    if source.afflicted is None:
        ships, x, y = locate_ship(world)
        return _Targets(ships, x, y, np.ones(len(ships)))
    placed = world.has_batch(source.afflicted.target, Position)
    target = source.afflicted.target[placed]
    at = world.read(target, Position)
    return _Targets(target, at.x, at.y, source.afflicted.power[placed])


def _triggered_targets(source: Source, events: list[Triggered]) -> _Targets:
    """The targets of these trigger events. A status keeps only those that have it."""
    columns = zip(*((event.target, event.x, event.y) for event in events), strict=True)
    target, x, y = map(np.concatenate, columns)
    if source.afflicted is None:
        return _Targets(target, x, y, np.ones(len(target)))
    own = np.isin(target, source.afflicted.target)
    power = source.afflicted.power[np.searchsorted(source.afflicted.target, target[own])]
    return _Targets(target[own], x[own], y[own], power)
