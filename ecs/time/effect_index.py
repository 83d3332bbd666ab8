"""Tracks the live effects of one world, oldest first, and ends them."""

import itertools
import weakref
from collections import deque
from collections.abc import Collection, Iterable
from typing import Generic, TypeVar

import numpy as np

from ecs._util.arrays import Ids
from ecs._util.clock import Clock
from ecs._util.stored_names import stored_as
from ecs.time.channels import Channels
from ecs.time.durations import Durations
from ecs.time.effect import TimeEffect, Watch, choose_clock, is_selective, needs_clock, report_edits
from ecs.time.totals import EPSILON
from ecs.world import NO_ENTITY, Component, World, presentation

Key = TypeVar("Key")


@stored_as("ecs.time.ledger.EffectCarrier")
@presentation
class EffectCarrier(Component):
    """Marks an entity that `scene.time` made only to hold an effect."""


class _MultiMap(Generic[Key]):
    """Maps keys to the entities that hold effects. An entity may have several keys."""

    def __init__(self) -> None:
        self.holders: dict[Key, set[int]] = {}
        self.keys: dict[int, Collection[Key]] = {}

    def put(self, holder: int, keys: Collection[Key]) -> None:
        self.drop(holder)
        self.keys[holder] = keys
        for key in keys:
            self.holders.setdefault(key, set()).add(holder)

    def drop(self, holder: int) -> None:
        for key in self.keys.pop(holder, ()):
            self.holders[key].discard(holder)
            if not self.holders[key]:
                del self.holders[key]

    def find(self, keys: Iterable[Key]) -> list[int]:
        return [holder for key in keys for holder in self.holders.get(key, ())]


class EffectIndex:
    """An index of `TimeEffect` components, by the entity that holds each.

    `refresh` looks only at dirty effects: those that are new, edited or out of time, or that refer
    to a despawned entity. `version` rises when any effect changes. `scene_version` does too,
    unless the effect targets one entity.
    """

    def __init__(self, world: World) -> None:
        self.effects: dict[int, TimeEffect] = {}
        self.version = self.scene_version = 0
        self.defaults_to_steps = True  # not while playing a replay that was recorded without that
        # The world's hooks hold this index. With no cycle, a scene is freed without a collection.
        self._world: World = weakref.proxy(world)
        self._watch = Watch()
        self._ranks: dict[int, int] = {}
        self._next_rank = itertools.count()
        self._newest_indexed = -1  # a rank
        self._by_identity = _MultiMap[int]()
        self._by_target = _MultiMap[int]()
        self._by_reference = _MultiMap[int]()
        self._by_selective_key = _MultiMap[str | None]()  # of the effects on the scene
        self._channels: dict[int, Channels] = {}  # by target, for those that have been read
        self._dirty: set[int] = set()
        self._ended: deque[tuple[int, int]] = deque()  # holders and ranks, awaiting removal
        self._vacated: list[int] = []
        self._is_removing = False
        self._in_simulation = False
        self._durations: dict[Clock | None, Durations] = {clock: Durations() for clock in Clock}
        self._to_schedule: set[TimeEffect] = set()  # to be added to `_durations` again
        self._despawned = world.core.structure.watch(self._by_reference.holders)
        world.on_add(TimeEffect, self._enter)
        world.on_remove(TimeEffect, self._leave)

    def start(self, effect: TimeEffect) -> int:
        carrier = self._world.spawn(EffectCarrier(), effect)
        self.refresh()
        return carrier

    def set_simulating(self, simulating: bool) -> None:
        """Say whether steps and commands are running, which decides the clock of a new effect."""
        self._world.core.sync()
        if self._dirty or self._watch.edited:
            self._review()
        self._in_simulation = simulating and self.defaults_to_steps

    def is_live(self, entity: int) -> bool:
        self.refresh()
        return entity in self.effects

    @property
    def has_entity_effects(self) -> bool:
        targets = self._by_target.holders
        return len(targets) > (NO_ENTITY in targets)

    def on_scene(self) -> list[TimeEffect]:
        """The effects on the scene or on groups, oldest first."""
        return self.on_entities([NO_ENTITY])

    def on_entities(self, targets: Iterable[int]) -> list[TimeEffect]:
        holders = sorted(self._by_target.find(targets), key=self._ranks.__getitem__)
        return [self.effects[holder] for holder in holders]

    def targeted(self, entities: Iterable[int]) -> list[int]:
        """Those of them that an effect targets."""
        return [entity for entity in entities if entity in self._by_target.holders]

    def channels(self, target: int = NO_ENTITY) -> Channels:
        """Those of an entity that is `targeted`, or of the scene and its groups."""
        if target not in self._channels:
            self._channels[target] = Channels(self.on_entities([target]))
        return self._channels[target]

    def end(self, entity: int) -> None:
        self._forget(entity)
        if self._world.has(entity, EffectCarrier):
            self._world.despawn(entity)
        else:
            self._world.remove(entity, TimeEffect)

    def end_all(self) -> None:
        self.refresh()
        for entity in list(self.effects):
            self.end(entity)

    def invalidate_scales(self) -> None:
        self._channels.clear()
        self.version += 1
        self.scene_version += 1

    def reindex(self, order: Iterable[int]) -> None:
        """Rebuild after a restore, which runs no hooks. Effects not in `order` are newest."""
        holders = self._world.gather(TimeEffect).entities.tolist()
        for entity in list(self.effects):
            self._forget(entity)
        self._ended.clear()
        self._vacated.clear()
        known = filter(set(holders).__contains__, order)
        self._enter(np.array([*known, *holders], np.int64))

    def begin_ageing(self, clock: Clock) -> None:
        """Fix which effects the next `age` applies to: those that are timed on `clock` now."""
        self.refresh()
        while self._to_schedule:
            self._stop_counting(effect := self._to_schedule.pop())
            if effect.duration is not None:
                self._durations[effect.clock].add(effect)

    def age(self, clock: Clock, dt: float) -> None:
        if not self.effects:
            return
        edited = [self.effects[holder] for holder in self._by_identity.find(self._watch.edited)]
        ran_out = self._durations[clock].age(dt, changed=self._to_schedule.union(edited))
        self._dirty.update(self._by_identity.find(map(id, ran_out)))

    def refresh(self) -> None:
        """End the effects whose time is up, or whose owner or target is gone."""
        while True:
            self._world.core.sync()
            if self._dirty or self._watch.edited or self._despawned:
                self._review()
            # A remove hook may read the time, and that must not start the next removal.
            if self._is_removing or not (self._ended or self._vacated):
                return
            self._is_removing = True
            try:
                self._remove_ended()
            finally:
                self._is_removing = False

    def _review(self) -> None:
        """Index each dirty effect again, or queue it for removal. This runs no hooks."""
        dirty = {
            *self._dirty,
            *self._by_identity.find(self._watch.edited),
            *self._by_reference.find(self._despawned),
        }
        for pending in self._dirty, self._watch.edited, self._despawned:
            pending.clear()
        for entity in sorted(dirty, key=self._ranks.__getitem__):
            if self._is_over(entity, self.effects[entity]):
                self._ended.append((entity, self._ranks[entity]))
                self._forget(entity)
            else:
                self._index(entity, self.effects[entity])

    def _remove_ended(self) -> None:
        world = self._world
        while self._ended:
            entity, rank = self._ended.popleft()
            effect = world.try_get(entity, TimeEffect)
            if entity in self.effects:
                continue  # a hook has given it another
            if effect is None or self._is_over(entity, effect):
                self.end(entity)
            else:  # a hook has renewed it in place
                self._ranks[entity] = rank
                self._enter(np.array([entity]))
                self.effects = dict(sorted(self.effects.items(), key=lambda e: self._ranks[e[0]]))
        while self._vacated:
            entity = self._vacated.pop()
            if world.has(entity, EffectCarrier) and not world.has(entity, TimeEffect):
                world.despawn(entity)

    def _is_over(self, entity: int, effect: TimeEffect) -> bool:
        living, left = self._world.core.entities, effect.duration
        return (
            TimeEffect not in living.get(entity, ())
            or (left is not None and left <= EPSILON)
            or (effect.owner is not None and effect.owner not in living)
            or (isinstance(effect.target, int) and effect.target not in living)
        )

    def _index(self, entity: int, effect: TimeEffect) -> None:
        if needs_clock(effect):
            # Masking a selective effect changes the dt of a step just as that effect does.
            changes_dt = is_selective(effect) or effect.key in self._by_selective_key.holders
            choose_clock(effect, in_steps=self._in_simulation and changes_dt)
        if effect.exclude:
            left = [e for e in effect.exclude if isinstance(e, type) or self._world.exists(e)]
            vars(effect)["exclude"] = tuple(left)
        report_edits(effect, self._watch)
        # Watch the holder too: a hook can add an effect during a despawn, and no hook then fires.
        named = entity, effect.owner, effect.target, *effect.exclude
        self._by_reference.put(entity, {each for each in named if isinstance(each, int)})
        target = effect.target if isinstance(effect.target, int) else NO_ENTITY
        rank, channels = self._ranks[entity], self._channels.get(target)
        self._note_change(entity)
        self._by_target.put(entity, [target])
        self._note_change(entity)
        if rank > self._newest_indexed:  # it goes on top, and those below stay as they are
            self._newest_indexed = rank
            if channels:
                channels.add(effect)
                self._channels[target] = channels
        masks = effect.target is None and effect.key is not None and is_selective(effect)
        self._by_selective_key.put(entity, [effect.key] if masks else ())
        self._to_schedule.add(effect)

    def _note_change(self, entity: int) -> None:
        self.version += 1
        for target in self._by_target.keys.get(entity, ()):
            self.scene_version += target == NO_ENTITY
            self._channels.pop(target, None)

    def _enter(self, ids: Ids) -> None:
        for entity in ids.tolist():
            effect = self._world.get(entity, TimeEffect)
            if self.effects.get(entity, effect) is not effect:
                self._forget(entity)
            self.effects[entity] = effect
            self._ranks.setdefault(entity, next(self._next_rank))
            self._by_identity.put(entity, [id(effect)])
            self._dirty.add(entity)

    def _leave(self, ids: Ids) -> None:
        for entity in ids.tolist():
            self._forget(entity)
            self._vacated.append(entity)

    def _forget(self, entity: int) -> None:
        if (effect := self.effects.pop(entity, None)) is None:
            return
        self._note_change(entity)
        del self._ranks[entity]
        self._dirty.discard(entity)
        for index in self._by_identity, self._by_target, self._by_reference, self._by_selective_key:
            index.drop(entity)
        if id(effect) not in self._by_identity.holders:  # two entities may share one
            self._to_schedule.discard(effect)
            self._stop_counting(effect)

    def _stop_counting(self, effect: TimeEffect) -> None:
        for durations in self._durations.values():
            durations.discard(effect)
