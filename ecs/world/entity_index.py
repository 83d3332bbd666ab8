"""Issues entity ids and finds an id's row in constant time, singly or by array."""

from typing import Any

import numpy as np

from ecs._util.arrays import Array, Ids, Mask, most

_MIN_CAPACITY = 1024


class EntityIndex:
    """A ring of slots, in which an id's slot is `id & mask`.

    Ids only grow, and an id whose slot is taken is skipped. So no two live ids collide, and the
    ring's size follows the number of entities instead of the highest id. A vacant slot holds
    `~slot`, a negative number that belongs in another slot and so matches no id.

    `archetype` is the table that an entity belongs in, and `table` the one that holds its row.
    They differ between a structural change and the next flush.
    """

    def __init__(self) -> None:
        self.count = 0
        self.next_id = 1
        self._allocate(_MIN_CAPACITY)

    def issue(self) -> int:
        if 2 * self.count >= self.mask:
            self._make_room(1)
        entity, id_at, mask = self.next_id, self.id_at, self.mask
        while id_at[entity & mask] > 0:
            entity += 1
        id_at[entity & mask] = entity
        self.next_id = entity + 1
        self.count += 1
        return entity

    def issue_many(self, count: int) -> Ids:
        self._make_room(count)
        first = self.next_id & self.mask
        slots = self.ids[first : first + count]
        if len(slots) == count and most(slots) < 0:  # as is usual, no id need be skipped
            slots[:] = run = np.arange(self.next_id, self.next_id + count)
            self.next_id += count
            self.count += count
            return run
        span = min(4 * count, len(self.ids))
        while True:
            candidates = np.arange(self.next_id, self.next_id + span)
            ids: Ids = candidates[self.ids[candidates & self.mask] < 0][:count]
            if len(ids) == count:
                break
            span = min(4 * span, len(self.ids))
        self.ids[ids & self.mask] = ids
        self.next_id = int(ids[-1]) + 1
        self.count += count
        return ids

    def reissue(self, ids: Ids, next_id: int) -> None:
        """Hold exactly these distinct ids, as after a restore. The id counter never goes back."""
        capacity = len(self.ids)
        while capacity < 2 * len(ids) or len(np.unique(ids & (capacity - 1))) < len(ids):
            capacity *= 2
        self._allocate(capacity)
        self.ids[ids & self.mask] = ids
        self.count, self.next_id = len(ids), max(self.next_id, next_id)

    def release(self, slot: int) -> None:
        self.id_at[slot] = ~slot
        self.count -= 1

    def release_many(self, slots: Array) -> None:
        self.ids[slots] = ~slots
        self.count -= len(slots)

    def holds(self, entity: int) -> bool:
        return self.id_at[entity & self.mask] == entity  # type: ignore[no-any-return]

    def holds_many(self, ids: Ids) -> Mask:
        held: Mask = self.ids[ids & self.mask] == ids
        return held

    def living(self) -> Ids:
        """Every id, oldest first."""
        return np.sort(self.ids[self.ids > 0])

    def _make_room(self, extra: int) -> None:
        needed = 2 * (self.count + extra)
        if needed <= len(self.ids):
            return
        taken = self.ids > 0
        kept = [array[taken] for array in self._arrays()]
        self._allocate(1 << (needed - 1).bit_length())
        slots = kept[0] & self.mask
        for array, values in zip(self._arrays(), kept, strict=True):
            array[slots] = values

    def _allocate(self, capacity: int) -> None:
        self.mask = capacity - 1
        self.ids = ~np.arange(capacity, dtype=np.int64)
        self.archetype = np.zeros(capacity, np.int64)
        self.table = np.zeros(capacity, np.int64)
        self.row = np.zeros(capacity, np.int64)
        views: list[Any] = [array.data for array in self._arrays()]
        self.id_at, self.archetype_at, self.table_at, self.row_at = views

    def _arrays(self) -> tuple[Array, ...]:
        return self.ids, self.archetype, self.table, self.row
