"""The live effects of one world, oldest first, and how they end."""

import weakref
from collections.abc import Iterable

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
    """An index of `TimeEffect` components. `version` rises when scales need resolving."""

    def __init__(self, world: World) -> None:
        self.effects: dict[int, TimeEffect] = {}
        self.watch = Watch()
        self.version = 0
        # The world's hooks hold this ledger. With no cycle, a scene is freed without a collection.
        self._world: World = weakref.proxy(world)
        self._mentioned: set[int] = set()
        self._vacated: list[int] = []
        self._seen_despawns = 0
        self._timed = dict.fromkeys(Clock, Countdowns())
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
        known = filter(set(holders).__contains__, order)
        self._enter(np.array([*known, *holders], np.int64))

    def timed(self, clock: Clock) -> Countdowns:
        """Those that count down on `clock` now."""
        self.refresh()
        return self._timed[clock]

    def age(self, countdowns: Countdowns, dt: float) -> None:
        if self.watch.changed or countdowns not in self._timed.values():
            countdowns.age_each(dt)
            self.watch.changed = True
        else:
            self.watch.changed = countdowns.age(dt)

    def refresh(self) -> None:
        """End the effects whose time is up, or whose owner or target is gone."""
        world = self._world
        world._sync()
        if self._seen_despawns != world._structure.despawns:
            self._seen_despawns = world._structure.despawns
            self.watch.changed |= not self._mentioned <= world._entities.keys()
        if not self.watch.changed:
            return
        while self._sweep():
            world._sync()
        # A hook can put an effect on an entity that is being despawned, and none reports its end.
        named: list[int | type | None] = [*self.effects]
        sim: list[TimeEffect] = []
        raw: list[TimeEffect] = []
        # An effect that two entities share still ages once.
        for effect in dict.fromkeys(self.effects.values()):
            if effect.exclude:
                left = [e for e in effect.exclude if isinstance(e, type) or world.exists(e)]
                vars(effect)["exclude"] = tuple(left)
            named += effect.owner, effect.target, *effect.exclude
            if effect.duration is not None:
                (sim if effect.clock is Clock.SIM else raw).append(effect)
        self._mentioned = {each for each in named if isinstance(each, int)}
        self._timed = {Clock.SIM: Countdowns(sim), Clock.RAW: Countdowns(raw)}
        self.watch.changed, self.version = False, self.version + 1

    def _sweep(self) -> bool:
        """Return whether anything ended, since the hooks of that may start or end others."""
        world, ended = self._world, False
        for entity in list(self.effects):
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
        """Asked of every effect at each change, so it reads the world's index directly."""
        living, left = self._world._entities, effect.duration
        return (
            TimeEffect not in living.get(entity, ())
            or (left is not None and left <= EPSILON)
            or (effect.owner is not None and effect.owner not in living)
            or (isinstance(effect.target, int) and effect.target not in living)
        )

    def _enter(self, ids: Ids) -> None:
        for entity in ids.tolist():
            effect = self.effects[entity] = self._world.get(entity, TimeEffect)
            vars(effect)["_watch"] = self.watch
        self.watch.changed = True

    def _leave(self, ids: Ids) -> None:
        for entity in ids.tolist():
            self._forget(entity)
            self._vacated.append(entity)

    def _forget(self, entity: int) -> None:
        self.effects.pop(entity, None)
        self.watch.changed = True
