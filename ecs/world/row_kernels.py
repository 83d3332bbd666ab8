"""Row bookkeeping as numba kernels. Each does in one call what its caller otherwise asks of numpy.

A table is its three blocks, and `index` is `EntityIndex.block`.
"""

from typing import Any

import numba
import numpy as np

from ecs._util.arrays import Array, Ids, Indices
from ecs.kernels import inlined, kernel
from ecs.world.entity_index import ARCHETYPE, ID, ROW, TABLE

_WORD = 8  # bytes

_numba: Any = numba
_INT, _INTS, _INT_TABLE = _numba.int64, _numba.int64[::1], _numba.int64[:, ::1]
_BLOCKS = _numba.uint64[:, ::1], _numba.uint32[:, ::1], _numba.uint8[:, ::1]


@inlined
def _repeat(block: Array, cells: Array, start: int, stop: int) -> None:
    for column in range(len(block)):
        for row in range(start, stop):
            block[column, np.uint64(row)] = cells[column]


@kernel((_INT_TABLE, *_BLOCKS, _numba.uint8[::1], _INT, _INT, _INT, _INT, _INTS))
def append_rows(
    index: Indices,
    wide: Array,
    half: Array,
    narrow: Array,
    cells: Array,
    start: int,
    archetype: int,
    table: int,
    entity: int,
    ids: Ids,
) -> int:
    """Fill `ids` with free ones from `entity` on, and give each a row. Returns the next id."""
    stop, mask = start + len(ids), index.shape[1] - 1
    first_half = 8 * len(wide)
    first_narrow = first_half + 4 * len(half)
    _repeat(wide, cells[:first_half].view(np.uint64), start, stop)
    _repeat(half, cells[first_half:first_narrow].view(np.uint32), start, stop)
    _repeat(narrow, cells[first_narrow:], start, stop)
    for row in range(start, stop):
        while index[ID, entity & mask] > 0:
            entity += 1
        slot = entity & mask
        ids[row - start] = wide[0, row] = index[ID, slot] = entity
        index[ARCHETYPE, slot], index[TABLE, slot], index[ROW, slot] = archetype, table, row
        entity += 1
    return entity


@inlined
def _move(block: Array, movers: Indices, holes: Indices) -> None:
    for column in range(len(block)):
        for place in range(len(movers)):
            block[column, np.uint64(holes[place])] = block[column, np.uint64(movers[place])]


@kernel((_INT_TABLE, *_BLOCKS, _INT))
def compact(index: Indices, wide: Array, half: Array, narrow: Array, count: int) -> int:
    """Fill the vacated rows from the end. Returns how many rows are left."""
    vacant, gone = narrow[0][:count], 0
    for row in range(count):
        gone += int(vacant[row])
    left, found, moved = count - gone, 0, 0
    movers, holes = np.empty(gone + 1, np.int64), np.empty(gone + _WORD, np.int64)
    words = narrow[0].view(np.uint64)  # to pass over many rows at once
    for word in range(-(-left // _WORD)):
        if words[word]:
            for row in range(word * _WORD, (word + 1) * _WORD):
                holes[found] = row
                found += int(narrow[0, row])
    for row in range(left, count):
        movers[moved] = row
        moved += not vacant[row]
        vacant[row] = 0
    for place in range(moved):
        index[ROW, np.int64(wide[0, movers[place]]) & (index.shape[1] - 1)] = holes[place]
    _move(wide, movers[:moved], holes)
    _move(half, movers[:moved], holes)
    _move(narrow, movers[:moved], holes)
    return left


@kernel((_INT_TABLE, _INTS, _INT_TABLE))
def sort_by_table(index: Indices, slots: Indices, out: Indices) -> int:
    """Fill `out` with rows and places among the slots, by table, and each table and where it ends.

    Returns how many tables there are.
    """
    rows, places, tables, ends = out[0], out[1], out[2], out[3]
    last = 0
    for slot in slots:
        last = max(last, index[TABLE, slot])
    starts = np.zeros(last + 1, np.int64)
    for slot in slots:
        starts[index[TABLE, slot]] += 1
    found = end = 0
    for table in range(last + 1):
        if starts[table]:
            starts[table], end = end, end + starts[table]
            tables[found], ends[found] = table, end
            found += 1
    for place in range(len(slots)):
        slot = slots[place]
        table = index[TABLE, slot]
        rows[starts[table]], places[starts[table]] = index[ROW, slot], place
        starts[table] += 1
    return found


@kernel((_INT_TABLE, _numba.int64[:].copy(readonly=True), _INTS))
def first_living(index: Indices, ids: Ids, out: Indices) -> int:
    """Fill `out` with the place of each living id's first appearance. Returns how many."""
    holders, mask, count = index[ID], index.shape[1] - 1, 0
    for place in range(len(ids)):
        slot = ids[place] & mask
        if holders[slot] == ids[place]:
            holders[slot], out[count] = ~slot, place  # vacant for now, so a repeat is not found
            count += 1
    for place in out[:count]:
        holders[ids[place] & mask] = ids[place]
    return count
