"""Derives the step rate, and each archetype's scale, from the stacked effects.

The fastest entity sets the step rate, which is called the pace. Slower ones get a smaller dt.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ecs.time.stacking import NO_MATCHES, MatchedEffects, Rules, product
from ecs.world.storage import Storage

MAX_SCALE = 64.0
NO_COMPONENTS: frozenset[type] = frozenset()


@dataclass(frozen=True, slots=True)
class Level:
    """A scale from scene effects, and its ratio to the pace."""

    scale: float
    share: float


@dataclass(frozen=True)
class Scales:
    """`largest` is the product of the effects with exclusions, for the fastest entity."""

    rules: Rules
    largest: float

    @classmethod
    def of(cls, rules: Rules, storage: Storage) -> "Scales":
        largest = max(rules.factors(*case)[0] for case in _archetypes_present(rules, storage))
        # An effect that is timed in steps needs steps to end, even with nobody left to exclude.
        return cls(rules, max(largest, 1.0) if rules.keeps_pace else largest)

    @cached_property
    def pace(self) -> float:
        return min(product([self.rules.common, self.largest]), MAX_SCALE)

    @cached_property
    def step_clock_share(self) -> float:
        """The share of a step on `Clock.STEP`: that of an entity whom every effect excludes."""
        if product([self.rules.common, self.largest]) > MAX_SCALE:
            return min(self.rules.common, MAX_SCALE) / MAX_SCALE
        return 1 / self.largest

    @cached_property
    def scene(self) -> Level:
        return self.for_archetype(NO_COMPONENTS, NO_MATCHES)[0]

    def for_archetype(
        self, signature: frozenset[type], matches: MatchedEffects
    ) -> tuple[Level, float]:
        """The level and the group factor of the entities with these components and matches."""
        differing, grouped = self.rules.factors(signature, matches)
        if self.pace == 0:
            return Level(0.0, 0.0), grouped
        scale = min(product([self.rules.common, differing]), MAX_SCALE)
        # Shares come from the factors that differ between entities. Dividing whole scales would
        # let the rounding of `app.speed` into dt, and cause a desync.
        is_capped = product([self.rules.common, self.largest]) > MAX_SCALE
        share = scale / self.pace if is_capped else differing / self.largest
        # The share can pass 1: an excluded group's first member raises the pace only next step.
        return Level(scale, min(share, 1.0)), grouped


STOPPED = Scales(Rules(0.0), 1.0)


def signature_of(storage: Storage, entity: int) -> frozenset[type]:
    return storage.signature(entity) if storage.entity_index.holds(entity) else NO_COMPONENTS


def _archetypes_present(
    rules: Rules, storage: Storage
) -> Iterator[tuple[frozenset[type], MatchedEffects]]:
    """The cases that exclusions can tell apart: the scene's own, and each that an entity has."""
    yield NO_COMPONENTS, NO_MATCHES
    if not any(each.excludes and each.groups for each in rules.selective):
        yield from ((NO_COMPONENTS, matches) for matches in set(rules.matches.values()))
        return
    entity_index, tables, overrides = storage.entity_index, storage.tables, rules.overrides
    archetype = entity_index.archetype[overrides.ids & entity_index.mask]
    for key in np.bincount(overrides.match * len(tables) + archetype).nonzero()[0].tolist():
        match, index = divmod(key, len(tables))
        yield tables[index].signature, overrides.distinct_matches[match]
    counts = np.array([table.members for table in tables])
    ordinary = (counts > np.bincount(archetype, minlength=len(tables))).nonzero()[0].tolist()
    for groups in {tables[index].signature.intersection(rules.groups) for index in ordinary}:
        yield groups, NO_MATCHES
