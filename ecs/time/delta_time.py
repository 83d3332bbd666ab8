"""Computes each entity's delta time for one step or frame."""

import math
import sys
from collections.abc import Callable
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeAlias

import numpy as np

from ecs._util.arrays import Array, Floats, Ids, Indices, Mask, least
from ecs.time.effect import TimeScale
from ecs.time.scales import MAX_SCALE, Level, Scales, signature_of
from ecs.time.stacking import NO_MATCHES, MatchedEffects
from ecs.time.zones import TimeZone, ZoneFactors
from ecs.world import World
from ecs.world.batch import Rows
from ecs.world.joined_rows import Joined
from ecs.world.row_subset import TableSlice
from ecs.world.stopped_rows import StoppedRows
from ecs.world.table import Table

Column: TypeAlias = Floats | float
"""A value for each row, or one for them all."""

_MOST_ROWS = sys.maxsize // 8
_NEARLY_ZERO = 1e-200  # far enough from an underflow that the order of a product cannot matter


class Timing:
    """The same `dt` for every entity, as on the raw clock."""

    def __init__(self, dt: float) -> None:
        self.dt = dt
        self._columns: dict[np.dtype[Any], Array] = {}

    @property
    def may_stop_anyone(self) -> bool:
        """Whether this is a step in which an entity's dt may be 0."""
        return False

    def of_entity(self, entity: int) -> float:
        return self.dt

    def of_ids(self, ids: Ids) -> Floats:
        return np.full(len(ids), self.dt)

    def of_table(self, table: Table) -> Column:
        return self.dt

    def of_rows(self, rows: Rows, dtype: np.dtype[Any]) -> Array:
        return self._for_all(dtype)[: rows.count]

    def _for_all(self, dtype: np.dtype[Any]) -> Array:
        """`dt` for any number of rows. A slice of it is quicker to make than a new array."""
        column = self._columns.get(dtype)
        if column is None:
            column = self._columns[dtype] = _as_column(self.dt, _MOST_ROWS, dtype)
        return column

    def stopped_in(self, table: Table) -> StoppedRows | None:
        """The rows that a tick's writable queries pass over. Only a step has any."""
        return None

    def running(self, ids: Ids) -> Mask | None:
        """Which of these are not passed over, or None for all."""
        return self.of_ids(ids) > 0 if self.may_stop_anyone else None


NO_TIME = Timing(0.0)


class _TableDt:
    """A table's dt, with the ids and the `TimeScale` column that it was computed from."""

    def __init__(self, table: Table, time_scales: bytes, dt: Column) -> None:
        self.table = table
        self.ids = table.entities()
        self.time_scales = time_scales
        self.dt = dt
        if isinstance(dt, np.ndarray):
            dt.setflags(write=False)
        self._columns: dict[np.dtype[Any], Array] = {}
        self._is_searched = False
        self._stopped: StoppedRows | None = None
        self._when_aside: _TableDt | None = None

    def stopped(self) -> StoppedRows | None:
        if not self._is_searched:
            self._is_searched, dt = True, self.dt
            if not isinstance(dt, np.ndarray):
                self._stopped = None if dt else StoppedRows(self.table, np.arange(len(self.ids)))
            elif not least(dt):
                self._stopped = StoppedRows(self.table, (dt == 0).nonzero()[0])
        return self._stopped

    def column(self, dtype: np.dtype[Any]) -> Array:
        column = self._columns.get(dtype)
        if column is None:
            column = self._columns[dtype] = _as_column(self.dt, len(self.ids), dtype)
        return column

    def when_aside(self) -> "_TableDt":
        """The same for the table as it is now, if its stopped rows have been set aside."""
        table, stopped = self.table, self._stopped
        if not stopped or stopped.are_last or stopped.ids_when_aside is not table.entities():
            return self
        if self._when_aside is None:
            assert isinstance(self.dt, np.ndarray)
            scales = self.time_scales and stopped.reordered(np.frombuffer(self.time_scales))
            self._when_aside = _TableDt(table, bytes(scales), stopped.reordered(self.dt))
        return self._when_aside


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
        self._by_archetype: dict[tuple[frozenset[type], MatchedEffects], tuple[float, float]] = {}
        self._overrides_by_table: dict[Table, tuple[Ids, tuple[Indices, Column, Floats]]] = {}
        self._dt_by_table: dict[Table, _TableDt] = {}

    @classmethod
    def for_frame(cls, world: World, scales: Scales, raw_dt: float) -> "ScaledTiming":
        return cls(world, scales, raw_dt, attrgetter("scale"))

    @cached_property
    def _zones(self) -> ZoneFactors | None:
        """A frame samples the zones on first use, since most frames never need them."""
        return ZoneFactors.sample(self._world)

    def of_entity(self, entity: int) -> float:
        rules, signature = self._rules, signature_of(self._storage, entity)
        scene_dt, own = self.dt, 1.0
        if self._has_effects:
            scene_dt, own = self._for_archetype(signature, rules.matches.get(entity, NO_MATCHES))
            own *= rules.own.get(entity, 1.0)
        if self._zones:
            own *= self._zones.of_entity(entity)
        if TimeScale in signature:
            (factors,), row = self._storage.cells(entity, TimeScale)
            if not 0 <= (factor := factors[row]) < math.inf:
                self._checked(np.array([factor]), lambda: np.array([entity]))
            own *= factor
        return scene_dt * min(own, MAX_SCALE)

    def of_ids(self, ids: Ids) -> Floats:
        storage = self._storage
        if len(ids) and not (ids.flags.writeable or storage.backlog or storage.before_access):
            table = storage.archetype_of(ids.item(0))
            if ids is table.entities():  # those of a batch
                return np.full(len(ids), self.of_table(table))
        scene_dt, own = self._effects_on_ids(ids)
        if self._zones and (zoned := self._zones.of_ids(ids)) is not None:
            own *= zoned
        if TimeScale in self._storage.kinds:
            scaled = self._storage.has(ids, TimeScale).nonzero()[0]
            (factors,) = self._storage.read(ids[scaled], TimeScale)
            own[scaled] *= self._checked(factors, lambda: ids[scaled])
        return scene_dt * np.minimum(own, MAX_SCALE)

    def of_table(self, table: Table) -> Column:
        """One float where effects, zones and `TimeScale` leave the rows alike, or else an array."""
        if self._has_effects or self._zones or TimeScale in table.signature:
            return self._known(table).dt
        return self.dt

    def of_rows(self, rows: Rows, dtype: np.dtype[Any]) -> Array:
        if type(rows) is Table:
            if self._has_effects or self._zones or TimeScale in rows.signature:
                return self._known(rows).column(dtype)
            return self._for_all(dtype)[: rows.count]
        if type(rows) is TableSlice:
            return self._known(rows.table).column(dtype)[rows.rows]
        if isinstance(rows, Joined) and TimeScale in rows.kinds and self._storage.before_access:
            self._storage.before_access()  # the loop may have written that column
        if not (self._has_effects or self._zones or self._may_be_scaled(rows)):
            return Timing.of_rows(self, rows, dtype)
        if isinstance(rows, Joined) and not self._storage.backlog:
            dt = np.concatenate([self.of_rows(part, dtype) for part in rows.parts])
        else:
            dt = self.of_ids(rows.entities())
        return _as_column(dt, rows.count, dtype)

    def _known(self, table: Table) -> _TableDt:
        """Many systems ask for a table's dt, which seldom changes between them."""
        ids, last = table.entities(), self._dt_by_table.get(table)
        scales = table.cells[TimeScale][0][: table.count] if TimeScale in table.cells else b""
        if last:
            if last.ids is not ids:
                last = last.when_aside()
            if last.ids is ids and last.time_scales.startswith(scales):  # `==`, with no copy
                return last
        copy = bytes(scales)
        # Every row is like the next, and in range.
        is_uniform = copy and copy.startswith(scales[1:]) and 0 <= scales[0] < math.inf
        if is_uniform and not (self._has_effects or self._zones):
            known = _TableDt(table, copy, self.dt * min(scales[0], MAX_SCALE))
        else:
            known = _TableDt(table, copy, self._of_table(table))
        if not self._storage.backlog:  # with a backlog, a row may be changing archetype
            self._dt_by_table[table] = known
        return known

    def _of_table(self, table: Table) -> Column:
        """The archetype's dt for all rows, then corrected for the rows with overrides."""
        columns, max_factor = [], 1.0
        if self._zones and (zoned := self._zones.of_table(table)) is not None:
            columns, max_factor = [zoned], self._zones.max_factor
        if TimeScale in table.signature:
            columns.append(self._checked(table.arrays(TimeScale)[0], table.entities))
            max_factor = math.inf
        if not self._has_effects:
            return _dt(self.dt, 1.0, columns, max_factor)
        dt = _dt(*self._for_archetype(table.signature, NO_MATCHES), columns, max_factor)
        rows, scene_dt, own = self._override_rows(table)
        if len(rows):
            dt = np.full(table.count, dt) if isinstance(dt, float) else dt
            for column in columns:
                own = own * column[rows]
            dt[rows] = scene_dt * np.minimum(own, MAX_SCALE)
        return dt

    def _override_rows(self, table: Table) -> tuple[Indices, Column, Floats]:
        cached = self._overrides_by_table.get(table)
        if cached and cached[0] is table.entities():
            return cached[1]
        entity_index, ids = self._storage.entity_index, self._rules.overrides.ids
        if self._storage.backlog:  # the index no longer knows the row of one that was despawned
            rows = np.isin(table.entities(), ids).nonzero()[0]
            return rows, *self._effects_on_ids(table.entities()[rows])
        ids = ids[entity_index.table[ids & entity_index.mask] == table.index]
        if not len(ids):
            found: tuple[Indices, Column, Floats] = ids, self.dt, np.ones(0)
        else:
            ids = ids[entity_index.holds_many(ids)]
            found = entity_index.row[ids & entity_index.mask], *self._effects_on_ids(ids)
        self._overrides_by_table[table] = table.entities(), found
        return found

    def _effects_on_ids(self, ids: Ids) -> tuple[Column, Floats]:
        """The scene-level dt of each, and the factor of its groups and its own effects."""
        own = np.ones(len(ids))
        if not self._has_effects:
            return self.dt, own
        overrides, match = self._rules.overrides, np.zeros(len(ids), np.int64)
        if len(overrides.ids):
            nearest = np.searchsorted(overrides.ids[:-1], ids)
            found = (overrides.ids[nearest] == ids).nonzero()[0]
            own[found] = overrides.own[nearest[found]]
            match[found] = overrides.match[nearest[found]]
        if not self._rules.selective:
            return self.dt, own
        entity_index, tables = self._storage.entity_index, self._storage.tables
        # A dead id gets the first archetype, which has no components.
        archetype = entity_index.archetype[ids & entity_index.mask] * entity_index.holds_many(ids)
        keys = match * len(tables) + archetype
        counts = np.bincount(keys)
        by_key = np.empty((2, len(counts)))
        for key in counts.nonzero()[0].tolist():
            matches = overrides.distinct_matches[key // len(tables)]
            by_key[:, key] = self._for_archetype(tables[key % len(tables)].signature, matches)
        return by_key[0][keys], by_key[1][keys] * own

    def _for_archetype(
        self, signature: frozenset[type], matches: MatchedEffects
    ) -> tuple[float, float]:
        if (signature, matches) not in self._by_archetype:
            level, grouped = self._scales.for_archetype(signature, matches)
            self._by_archetype[signature, matches] = self._length * self._rate(level), grouped
        return self._by_archetype[signature, matches]

    def _may_be_scaled(self, rows: Rows) -> bool:
        if isinstance(rows, Joined):
            return any(TimeScale in part.signature for part in rows.parts)
        return TimeScale in self._storage.kinds

    def _checked(self, factors: Floats, entities: Callable[[], Ids]) -> Floats:
        """A direct write to the `TimeScale` array skips the range check, so do it here."""
        if len(factors):
            TimeScale.__fields__[0].check_range(factors, self._storage.catalogs, entities)
        return factors


class StepTiming(ScaledTiming):
    """The timing of every step, for as long as the scales stay the same.

    Unless the factors could multiply to 0, it knows that nobody is stopped without looking.
    """

    def __init__(self, world: World, scales: Scales, step: float) -> None:
        super().__init__(world, scales, step, attrgetter("share"))
        self._zones = None
        # A fast entity raises the pace, and so shortens the steps of the others.
        factors = [1 / f if f > 1 else f for f, _, _ in scales.rules.selective]
        least_own = min(scales.rules.own.values(), default=1.0)
        self._shortest = step * math.prod(factors) * min(least_own, 1.0)
        self._may_stop = self._shortest < _NEARLY_ZERO

    @property
    def may_stop_anyone(self) -> bool:
        return self._may_stop or TimeScale in self._storage.kinds

    def stopped_in(self, table: Table) -> StoppedRows | None:
        if self._may_stop or TimeScale in table.signature:
            return self._known(table).stopped()
        return None

    def sample_zones(self) -> None:
        """Record who is in which zone, before the step moves anything."""
        queries = self._world.core.queries
        queries.flush()
        if TimeZone not in self._storage.kinds:
            return
        if self._zones:  # frees the last step's arrays, whose memory is still in the cache
            self._zones, self._dt_by_table = None, {}
        tables = queries.query((TimeZone,), ()).tables
        factors = [min(zone.factor, 1.0) for table in tables for zone in table.objects(TimeZone)]
        self._may_stop = self._shortest * math.prod(factors) < _NEARLY_ZERO
        if factors:
            self._zones, self._dt_by_table = ZoneFactors.sample(self._world), {}


def _as_column(dt: Column, count: int, dtype: np.dtype[Any]) -> Array:
    if not isinstance(dt, np.ndarray):
        # With a stride of 0 it indexes like any array, and multiplies as fast as a scalar.
        return np.ndarray(count, dtype, dtype.type(dt).tobytes(), 0, (0,))
    dt = dt.astype(dtype, copy=False)
    dt.setflags(write=False)
    return dt


def _dt(scene_dt: float, own: float, columns: list[Floats], max_factor: float) -> Column:
    """`scene_dt * own * columns`, in few passes. The columns' product is at most `max_factor`."""
    if not columns:
        return scene_dt * min(own, MAX_SCALE)
    factors = columns[0] if own == 1 else own * columns[0]
    for column in columns[1:]:
        factors = factors * column
    return scene_dt * (factors if own * max_factor <= MAX_SCALE else np.minimum(factors, MAX_SCALE))
