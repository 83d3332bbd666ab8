"""Packs the values of a spawn into one row of bytes, which a kernel repeats down a table."""

from collections.abc import Iterable, Mapping
from itertools import chain, compress
from operator import itemgetter
from struct import Struct
from typing import Any

import numpy as np

from ecs.world.table import Table, dtypes_of

_CODES = {"float64": "d", "int64": "q", "float32": "f", "int32": "i", "bool": "?"}
_is_array = np.ndarray.__instancecheck__  # `isinstance`, which `map` can call with no Python


class RowFormat:
    """For an archetype with no object components, whose types are given in one order."""

    def __init__(self, archetype: Table, kinds: Iterable[type]) -> None:
        self._fields = [(kind, at) for kind in kinds for at in range(len(dtypes_of(kind)))]
        places = {field: place for place, field in enumerate(self._fields)}
        # A table's first two columns are its ids and its vacancies. They take an extra 0.
        columns = [(-1, np.dtype(np.int64)), (-1, np.dtype(np.bool_))]
        for kind in archetype.kinds:
            columns += [(places[kind, at], dtype) for at, dtype in enumerate(dtypes_of(kind))]
        columns.sort(key=lambda column: -column[1].itemsize)  # as the blocks have them
        self._in_order = itemgetter(*[place for place, _ in columns])
        row = Struct("=" + "".join([_CODES[dtype.name] for _, dtype in columns]))
        self._pack_into, self._bytes = row.pack_into, bytearray(row.size)
        self.row = np.frombuffer(self._bytes, np.uint8)

    def pack(self, values: Mapping[type, list[Any]]) -> list[tuple[tuple[type, int], Any]]:
        """Fill `row`. Returns the fields left for numpy to write, which are those with arrays."""
        cells: list[Any] = [*chain.from_iterable(values.values()), 0]
        arrays = []
        for place in compress(range(len(cells)), map(_is_array, cells)):
            arrays.append((self._fields[place], cells[place]))
            cells[place] = 0
        try:
            self._pack_into(self._bytes, 0, *self._in_order(cells))
        except OverflowError:  # too large an `F32`, which numpy makes infinite
            return list(zip(self._fields, chain.from_iterable(values.values()), strict=True))
        return arrays
