"""What the live effects ask for, and of whom. Nothing here changes anything."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from typing import NamedTuple, TypeAlias

import numpy as np

from ecs._util.arrays import Floats, Ids, Indices
from ecs.time.effect import TimeEffect
from ecs.world import World

# Products stop here, so that those of an entity's effects, groups and zones multiply to a number.
HUGE = 1e100

Limits: TypeAlias = Mapping[str, tuple[float, float]]
MatchedEffects: TypeAlias = frozenset[int]
"""Which of `Rules.selective` pick an entity out by its id, or by an ancestor."""
Winner: TypeAlias = tuple[TimeEffect, float]
"""The newest effect of a channel, and its factor within the channel's limits."""

NO_MATCHES: MatchedEffects = frozenset()


class Selective(NamedTuple):
    """An effect that `spares` those whom it picks out, or else applies to them alone."""

    factor: float
    groups: frozenset[type]
    spares: bool


class EntityOverrides(NamedTuple):
    """Those whose components do not tell their time, by id. `tie` indexes `distinct_ties`."""

    ids: Ids
    own: Floats
    tie: Indices
    distinct_ties: list[MatchedEffects]


@dataclass(frozen=True, eq=False)
class Rules:
    """`common` scales everyone. `own` is the product of the effects on one entity or its kin."""

    common: float
    selective: list[Selective] = field(default_factory=list)
    ties: Mapping[int, MatchedEffects] = field(default_factory=dict)
    own: Mapping[int, float] = field(default_factory=dict)

    @classmethod
    def of(cls, world: World, settings: Iterable[float], winning: list[Winner]) -> "Rules":
        """Of the effects on the scene and on groups, so with no `own`."""
        hierarchy, common = world.core.hierarchy, list(settings)
        selective: list[Selective] = []
        ties: defaultdict[int, list[int]] = defaultdict(list)
        for effect, factor in winning:
            if effect.target is None and not effect.exclude:
                common.append(factor)
                continue
            picked = [each for each in effect.exclude if isinstance(each, int)]
            for group in (groups := frozenset(groups_of(effect))):
                picked += heirs(world, group).tolist()
            for entity in hierarchy.lineage(picked):
                ties[entity].append(len(selective))
            selective.append(Selective(factor, groups, spares=effect.target is None))
        return cls(product(common), selective, {e: frozenset(tied) for e, tied in ties.items()})

    @cached_property
    def groups(self) -> list[type]:
        return list(dict.fromkeys(group for each in self.selective for group in each.groups))

    @cached_property
    def special(self) -> EntityOverrides:
        ids = sorted({*self.own, *self.ties})
        places = {NO_MATCHES: 0}
        tied = {entity: places.setdefault(ties, len(places)) for entity, ties in self.ties.items()}
        tie, own = list(map(tied.get, ids, repeat(0))), list(map(self.own.get, ids, repeat(1.0)))
        return EntityOverrides(
            np.array(ids, np.int64), np.array(own), np.array(tie, np.int64), [*places]
        )

    def factors(self, signature: frozenset[type], ties: MatchedEffects) -> tuple[float, float]:
        """The products of the scene effects that miss others but not it, and of its groups'."""
        differing, grouped = [], []
        for place, (factor, groups, spares) in enumerate(self.selective):
            picked = place in ties or not groups.isdisjoint(signature)
            if spares and not picked:
                differing.append(factor)
            elif picked and not spares:
                grouped.append(factor)
        return product(differing), product(grouped)


def winners(effects: Iterable[TimeEffect], limits: Limits) -> list[Winner]:
    newest: dict[object, TimeEffect] = {}
    for position, effect in enumerate(effects):
        newest[position if effect.key is None else (effect.target, effect.key)] = effect
    return [
        (effect, _limited(effect.factor, *limits[effect.key]))
        if effect.key is not None and effect.key in limits
        else (effect, effect.factor)
        for effect in newest.values()
    ]


def own_factors(world: World, winning: list[Winner]) -> dict[int, float]:
    """For each entity that any reaches, the product of the effects on it and on its ancestors."""
    hierarchy = world.core.hierarchy
    own: dict[int, float] = {}
    for effect, factor in winning:
        if isinstance(effect.target, int):
            kin = [effect.target]
            if effect.target in hierarchy.children:
                kin += hierarchy.descendants(kin)
            for entity in kin:  # `product`, a factor at a time
                own[entity] = own.get(entity, 1.0) * factor if factor else 0.0
    return own | {entity: HUGE for entity, factor in own.items() if factor > HUGE}


def groups_of(effect: TimeEffect) -> list[type]:
    return [each for each in (effect.target, *effect.exclude) if isinstance(each, type)]


def heirs(world: World, group: type) -> Ids:
    """The children of a group's members."""
    children, parents = world.core.hierarchy.links()
    return children[world.core.storage.has(parents, group)]


def product(factors: Iterable[float]) -> float:
    """Any 0 makes it 0, and it stays finite, however large the other factors are."""
    factors = list(factors)
    return 0.0 if 0 in factors else min(math.prod(factors, start=1.0), HUGE)


def _limited(factor: float, low: float, high: float) -> float:
    return min(max(factor, low), high)
