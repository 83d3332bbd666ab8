"""How effects stack: which one wins each channel, and which entities each one reaches.

Each entity's factors are multiplied oldest first. Float products depend on their order, so any
other order would change digests.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from typing import NamedTuple, TypeAlias

import numpy as np

from ecs._util.arrays import Floats, Ids, Indices
from ecs._util.clock import Clock
from ecs.time.effect import TimeEffect, is_selective
from ecs.time.partial_products import PartialProducts
from ecs.world import World
from ecs.world.hierarchy import Hierarchy

# The cap on a product, so that an entity's effects, groups and zones multiply to a finite number.
HUGE = 1e100
# Past this many affected ancestors, an entity builds on its parent's product, so that a long
# chain costs no more than its links.
SHORT_CHAIN = 16

Limits: TypeAlias = Mapping[str, tuple[float, float]]
MatchedEffects: TypeAlias = frozenset[int]
"""The indices in `Rules.selective` that match an entity by its id, or through an ancestor."""
Winner: TypeAlias = tuple[TimeEffect, float]
"""The newest effect of a channel, and its factor within the channel's limits."""

NO_MATCHES: MatchedEffects = frozenset()


class SelectiveEffect(NamedTuple):
    """An effect that either `excludes` the entities that it matches, or applies only to them."""

    factor: float
    groups: frozenset[type]
    excludes: bool


class GroupRules(NamedTuple):
    """The selective effects as they are for the members of some groups, by their place.

    `excluding` has those that do not exclude the groups, each with its index in `products`.
    """

    excluding: dict[int, int]
    products: PartialProducts
    targeting: frozenset[int]


class EntityOverrides(NamedTuple):
    """The entities whose dt does not follow from their archetype, sorted by id.

    `match` indexes `distinct_matches`.
    """

    ids: Ids
    own: Floats
    match: Indices
    distinct_matches: list[MatchedEffects]


@dataclass(frozen=True, eq=False)
class Rules:
    """The stacked effects. `common` scales everyone, and `own` is each entity's own product.

    `keeps_pace` says that an effect on the scene is timed in steps.
    """

    common: float
    selective: list[SelectiveEffect] = field(default_factory=list)
    matches: Mapping[int, MatchedEffects] = field(default_factory=dict)
    own: Mapping[int, float] = field(default_factory=dict)
    keeps_pace: bool = False

    @classmethod
    def of(cls, world: World, settings: Iterable[float], winning: list[Winner]) -> "Rules":
        """Stack the effects on the scene and on groups. `own` is left empty."""
        hierarchy, common = world.core.hierarchy, list(settings)
        selective: list[SelectiveEffect] = []
        matches: defaultdict[int, list[int]] = defaultdict(list)
        for effect, factor in winning:
            if not is_selective(effect):
                common.append(factor)
                continue
            picked = [each for each in effect.exclude if isinstance(each, int)]
            for group in (groups := frozenset(groups_of(effect))):
                picked += children_of_group(world, group).tolist()
            for entity in hierarchy.subtrees(picked):
                matches[entity].append(len(selective))
            selective.append(SelectiveEffect(factor, groups, excludes=effect.target is None))
        frozen = {entity: frozenset(matched) for entity, matched in matches.items()}
        keeps_pace = any(each.target is None and each.clock is Clock.STEP for each, _ in winning)
        return cls(product(common), selective, frozen, keeps_pace=keeps_pace)

    @cached_property
    def groups(self) -> list[type]:
        return list(dict.fromkeys(group for each in self.selective for group in each.groups))

    @cached_property
    def overrides(self) -> EntityOverrides:
        ids = sorted({*self.own, *self.matches})
        distinct = {NO_MATCHES: 0}
        index = {e: distinct.setdefault(each, len(distinct)) for e, each in self.matches.items()}
        own = np.array(list(map(self.own.get, ids, repeat(1.0))))
        match = np.array(list(map(index.get, ids, repeat(0))), np.int64)
        return EntityOverrides(np.array(ids, np.int64), own, match, [*distinct])

    def factors(self, signature: frozenset[type], matches: MatchedEffects) -> tuple[float, float]:
        """For one entity, the product of the effects with exclusions, and that of its groups'."""
        if not self.selective:
            return 1.0, 1.0
        excluding, products, targeting = self._for_groups(signature.intersection(self.groups))
        spared = sorted(excluding[place] for place in matches if place in excluding)
        picked = (self.selective[place] for place in sorted(targeting | matches))
        grouped = product(each.factor for each in picked if not each.excludes)
        return min(products.without(spared), HUGE), grouped

    @cached_property
    def _by_groups(self) -> dict[frozenset[type], GroupRules]:
        return {}

    def _for_groups(self, member_of: frozenset[type]) -> GroupRules:
        if member_of not in self._by_groups:
            excluding, factors, targeting = dict[int, int](), list[float](), []
            for place, (factor, groups, excludes) in enumerate(self.selective):
                picked = not groups.isdisjoint(member_of)
                if excludes and not picked:
                    excluding[place] = len(factors)
                    factors.append(factor)
                elif picked and not excludes:
                    targeting.append(place)
            rules = GroupRules(excluding, PartialProducts(factors), frozenset(targeting))
            self._by_groups[member_of] = rules
        return self._by_groups[member_of]


def winners(effects: Iterable[TimeEffect], limits: Limits) -> list[Winner]:
    newest: dict[object, TimeEffect] = {}
    for position, effect in enumerate(effects):
        newest[position if effect.key is None else (effect.target, effect.key)] = effect
    return [(effect, limited(effect, limits)) for effect in newest.values()]


def limited(effect: TimeEffect, limits: Limits) -> float:
    """Its factor, within its channel's limits."""
    if effect.key is None or effect.key not in limits:
        return effect.factor
    low, high = limits[effect.key]
    return min(max(effect.factor, low), high)


def own_factors(world: World, winning: list[Winner]) -> dict[int, float]:
    """The product of the effects on each entity and its ancestors, for those that have any."""
    hierarchy = world.core.hierarchy
    own: dict[int, float] = {}
    in_trees = defaultdict[int, list[tuple[int, float]]](list)
    for age, (effect, factor) in enumerate(winning):
        if not isinstance(target := effect.target, int):
            continue
        if target in hierarchy.parents or target in hierarchy.children:
            in_trees[target].append((age, factor))
        else:  # `product`, a factor at a time
            own[target] = own.get(target, 1.0) * factor if factor else 0.0
    for root in sorted(in_trees.keys() - hierarchy.descendants(in_trees)):
        own |= _inherited_factors(hierarchy, root, in_trees)
    return own | {entity: HUGE for entity, factor in own.items() if factor > HUGE}


def _inherited_factors(
    hierarchy: Hierarchy, root: int, effects: Mapping[int, list[tuple[int, float]]]
) -> dict[int, float]:
    """For a subtree. `effects` has the age and the factor of each, by its target."""
    own = {root: product(factor for _, factor in effects[root])}
    affected = {root: [root]}
    for entity in hierarchy.descendants([root]):
        parent = hierarchy.parents[entity]
        own[entity], affected[entity] = own[parent], affected[parent]
        if entity not in effects:
            continue
        if len(affected[parent]) < SHORT_CHAIN:
            affected[entity] = [*affected[parent], entity]
            stack = sorted(each for target in affected[entity] for each in effects[target])
        else:
            stack = [(0, own[parent]), *effects[entity]]
        own[entity] = product(factor for _, factor in stack)
    return own


def groups_of(effect: TimeEffect) -> list[type]:
    return [each for each in (effect.target, *effect.exclude) if isinstance(each, type)]


def children_of_group(world: World, group: type) -> Ids:
    """The children of a group's members."""
    children, parents = world.core.hierarchy.links()
    return children[world.core.storage.has(parents, group)]


def product(factors: Iterable[float]) -> float:
    """A product that stays finite, and is 0 if any factor is 0."""
    factors = list(factors)
    return 0.0 if 0 in factors else min(math.prod(factors, start=1.0), HUGE)
