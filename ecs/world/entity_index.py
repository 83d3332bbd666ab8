"""Issues entity ids and finds an id's row in constant time, singly or by array."""

from typing import Any

import numpy as np

from ecs._util.arrays import Array, Ids, Indices, Mask, distinct, most
from ecs.world.backend import row_kernels

_MIN_CAPACITY = 1024

ID, ARCHETYPE, TABLE, ROW = range(4)
"""The rows of `EntityIndex.block`."""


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
            self.make_room(1)
        entity, id_at, mask = self.next_id, self.id_at, self.mask
        while id_at[entity & mask] > 0:
            entity += 1
        id_at[entity & mask] = entity
        self.next_id = entity + 1
        self.count += 1
        return entity

    def issue_many(self, count: int) -> Ids:
        self.make_room(count)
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

    def first_living(self, ids: Ids) -> Indices:
        """The position of each living id's first appearance."""
        if kernels := row_kernels():
            places = np.empty(len(ids), np.int64)
            return places[: kernels.first_living(self.block, ids, places)]
        living = self.holds_many(ids)
        if np.count_nonzero(ids[1:] <= ids[:-1]) and len(distinct(ids)) < len(ids):
            first = np.zeros(len(ids), np.bool_)
            first[np.unique(ids, return_index=True)[1]] = True
            living &= first
        return living.nonzero()[0]

    def living(self) -> Ids:
        """Every id, oldest first."""
        return np.sort(self.ids[self.ids > 0])

    def make_room(self, extra: int) -> None:
        needed = 2 * (self.count + extra)
        if needed <= len(self.ids):
            return
        kept = self.block.compress(self.ids > 0, axis=1)
        self._allocate(1 << (needed - 1).bit_length())
        self.block[:, kept[ID] & self.mask] = kept

    def _allocate(self, capacity: int) -> None:
        self.mask = capacity - 1
        self.block = np.zeros((4, capacity), np.int64)
        self.block[ID] = ~np.arange(capacity)
        self.ids, self.archetype, self.table, self.row = self.block
        views: list[Any] = [array.data for array in self.block]
        self.id_at, self.archetype_at, self.table_at, self.row_at = views
