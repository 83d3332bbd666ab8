"""The live effects of one world, oldest first, and how they end."""

from collections.abc import Iterable

from ecs.arrays import Ids
from ecs.time.clock import EPSILON, Clock
from ecs.time.effect import TimeEffect, Watch
from ecs.world import Component, World, presentation


@presentation
class EffectCarrier(Component):
    """Marks an entity that `scene.time` made only to hold an effect."""


class Ledger:
    """An index of `TimeEffect` components. `watch.changed` says that scales need resolving."""

    def __init__(self, world: World) -> None:
        self.effects: dict[int, TimeEffect] = {}
        self.watch = Watch()
        self._world = world
        self._mentioned: set[int] = set()
        self._seen_despawns = 0
        world.on_add(TimeEffect, self._enter)
        world.on_remove(TimeEffect, self._leave)

    def start(self, effect: TimeEffect) -> int:
        return self._world.spawn(EffectCarrier(), effect)

    def end(self, entity: int) -> None:
        if self._world.has(entity, EffectCarrier):
            self._world.despawn(entity)
        else:
            self._world.remove(entity, TimeEffect)

    def end_all(self) -> None:
        self.refresh()
        for entity in list(self.effects):
            self.end(entity)

    def timed(self, clock: Clock) -> set[TimeEffect]:
        return {e for e in self.effects.values() if e.duration is not None and e.clock is clock}

    def age(self, effects: Iterable[TimeEffect], dt: float) -> None:
        for effect in effects:
            if effect.duration is not None:
                # Past __setattr__, since a countdown changes no scale until it ends.
                left = vars(effect)["duration"] = max(effect.duration - dt, 0.0)
                self.watch.changed |= left <= EPSILON

    def refresh(self) -> None:
        """End the effects whose time is up, or whose owner or target is gone."""
        world = self._world
        world._sync()
        if self._seen_despawns != world._structure.despawns:
            self._seen_despawns = world._structure.despawns
            self.watch.changed |= not self._mentioned <= world._entities.keys()
        if not self.watch.changed:
            return
        # Ending one effect despawns its carrier, whose hooks may end more.
        while over := [entity for entity, e in self.effects.items() if self._is_over(e)]:
            for entity in over:
                self.end(entity)
        self._mentioned = set()
        for effect in self.effects.values():
            vars(effect)["exclude"] = tuple(filter(world.exists, effect.exclude))
            self._mentioned.update(effect.exclude, _anchors(effect))

    def _is_over(self, effect: TimeEffect) -> bool:
        spent = effect.duration is not None and effect.duration <= EPSILON
        return spent or not all(map(self._world.exists, _anchors(effect)))

    def _enter(self, ids: Ids) -> None:
        for entity in ids.tolist():
            effect = self.effects[entity] = self._world.get(entity, TimeEffect)
            vars(effect)["_watch"] = self.watch
        self.watch.changed = True

    def _leave(self, ids: Ids) -> None:
        for entity in ids.tolist():
            self.effects.pop(entity, None)
        self.watch.changed = True


def _anchors(effect: TimeEffect) -> list[int]:
    return [entity for entity in (effect.owner, effect.target) if entity is not None]
