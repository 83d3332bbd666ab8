"""How much time each entity gets in one step or frame."""

import math
from collections.abc import Callable
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ecs._util.arrays import Array, Floats, Ids, Indices
from ecs.time.effect import TimeScale
from ecs.time.scales import MAX_SCALE, Level, Scales, signature_of
from ecs.time.stacking import NO_MATCHES, MatchedEffects
from ecs.time.zones import TimeZone, Zoning
from ecs.world import World
from ecs.world.batch import Rows
from ecs.world.joined_rows import Joined
from ecs.world.row_subset import RowSubset
from ecs.world.table import Table

Column: TypeAlias = Floats | float
"""A value for each row, or one for them all."""


class Timing:
    """The same `dt` for every entity, as on the raw clock."""

    def __init__(self, dt: float) -> None:
        self.dt = dt

    def of_entity(self, entity: int) -> float:
        return self.dt

    def of_ids(self, ids: Ids) -> Floats:
        return np.full(len(ids), self.dt)

    def of_rows(self, rows: Rows, dtype: np.dtype[Any]) -> Array:
        return _as_column(self.dt, rows.count, dtype)


NO_TIME = Timing(0.0)


class _Known(NamedTuple):
    """A table's dt, with the rows and the `TimeScale` column that it was worked out from."""

    ids: Ids
    time_scales: bytes
    dt: Array


class ScaledTiming(Timing):
    """`length` seconds, scaled for each entity.

    Every path multiplies in one order, so that they agree to the last bit: groups, the entity's
    own effects, zones, `TimeScale`.
    """

    def __init__(
        self, world: World, scales: Scales, length: float, rate: Callable[[Level], float]
    ) -> None:
        super().__init__(length * rate(scales.scene))
        self._world = world
        self._storage = world.core.storage
        self._scales = scales
        self._rules = scales.rules
        self._has_effects = bool(scales.rules.own or scales.rules.selective)
        self._length = length
        self._rate = rate
        self._sorts: dict[tuple[frozenset[type], MatchedEffects], tuple[float, float]] = {}
        self._tables: dict[Table, tuple[Ids, tuple[Indices, Column, Floats]]] = {}
        self._known: dict[Table, _Known] = {}

    @classmethod
    def for_step(cls, world: World, scales: Scales, step: float) -> "ScaledTiming":
        return cls(world, scales, step, attrgetter("share"))

    @classmethod
    def for_frame(cls, world: World, scales: Scales, raw_dt: float) -> "ScaledTiming":
        return cls(world, scales, raw_dt, attrgetter("scale"))

    def survey_zones(self) -> None:
        """Settle who is in which zone, before a step moves anything."""
        self._world.core.queries.flush()
        if TimeZone in self._storage.kinds:
            self._known.clear()
        self._zoning = None  # frees the last step's arrays, whose memory is still in the cache
        self._zoning = Zoning.survey(self._world)

    @cached_property
    def _zoning(self) -> Zoning | None:
        """A frame surveys when it is first asked, which most never are."""
        return Zoning.survey(self._world)

    def of_entity(self, entity: int) -> float:
        rules, signature = self._rules, signature_of(self._storage, entity)
        scene_dt, own = self.dt, 1.0
        if self._has_effects:
            scene_dt, own = self._of_sort(signature, rules.ties.get(entity, NO_MATCHES))
            own *= rules.own.get(entity, 1.0)
        if self._zoning:
            own *= self._zoning.of_entity(entity)
        if TimeScale in signature:
            (factors,), row = self._storage.cells(entity, TimeScale)
            if not 0 <= (factor := factors[row]) < math.inf:
                self._checked(np.array([factor]), lambda: np.array([entity]))
            own *= factor
        return scene_dt * min(own, MAX_SCALE)

    def of_ids(self, ids: Ids) -> Floats:
        scene_dt, own = self._effects_on_ids(ids)
        if self._zoning and (zoned := self._zoning.of_ids(ids)) is not None:
            own *= zoned
        if TimeScale in self._storage.kinds:
            scaled = self._storage.has(ids, TimeScale).nonzero()[0]
            (factors,) = self._storage.read(ids[scaled], TimeScale)
            own[scaled] *= self._checked(factors, lambda: ids[scaled])
        return scene_dt * np.minimum(own, MAX_SCALE)

    def of_rows(self, rows: Rows, dtype: np.dtype[Any]) -> Array:
        if isinstance(rows, Table):
            return self._recall(rows, dtype)
        if isinstance(rows, Joined) and TimeScale in rows.kinds and self._storage.before_access:
            self._storage.before_access()  # the loop may have written that column
        if not (self._has_effects or self._zoning or self._may_be_scaled(rows)):
            return Timing.of_rows(self, rows, dtype)
        if isinstance(rows, Joined) and not self._storage.backlog:
            dt = np.concatenate([self.of_rows(part, dtype) for part in rows.parts])
        else:
            dt = self.of_ids(rows.entities())
        return _as_column(dt, rows.count, dtype)

    def _recall(self, table: Table, dtype: np.dtype[Any]) -> Array:
        """Many systems ask for a table's dt, which seldom changes between them."""
        ids, known = table.entities(), self._known.get(table)
        scales = table.arrays(TimeScale)[0].tobytes() if TimeScale in table.signature else b""
        if known and known.ids is ids and known.time_scales == scales and known.dt.dtype is dtype:
            return known.dt
        dt = _as_column(self._of_table(table), table.count, dtype)
        if not self._storage.backlog:  # or a row might be on its way to another table
            self._known[table] = _Known(ids, scales, dt)
        return dt

    def _of_table(self, table: Table) -> Column:
        """What its components give the whole table, but for the few rows that are special."""
        further, most = [], 1.0
        if self._zoning and (zoned := self._zoning.of_table(table)) is not None:
            further, most = [zoned], self._zoning.most
        if TimeScale in table.signature:
            further.append(self._checked(table.arrays(TimeScale)[0], table.entities))
            most = math.inf
        if not self._has_effects:
            return _dt(self.dt, 1.0, further, most)
        dt = _dt(*self._of_sort(table.signature, NO_MATCHES), further, most)
        rows, scene_dt, own = self._special_rows(table)
        if len(rows):
            dt = np.full(table.count, dt) if isinstance(dt, float) else dt
            for column in further:
                own = own * column[rows]
            dt[rows] = scene_dt * np.minimum(own, MAX_SCALE)
        return dt

    def _special_rows(self, table: Table) -> tuple[Indices, Column, Floats]:
        known = self._tables.get(table)
        if known and known[0] is table.entities():
            return known[1]
        directory, ids = self._storage.entity_index, self._rules.special.ids
        ids = ids[directory.table[ids & directory.mask] == table.index]
        if not len(ids):
            found: tuple[Indices, Column, Floats] = ids, self.dt, np.ones(0)
        else:
            ids = ids[directory.holds_many(ids)]
            found = directory.row[ids & directory.mask], *self._effects_on_ids(ids)
        if not self._storage.backlog:  # or a row might be on its way to another table
            self._tables[table] = table.entities(), found
        return found

    def _effects_on_ids(self, ids: Ids) -> tuple[Column, Floats]:
        """The scene-level dt of each, and the factor of its groups and its own effects."""
        own = np.ones(len(ids))
        if not self._has_effects:
            return self.dt, own
        special, tie = self._rules.special, np.zeros(len(ids), np.int64)
        if len(special.ids):
            nearest = np.searchsorted(special.ids[:-1], ids)
            found = (special.ids[nearest] == ids).nonzero()[0]
            own[found], tie[found] = special.own[nearest[found]], special.tie[nearest[found]]
        if not self._rules.selective:
            return self.dt, own
        directory, tables = self._storage.entity_index, self._storage.tables
        # The dead count as of the first archetype, which has no components.
        archetype = directory.archetype[ids & directory.mask] * directory.holds_many(ids)
        sort = tie * len(tables) + archetype
        counts = np.bincount(sort)
        by_sort = np.empty((2, len(counts)))
        for key in counts.nonzero()[0].tolist():
            ties, table = special.distinct_ties[key // len(tables)], tables[key % len(tables)]
            by_sort[:, key] = self._of_sort(table.signature, ties)
        return by_sort[0][sort], by_sort[1][sort] * own

    def _of_sort(self, signature: frozenset[type], ties: MatchedEffects) -> tuple[float, float]:
        if (signature, ties) not in self._sorts:
            level, grouped = self._scales.for_archetype(signature, ties)
            self._sorts[signature, ties] = self._length * self._rate(level), grouped
        return self._sorts[signature, ties]

    def _may_be_scaled(self, rows: RowSubset | Joined) -> bool:
        if isinstance(rows, Joined):
            return any(TimeScale in part.signature for part in rows.parts)
        return TimeScale in self._storage.kinds

    def _checked(self, factors: Floats, entities: Callable[[], Ids]) -> Floats:
        """A write straight into the `TimeScale` column has passed no check."""
        if len(factors):
            TimeScale.__fields__[0].check_range(factors, self._storage.catalogs, entities)
        return factors


def _as_column(dt: Column, count: int, dtype: np.dtype[Any]) -> Array:
    if not isinstance(dt, np.ndarray):
        # With a stride of 0 it indexes like any array, and multiplies as fast as a scalar.
        return np.ndarray(count, dtype, dtype.type(dt).tobytes(), 0, (0,))
    dt = dt.astype(dtype, copy=False)
    dt.setflags(write=False)
    return dt


def _dt(scene_dt: float, own: float, further: list[Floats], most: float) -> Column:
    """A scalar, or a new array in as few passes as can be. `further` multiply to at `most`."""
    if not further:
        return scene_dt * min(own, MAX_SCALE)
    factors = further[0] if own == 1 else own * further[0]
    for column in further[1:]:
        factors = factors * column
    return scene_dt * (factors if own * most <= MAX_SCALE else np.minimum(factors, MAX_SCALE))
