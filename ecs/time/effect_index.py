"""The live effects of one world, oldest first, and how they end."""

import itertools
import weakref
from collections import deque
from collections.abc import Collection, Iterable

import numpy as np

from ecs._util.arrays import Ids
from ecs._util.clock import Clock
from ecs._util.stored_names import stored_as
from ecs.time.durations import Countdowns
from ecs.time.effect import TimeEffect, Watch
from ecs.time.totals import EPSILON
from ecs.world import NO_ENTITY, Component, World, presentation


@stored_as("ecs.time.ledger.EffectCarrier")
@presentation
class EffectCarrier(Component):
    """Marks an entity that `scene.time` made only to hold an effect."""


class _Index:
    """The entities that hold effects, each filed under some numbers."""

    def __init__(self) -> None:
        self.holders: dict[int, set[int]] = {}
        self.keys: dict[int, Collection[int]] = {}

    def file(self, holder: int, keys: Collection[int]) -> None:
        self.drop(holder)
        self.keys[holder] = keys
        for key in keys:
            self.holders.setdefault(key, set()).add(holder)

    def drop(self, holder: int) -> None:
        for key in self.keys.pop(holder, ()):
            self.holders[key].discard(holder)
            if not self.holders[key]:
                del self.holders[key]

    def under(self, keys: Iterable[int]) -> list[int]:
        return [holder for key in keys for holder in self.holders.get(key, ())]


class EffectIndex:
    """An index of `TimeEffect` components, by the entity that holds each.

    Only the suspects are looked at again: those that came, were edited, ran out or lost an entity.
    `version` rises when any effect changes, and `scene_version` unless it targets one entity.
    """

    def __init__(self, world: World) -> None:
        self.effects: dict[int, TimeEffect] = {}
        self.version = self.scene_version = 0
        # The world's hooks hold this index. With no cycle, a scene is freed without a collection.
        self._world: World = weakref.proxy(world)
        self._watch = Watch()
        self._ranks: dict[int, int] = {}
        self._next_rank = itertools.count()
        self._by_identity, self._by_target, self._by_mention = _Index(), _Index(), _Index()
        self._suspects: set[int] = set()
        self._over: deque[tuple[int, int]] = deque()  # holders and ranks, out of force already
        self._vacated: list[int] = []
        self._is_removing = False
        self._timed = {clock: Countdowns() for clock in Clock}
        self._retimed: set[TimeEffect] = set()  # to be put in their countdowns again
        self._departed = world.core.structure.watch(self._by_mention.holders)
        world.on_add(TimeEffect, self._enter)
        world.on_remove(TimeEffect, self._leave)

    def start(self, effect: TimeEffect) -> int:
        carrier = self._world.spawn(EffectCarrier(), effect)
        self.refresh()
        return carrier

    def is_live(self, entity: int) -> bool:
        self.refresh()
        return entity in self.effects

    @property
    def has_entity_effects(self) -> bool:
        targets = self._by_target.holders
        return len(targets) > (NO_ENTITY in targets)

    def on_scene(self) -> list[TimeEffect]:
        """Those on the scene or on groups, oldest first."""
        return self.on_entities([NO_ENTITY])

    def on_entities(self, targets: Iterable[int]) -> list[TimeEffect]:
        holders = sorted(self._by_target.under(targets), key=self._ranks.__getitem__)
        return [self.effects[holder] for holder in holders]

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

    def outdate_scales(self) -> None:
        self.version += 1
        self.scene_version += 1

    def reindex(self, order: Iterable[int]) -> None:
        """After a restore, which runs no hooks. Effects that `order` lacks count as newest."""
        holders = self._world.gather(TimeEffect).entities.tolist()
        for entity in list(self.effects):
            self._forget(entity)
        self._over.clear()
        self._vacated.clear()
        known = filter(set(holders).__contains__, order)
        self._enter(np.array([*known, *holders], np.int64))

    def begin_ageing(self, clock: Clock) -> None:
        """Only those that count down on `clock` now will `age`."""
        self.refresh()
        while self._retimed:
            self._stop_counting(effect := self._retimed.pop())
            if effect.duration is not None:
                self._timed[effect.clock].add(effect)

    def age(self, clock: Clock, dt: float) -> None:
        if not self.effects:
            return
        edited = [self.effects[holder] for holder in self._by_identity.under(self._watch.edited)]
        ran_out = self._timed[clock].age(dt, changed=self._retimed.union(edited))
        self._suspects.update(self._by_identity.under(map(id, ran_out)))

    def refresh(self) -> None:
        """End the effects whose time is up, or whose owner or target is gone."""
        while True:
            self._world.core.sync()
            if self._suspects or self._watch.edited or self._departed:
                self._review()
            # A hook of a removal may ask for the time, and must not start on the next removal.
            if self._is_removing or not (self._over or self._vacated):
                return
            self._is_removing = True
            try:
                self._remove_ended()
            finally:
                self._is_removing = False

    def _review(self) -> None:
        """Index each suspect afresh, or take it out of force. No hook of an effect runs here."""
        suspects = {
            *self._suspects,
            *self._by_identity.under(self._watch.edited),
            *self._by_mention.under(self._departed),
        }
        for pending in self._suspects, self._watch.edited, self._departed:
            pending.clear()
        for entity in sorted(suspects, key=self._ranks.__getitem__):
            if self._is_over(entity, self.effects[entity]):
                self._over.append((entity, self._ranks[entity]))
                self._forget(entity)
            else:
                self._index(entity, self.effects[entity])

    def _remove_ended(self) -> None:
        world = self._world
        while self._over:
            entity, rank = self._over.popleft()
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
        if effect.exclude:
            left = [e for e in effect.exclude if isinstance(e, type) or self._world.exists(e)]
            vars(effect)["exclude"] = tuple(left)
        if effect._watch is not self._watch:
            # It may be in another scene too, which hears of no more edits until it looks again.
            effect._watch.edited.add(id(effect))
            vars(effect)["_watch"] = self._watch
        # A hook can put an effect on an entity that is being despawned, and none reports its end.
        named = entity, effect.owner, effect.target, *effect.exclude
        self._by_mention.file(entity, {each for each in named if isinstance(each, int)})
        self._note_change(entity)
        target = effect.target if isinstance(effect.target, int) else NO_ENTITY
        self._by_target.file(entity, [target])
        self._note_change(entity)
        self._retimed.add(effect)

    def _note_change(self, entity: int) -> None:
        self.version += 1
        self.scene_version += NO_ENTITY in self._by_target.keys.get(entity, ())

    def _enter(self, ids: Ids) -> None:
        for entity in ids.tolist():
            effect = self._world.get(entity, TimeEffect)
            if self.effects.get(entity, effect) is not effect:
                self._forget(entity)
            self.effects[entity] = effect
            self._ranks.setdefault(entity, next(self._next_rank))
            self._by_identity.file(entity, [id(effect)])
            self._suspects.add(entity)

    def _leave(self, ids: Ids) -> None:
        for entity in ids.tolist():
            self._forget(entity)
            self._vacated.append(entity)

    def _forget(self, entity: int) -> None:
        if (effect := self.effects.pop(entity, None)) is None:
            return
        self._note_change(entity)
        del self._ranks[entity]
        self._suspects.discard(entity)
        for index in self._by_identity, self._by_target, self._by_mention:
            index.drop(entity)
        if id(effect) not in self._by_identity.holders:  # two entities may share one
            self._retimed.discard(effect)
            self._stop_counting(effect)

    def _stop_counting(self, effect: TimeEffect) -> None:
        for countdowns in self._timed.values():
            countdowns.discard(effect)
