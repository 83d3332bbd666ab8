"""How much time each entity gets in one step or frame."""

from collections.abc import Callable
from functools import cached_property
from operator import attrgetter
from typing import Any

import numpy as np

from ecs.arrays import Array, Floats, Ids
from ecs.checks import non_negative
from ecs.time.effect import TimeScale
from ecs.time.scales import MAX_SCALE, Level, Scales
from ecs.world.batch import Rows
from ecs.world.joined import Joined
from ecs.world.storage import Storage
from ecs.world.table import Table


class Timing:
    """The same `dt` for every entity, as on the raw clock."""

    def __init__(self, dt: float) -> None:
        self.dt = dt
        self._bytes: dict[np.dtype[Any], bytes] = {}

    def of_entity(self, entity: int) -> float:
        return self.dt

    def of_ids(self, ids: Ids) -> Floats:
        return np.full(len(ids), self.dt)

    def of_rows(self, rows: Rows, dtype: np.dtype[Any]) -> Array:
        # With a stride of 0 it indexes like any array, and multiplies as fast as a scalar.
        value = self._bytes.get(dtype) or self._bytes.setdefault(
            dtype, dtype.type(self.dt).tobytes()
        )
        return np.ndarray(rows.count, dtype, value, 0, (0,))


NO_TIME = Timing(0.0)


class ScaledTiming(Timing):
    """`length` seconds, scaled for each entity."""

    def __init__(
        self, storage: Storage, scales: Scales, length: float, rate: Callable[[Level], float]
    ) -> None:
        super().__init__(length * rate(scales.scene))
        self._storage = storage
        self._scales = scales
        self._length = length
        self._rate = rate

    @classmethod
    def for_step(cls, storage: Storage, scales: Scales, step: float) -> "ScaledTiming":
        return cls(storage, scales, step, attrgetter("share"))

    @classmethod
    def for_frame(cls, storage: Storage, scales: Scales, raw_dt: float) -> "ScaledTiming":
        return cls(storage, scales, raw_dt, attrgetter("scale"))

    def of_entity(self, entity: int) -> float:
        own, storage = self._scales.own.get(entity, 1.0), self._storage
        if storage.directory.holds(entity) and TimeScale in storage.signature(entity):
            (factors,), row = storage.cells(entity, TimeScale)
            own *= non_negative("TimeScale.factor", factors[row])
        return self._scene_dt(entity) * min(own, MAX_SCALE)

    def of_ids(self, ids: Ids) -> Floats:
        scene_dt, own = super().of_ids(ids), np.ones(len(ids))
        if self._scales.own or self._scales.excluded:
            special, special_dt, special_own = self._special
            nearest = np.searchsorted(special[:-1], ids)
            found = (special[nearest] == ids).nonzero()[0]
            scene_dt[found], own[found] = special_dt[nearest[found]], special_own[nearest[found]]
        if TimeScale in self._storage.kinds:
            scaled = self._storage.has(ids, TimeScale).nonzero()[0]
            (factors,) = self._storage.read(ids[scaled], TimeScale)
            own[scaled] *= self._checked(factors)
        return scene_dt * np.minimum(own, MAX_SCALE)

    def of_rows(self, rows: Rows, dtype: np.dtype[Any]) -> Array:
        if not (self._scales.own or self._scales.excluded or self._may_be_scaled(rows)):
            return Timing.of_rows(self, rows, dtype)
        if self._scales.own or self._scales.excluded or not isinstance(rows, Table):
            dt = self.of_ids(rows.entities()).astype(dtype, copy=False)
        else:
            dt = (self.dt * np.minimum(self._checked(rows.arrays(TimeScale)[0]), MAX_SCALE)).astype(
                dtype, copy=False
            )
        dt.setflags(write=False)
        return dt

    def _may_be_scaled(self, rows: Rows) -> bool:
        if isinstance(rows, Joined):
            return any(TimeScale in part.signature for part in rows.parts)
        return TimeScale in (rows.signature if isinstance(rows, Table) else self._storage.kinds)

    def _checked(self, factors: Floats) -> Floats:
        """A write straight into the `TimeScale` column has passed no check."""
        if len(factors):
            TimeScale.__fields__[0].check_range(factors, self._storage.catalogs)
        return factors

    def _scene_dt(self, entity: int) -> float:
        return self._length * self._rate(self._scales.excluded.get(entity, self._scales.scene))

    @cached_property
    def _special(self) -> tuple[Ids, Floats, Floats]:
        own = self._scales.own
        ids = sorted({*own, *self._scales.excluded})
        factors = [own.get(entity, 1.0) for entity in ids]
        return np.array(ids), np.array(list(map(self._scene_dt, ids))), np.array(factors)
