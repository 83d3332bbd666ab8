"""Derives every scale from the live effects. Nothing here changes anything."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ecs.time.effect import TimeEffect

MAX_SCALE = 64.0

Limits = Mapping[str, tuple[float, float]]


class Winner(NamedTuple):
    """The newest effect of a channel, and its factor within the channel's limits."""

    effect: TimeEffect
    factor: float


@dataclass(frozen=True, slots=True)
class Level:
    """A scene-level scale, and the same as a share of the pace."""

    scale: float
    share: float


@dataclass(frozen=True, slots=True)
class Scales:
    pace: float
    scene: Level
    excluded: Mapping[int, Level]
    own: Mapping[int, float]

    def scale_for(self, entity: int) -> float:
        level = self.excluded.get(entity, self.scene)
        return level.scale * min(self.own.get(entity, 1.0), MAX_SCALE)


STOPPED = Scales(0.0, Level(0.0, 0.0), {}, {})


def winners(effects: Iterable[TimeEffect], limits: Limits) -> list[Winner]:
    newest: dict[object, TimeEffect] = {}
    for position, effect in enumerate(effects):
        newest[position if effect.key is None else (effect.target, effect.key)] = effect
    return [Winner(effect, _limited(effect, limits)) for effect in newest.values()]


def resolve(
    settings: Iterable[float], winning: list[Winner], lineage: Callable[[Iterable[int]], set[int]]
) -> Scales:
    """`lineage` gives some entities together with their descendants."""
    shared = list(settings)
    partial: list[tuple[float, set[int]]] = []
    own: dict[int, list[float]] = defaultdict(list)
    for effect, factor in winning:
        if effect.target is not None:
            for entity in lineage([effect.target]):
                own[entity].append(factor)
        elif effect.exclude:
            partial.append((factor, lineage(effect.exclude)))
        else:
            shared.append(factor)

    # Shares come from the factors that differ between entities. Dividing whole scales would let
    # the speed round into the length of a step, and change the fight.
    for_scene = product(factor for factor, _ in partial)
    for_excluded = {
        entity: product(factor for factor, spared in partial if entity not in spared)
        for entity in set[int]().union(*(spared for _, spared in partial))
    }
    common, largest = product(shared), max([for_scene, *for_excluded.values()])
    uncapped = product([common, largest])
    pace = min(uncapped, MAX_SCALE)

    def level(differing: float) -> Level:
        scale = min(product([common, differing]), MAX_SCALE)
        if pace == 0:
            return Level(0.0, 0.0)
        return Level(scale, differing / largest if uncapped <= MAX_SCALE else scale / pace)

    return Scales(
        pace,
        level(for_scene),
        {entity: level(differing) for entity, differing in for_excluded.items()},
        {entity: product(factors) for entity, factors in own.items()},
    )


def product(factors: Iterable[float]) -> float:
    """Any 0 makes it 0, and it stays finite, however large the other factors are."""
    factors = list(factors)
    return 0.0 if 0 in factors else min(math.prod(factors, start=1.0), 1e300)


def _limited(effect: TimeEffect, limits: Limits) -> float:
    if effect.key is None or effect.key not in limits:
        return effect.factor
    low, high = limits[effect.key]
    return min(max(effect.factor, low), high)
