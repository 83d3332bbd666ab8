"""Remembers who is in which trigger, and sends each change."""

from dataclasses import dataclass, field

import numpy as np

from ecs._util.arrays import Ids, Indices, Mask, distinct
from ecs._util.stored_names import stored_as
from ecs.app import Plugin, Scene, Tick, system
from ecs.stock.lifetime import Lifetime
from ecs.stock.triggers.events import Archetype, TriggerEntered, TriggerLeft
from ecs.stock.triggers.overlaps import NO_PAIRS, Pairs, find_overlaps, paired, unpaired
from ecs.stock.triggers.trigger import Trigger
from ecs.time import Clock
from ecs.time.totals import EPSILON
from ecs.world import World
from ecs.world.position import Position


def _none() -> Indices:
    return np.empty(0, np.int64)


@stored_as("ecs.stock.triggers.Visits")
@dataclass(slots=True)
class Visits:
    """A resource, for as long as anyone is in a trigger: `other[i]` is in `trigger[i]`."""

    trigger: Ids = field(default_factory=_none)
    other: Ids = field(default_factory=_none)
    # What the two were on entering, as an index into `archetypes`, for a leave to be filtered by
    # when they are gone. Cosmetic components are among them, so digests read neither.
    entered_as: Indices = field(default_factory=_none, compare=False)
    archetypes: list[tuple[Archetype, Archetype]] = field(default_factory=list, compare=False)


@system(clock=Clock.SIM)
def detect_triggers(tick: Tick) -> None:
    """Send `TriggerEntered` and `TriggerLeft` for this step. Add it after all motion."""
    world = tick.world
    visits = world.try_resource(Visits)
    if visits is None and not world.count(Trigger):
        return
    before = paired(visits.trigger, visits.other) if visits else NO_PAIRS
    inside, touched = find_overlaps(tick)
    if len(before) == len(inside) == len(touched) and not np.count_nonzero(before != inside):
        return
    visits = visits or world.add_resource(Visits())
    trigger, other = unpaired(touched[~_among(touched, before)])
    # As with colliders, nothing new happens between two stopped entities.
    happens = (tick.dt_for(trigger) != 0) | (tick.dt_for(other) != 0)
    if np.count_nonzero(happens):
        _enter(tick, visits, trigger[happens], other[happens])
    _leave(tick, visits, inside)
    if not len(visits.trigger):
        world.remove_resource(Visits)


class TriggerPlugin(Plugin):
    """Reports who enters and leaves each `Trigger`, after everything has moved."""

    def build(self, scene: Scene) -> None:
        scene.add_system(detect_triggers, priority=-1030)


def entities_inside(world: World, trigger: int, kind: type = Position) -> list[int]:
    """Those that have entered a trigger and not left it, and have this component. Oldest first."""
    world.get(trigger, Trigger)  # raises if it is none
    if (visits := world.try_resource(Visits)) is None:
        return []
    start, end = visits.trigger.searchsorted([trigger, trigger + 1])
    others = visits.other[start:end]
    found: list[int] = others[world.has_batch(others, kind)].tolist()
    return found


def _enter(tick: Tick, visits: Visits, trigger: Ids, other: Ids) -> None:
    tick.send(TriggerEntered(trigger, other))
    entered_as = np.append(visits.entered_as, _note_archetypes(tick.world, visits, trigger, other))
    pairs = np.append(paired(visits.trigger, visits.other), paired(trigger, other))
    order = pairs.argsort(kind="stable")
    (visits.trigger, visits.other), visits.entered_as = unpaired(pairs[order]), entered_as[order]
    _outlive_the_step(tick, trigger)


def _leave(tick: Tick, visits: Visits, inside: Pairs) -> None:
    stays = _among(paired(visits.trigger, visits.other), inside)
    if not stays.all():
        archetypes = [visits.archetypes[index] for index in visits.entered_as[~stays].tolist()]
        tick.send(TriggerLeft(visits.trigger[~stays], visits.other[~stays], archetypes))
        visits.trigger, visits.other = visits.trigger[stays], visits.other[stays]
        visits.entered_as = visits.entered_as[stays]


def _among(pairs: Pairs, others: Pairs) -> Mask:
    return others.searchsorted(pairs, "right") > others.searchsorted(pairs)


def _note_archetypes(world: World, visits: Visits, trigger: Ids, other: Ids) -> Indices:
    """Where each pair is in `visits.archetypes`, which gains what it lacks."""
    index, tables = world.core.storage.entity_index, world.core.storage.tables
    keys = paired(index.archetype[trigger & index.mask], index.archetype[other & index.mask])
    kinds, places = distinct(keys), []
    for a, b in zip(*unpaired(kinds), strict=True):
        if (both := (tuple(tables[a].order), tuple(tables[b].order))) not in visits.archetypes:
            visits.archetypes.append(both)
        places.append(visits.archetypes.index(both))
    return np.array(places, np.int64)[kinds.searchsorted(keys)]


def _outlive_the_step(tick: Tick, triggers: Ids) -> None:
    """A hit box that is entered in its last step stays, switched off, for the game to read."""
    world = tick.world
    if len(mortal := triggers[world.has_batch(triggers, Lifetime)]):
        dt = tick.dt_for(mortal)
        ends = (dt > 0) & (world.read(mortal, Lifetime).left - dt <= EPSILON)
        world.write(mortal[ends], Lifetime, left=dt[ends] + 2 * EPSILON)
        world.write(mortal[ends], Trigger, hits=0)
