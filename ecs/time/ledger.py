"""The live effects of one world, oldest first, and how they end."""

import weakref
from collections.abc import Iterable
from itertools import filterfalse

import numpy as np

from ecs.arrays import Ids
from ecs.time.clock import EPSILON, Clock
from ecs.time.countdowns import Countdowns
from ecs.time.effect import TimeEffect, Watch
from ecs.world import Component, World, presentation


@presentation
class EffectCarrier(Component):
    """Marks an entity that `scene.time` made only to hold an effect."""


class Ledger:
    """An index of `TimeEffect` components. `version` rises when scales need resolving.

    Only the suspects are looked at again: those that came, went, ran out or lost an entity. An
    edit in place does not say which effect it was, and so makes suspects of them all.
    """

    def __init__(self, world: World) -> None:
        self.effects: dict[int, TimeEffect] = {}
        self.watch = Watch()
        self.version = 0
        # The world's hooks hold this ledger. With no cycle, a scene is freed without a collection.
        self._world: World = weakref.proxy(world)
        self._suspects: set[TimeEffect] = set()
        self._named: dict[TimeEffect, list[int]] = {}
        self._mentioned: set[int] = set()
        self._vacated: list[int] = []
        self._seen_despawns = 0
        self._timed = {clock: Countdowns() for clock in Clock}
        world.on_add(TimeEffect, self._enter)
        world.on_remove(TimeEffect, self._leave)

    def start(self, effect: TimeEffect) -> int:
        carrier = self._world.spawn(EffectCarrier(), effect)
        self.refresh()
        return carrier

    def is_live(self, entity: int) -> bool:
        self.refresh()
        return entity in self.effects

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

    def reindex(self, order: Iterable[int]) -> None:
        """After a restore, which runs no hooks. Effects that `order` lacks count as newest."""
        holders = self._world.gather(TimeEffect).entities.tolist()
        self.effects.clear()
        self._vacated.clear()
        self.watch.changed = True
        known = filter(set(holders).__contains__, order)
        self._enter(np.array([*known, *holders], np.int64))

    def begin_ageing(self, clock: Clock) -> Countdowns:
        """Those that count down on `clock` now."""
        self.refresh()
        countdowns = self._timed[clock]
        countdowns.begin()
        return countdowns

    def age(self, countdowns: Countdowns, dt: float) -> None:
        if self.watch.changed or countdowns not in self._timed.values():
            countdowns.age_each(dt)
            self.watch.changed = True
        else:
            self._suspects.update(countdowns.age(dt))

    def refresh(self) -> None:
        """End the effects whose time is up, or whose owner or target is gone."""
        self._catch_up()
        if not (self.watch.changed or self._suspects or self._vacated):
            return
        while self._sweep():
            self._catch_up()
        # An effect that two entities share still ages once.
        live = set(self.effects.values())
        if self.watch.changed:
            self._named, self._suspects = {}, set(live)
            self._timed = {clock: Countdowns() for clock in Clock}
        for effect in self._suspects - live:
            self._unindex(effect)
        for effect in self._suspects & live:
            self._index(effect)
        # A hook can put an effect on an entity that is being despawned, and none reports its end.
        self._mentioned = set(self.effects).union(*self._named.values())
        self._suspects.clear()
        self.watch.changed, self.version = False, self.version + 1

    def _catch_up(self) -> None:
        """Suspect the effects that mention an entity which has gone."""
        world = self._world
        world._sync()
        if self._seen_despawns == world._structure.despawns:
            return
        self._seen_despawns = world._structure.despawns
        if gone := set(filterfalse(world._entities.__contains__, self._mentioned)):
            named = self._named.items()
            self._suspects.update([effect for effect, ids in named if not gone.isdisjoint(ids)])
            self._suspects.update(filter(None, map(self.effects.get, gone)))

    def _index(self, effect: TimeEffect) -> None:
        if effect.exclude:
            left = [e for e in effect.exclude if isinstance(e, type) or self._world.exists(e)]
            vars(effect)["exclude"] = tuple(left)
        if effect not in self._named and effect.duration is not None:
            self._timed[effect.clock].add(effect)
        named = effect.owner, effect.target, *effect.exclude
        self._named[effect] = [each for each in named if isinstance(each, int)]

    def _unindex(self, effect: TimeEffect) -> None:
        self._named.pop(effect, None)
        for countdowns in self._timed.values():
            countdowns.discard(effect)

    def _sweep(self) -> bool:
        """Return whether anything ended, since the hooks of that may start or end others."""
        world, ended = self._world, False
        suspects = set(self.effects.values()) if self.watch.changed else self._suspects
        for entity in [entity for entity, effect in self.effects.items() if effect in suspects]:
            if entity in self.effects and self._is_over(entity, self.effects[entity]):
                self.end(entity)
                world._sync()
                ended = True
        while self._vacated:
            entity = self._vacated.pop()
            if world.has(entity, EffectCarrier) and not world.has(entity, TimeEffect):
                world.despawn(entity)
                ended = True
        return ended

    def _is_over(self, entity: int, effect: TimeEffect) -> bool:
        """Asked of every effect after an edit, so it reads the world's index directly."""
        living, left = self._world._entities, effect.duration
        return (
            TimeEffect not in living.get(entity, ())
            or (left is not None and left <= EPSILON)
            or (effect.owner is not None and effect.owner not in living)
            or (isinstance(effect.target, int) and effect.target not in living)
        )

    def _enter(self, ids: Ids) -> None:
        for entity in ids.tolist():
            if entity in self.effects:
                self._suspects.add(self.effects[entity])
            effect = self.effects[entity] = self._world.get(entity, TimeEffect)
            vars(effect)["_watch"] = self.watch
            self._suspects.add(effect)
            # One that comes back may have been in another scene meanwhile.
            self.watch.changed |= effect in self._named

    def _leave(self, ids: Ids) -> None:
        for entity in ids.tolist():
            self._forget(entity)
            self._vacated.append(entity)

    def _forget(self, entity: int) -> None:
        if effect := self.effects.pop(entity, None):
            self._suspects.add(effect)
