"""Derives the pace, and every scale, from the rules and from who is there."""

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
    """A scene-level scale, and the same as a share of the pace."""

    scale: float
    share: float


@dataclass(frozen=True)
class Scales:
    """`largest` is the product of the effects with exclusions, for whoever is fastest."""

    rules: Rules
    largest: float

    @classmethod
    def of(cls, rules: Rules, storage: Storage) -> "Scales":
        return cls(rules, max(rules.factors(*sort)[0] for sort in _sorts_present(rules, storage)))

    @cached_property
    def pace(self) -> float:
        return min(product([self.rules.common, self.largest]), MAX_SCALE)

    @cached_property
    def scene(self) -> Level:
        return self.for_archetype(NO_COMPONENTS, NO_MATCHES)[0]

    def for_archetype(
        self, signature: frozenset[type], ties: MatchedEffects
    ) -> tuple[Level, float]:
        """The level of the entities with these components and ties, and their groups' factor."""
        differing, grouped = self.rules.factors(signature, ties)
        if self.pace == 0:
            return Level(0.0, 0.0), grouped
        scale = min(product([self.rules.common, differing]), MAX_SCALE)
        # Shares come from the factors that differ between entities. Dividing whole scales would
        # let the speed round into the length of a step, and change the fight.
        is_capped = product([self.rules.common, self.largest]) > MAX_SCALE
        share = scale / self.pace if is_capped else differing / self.largest
        # The first of an excluded group, spawned in a step, has not raised the pace yet.
        return Level(scale, min(share, 1.0)), grouped


STOPPED = Scales(Rules(0.0), 1.0)


def signature_of(storage: Storage, entity: int) -> frozenset[type]:
    return storage.signature(entity) if storage.entity_index.holds(entity) else NO_COMPONENTS


def _sorts_present(
    rules: Rules, storage: Storage
) -> Iterator[tuple[frozenset[type], MatchedEffects]]:
    """The scene's own sort, and each that an exclusion can tell from it and some entity is of."""
    yield NO_COMPONENTS, NO_MATCHES
    if not any(each.spares and each.groups for each in rules.selective):
        yield from ((NO_COMPONENTS, ties) for ties in set(rules.ties.values()))
        return
    directory, tables, special = storage.entity_index, storage.tables, rules.special
    archetype = directory.archetype[special.ids & directory.mask]
    for key in np.bincount(special.tie * len(tables) + archetype).nonzero()[0].tolist():
        tie, index = divmod(key, len(tables))
        yield tables[index].signature, special.distinct_ties[tie]
    counts = np.array([table.members for table in tables])
    ordinary = (counts > np.bincount(archetype, minlength=len(tables))).nonzero()[0].tolist()
    for groups in {tables[index].signature.intersection(rules.groups) for index in ordinary}:
        yield groups, NO_MATCHES
